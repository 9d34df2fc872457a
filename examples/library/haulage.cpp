// How much does a quarry deliver in a shift, with one truck or more? Times are in minutes.
#include <iostream>
#include <simrun/simrun.hpp>
#include <string>

constexpr const char* model = R"(
Trucks  EQU       1
        GENERATE  ,,,Trucks
Again   SEIZE     Loader
        ADVANCE   10
        RELEASE   Loader
        DRIVE     6,20,Fuel     ; 6 km with 20 tonnes
        SAVEVALUE Tonnes+,20
        DRIVE     6,0,Fuel
        TRANSFER  ,Again

        GENERATE  485
        TERMINATE 1
        START     1
)";

// A truck does 60 km/h, less 1.5 for each tonne. It burns 0.25 litres a kilometre, and as much again for 20 tonnes.
double drive(simrun::Visit& visit) {
    const double kilometres = visit.number('A');
    const double tonnes = visit.number('B');
    visit.set('C', visit.number('C') + kilometres * 0.25 * (1 + tonnes / 20));
    return 60 * kilometres / (60 - 1.5 * tonnes);
}

int main() {
    simrun::Simulator simulator;
    simulator.add_delay_block("DRIVE", {{"distance"}, {"load"}, {"fuel", simrun::BlockOperand::Kind::savevalue}},
                              drive);

    for (int trucks = 1; trucks <= 3; ++trucks) {
        const simrun::Results results =
            simulator.run_text(model, "haulage.gps", {.set = {"Trucks=" + std::to_string(trucks)}});
        for (const simrun::Message& message : results.messages) {
            std::cerr << message.in_full;
        }
        if (results.status != simrun::Results::Status::done) {
            return static_cast<int>(results.status);
        }
        const simrun::Report& report = results.reports.back();
        std::cout << "fleet of " << trucks << ": " << report.number("savevalues", "Tonnes", "value") << " tonnes, "
                  << report.number("savevalues", "Fuel", "value") << " litres\n";
    }
}
