// The requests that drive a simulation. A worker holds one at a time.
#include "apps/web/module/requests.hpp"
#include "apps/web/module/simulation.hpp"
#include "output/trace/block_names.hpp"

namespace simrun::apps {

void add_simulating(Requests& requests, const Language& language) {
    const auto held = std::make_shared<std::optional<Simulation>>();
    const auto present = [held]() -> Simulation& {
        return *held ? **held : throw BadRequest("no simulation has begun");
    };
    // Each of these says what the page wishes to see, and is answered by a frame.
    const auto add = [&](const char* name, void (*act)(Simulation&, const Json&)) {
        requests[name] = [present, act](const Json& question) {
            present().wish_for(question.at("wishes"));
            act(present(), question);
            return present().frame();
        };
    };
    add("look", [](Simulation&, const Json&) {});
    add("advance", [](Simulation& simulation, const Json& question) { simulation.advance(question.at("seconds")); });
    add("command", [](Simulation& simulation, const Json& question) { simulation.command(question.at("text")); });
    add("stop", [](Simulation& simulation, const Json&) { simulation.stop(); });

    requests["begin"] = [held, &language](const Json& question) {
        Simulation& simulation = held->emplace(language, question.at("model"), question.at("date"));
        simulation.wish_for(question.at("wishes"));
        return simulation.frame();
    };
    requests["writtenFiles"] = [present](const Json&) { return present().written_files(); };
}

}  // namespace simrun::apps
