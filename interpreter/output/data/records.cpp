#include "output/data/records.hpp"

namespace simrun::output {

std::string_view name_of(Generator generator) {
    return generator == Generator::xoshiro ? "xoshiro" : "gpss";
}

std::string_view name_of(Standing standing) {
    switch (standing) {
    case Standing::feasible:
        return "feasible";
    case Standing::borderline:
        return "borderline";
    case Standing::beaten:
        return "beaten";
    case Standing::infeasible:
        return "infeasible";
    case Standing::unmeasured:
        return "unmeasured";
    default:
        return "stopped";
    }
}

std::vector<Sheet> shown_sheets(const Result& result, const std::set<Section>& sections) {
    std::vector<Sheet> sheets = sheets_of(result);
    std::erase_if(sheets, [&](const Sheet& sheet) {
        // Parameters belong to the transactions of both chains.
        return !sections.contains(sheet.section) &&
               !(sheet.key == "parameters" && sections.contains(Section::current_chain));
    });
    return sheets;
}

const std::string& measure_name(const Plan& plan, const TaskResult& seen, std::size_t place) {
    return plan.measures.empty() ? seen.names[place] : plan.measures[place].text;
}

std::string_view name_of_ending(Status status) {
    switch (status) {
    case Status::stopped:
        return "stopped";
    case Status::limit_reached:
        return "limit";
    case Status::interrupted:
        return "interrupted";
    default:
        return "done";
    }
}

}  // namespace simrun::output
