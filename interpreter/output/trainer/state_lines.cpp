#include "output/trainer/state_lines.hpp"

#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "source/printable.hpp"

namespace simrun::output {
namespace {

using Json = nlohmann::ordered_json;

// A whole number is written with no point. The library writes null for infinity and NaN.
Json json_number(double number) {
    const bool is_whole = number == std::trunc(number) && std::abs(number) < 1e16;
    return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json json_value(const Value& value) {
    if (value.is_string()) {
        return value.text();
    }
    return value.is_number() ? json_number(value.number()) : Json();
}

std::string line_of(const char* type, const Run& run, const Json& members) {
    Json line{{"type", type}, {"time", json_number(run.now())}};
    line.update(members);
    return with_escapes(line.dump(-1, ' ', false, Json::error_handler_t::replace), Escapes::json);
}

const char* reason_for(OperatorPanel::Ending ending) {
    switch (ending) {
    case OperatorPanel::Ending::count:
        return "count";
    case OperatorPanel::Ending::halt:
        return "halt";
    case OperatorPanel::Ending::deadlock:
        return "deadlock";
    case OperatorPanel::Ending::limit:
        return "limit";
    default:
        return "error";
    }
}

}  // namespace

std::string start_line(const Model& model, const Run& run) {
    std::vector<std::string> inputs;
    std::set<NameId> listed;
    for (const WrittenName& input : model.net.operator_inputs) {
        if (listed.insert(input.name).second) {
            inputs.push_back(run.names.text(input.name));
        }
    }
    Json watches = Json::array();
    for (const NetPlan::Gauge& gauge : model.net.gauges) {
        watches.push_back(run.names.text(gauge.label.name));
    }
    return line_of("start", run,
                   {{"scale", json_number(run.net.clocks.scale)}, {"inputs", inputs}, {"watches", watches}});
}

std::string input_line(const Run& run, const OperatorLine& line) {
    return line_of(line.is_injected ? "inject" : "input", run,
                   {{"name", line.name}, {"value", json_value(line.value)}});
}

std::string error_line(const Run& run, const std::string& reason) {
    return line_of("error", run, {{"message", reason}});
}

std::string pace_line(const Run& run, const Tempo& tempo) {
    return line_of("pace", run, {{"speed", json_number(tempo.speed_of(run))}, {"paused", tempo.is_paused}});
}

std::string back_line(const Run& run, Time time) {
    return line_of("back", run, {{"time", json_number(time)}, {"from", json_number(run.now())}});
}

// The names differ, so each is added at the end. Searching for it first would take quadratic time.
std::string state_line(const Model& model, const Run& run, const std::vector<Value>& gauges) {
    Json::object_t values;
    for (std::size_t i = 0; i < gauges.size(); ++i) {
        values.emplace_back(run.names.text(model.net.gauges[i].label.name), json_value(gauges[i]));
    }
    Json::object_t places;
    for (const nets::Place* place : run.net.places) {
        if (!place->empty()) {
            places.emplace_back(place->name(), place->occupancy.content());
        }
    }
    std::vector<std::string> busy;
    for (const nets::Transition* transition : run.net.readers) {
        if (transition->is_busy()) {
            busy.push_back(transition->name());
        }
    }
    return line_of("state", run,
                   {{"seconds", json_number(run.now() * run.net.clocks.scale)},
                    {"values", std::move(values)},
                    {"places", std::move(places)},
                    {"busy", busy}});
}

std::string end_line(const Run& run, OperatorPanel::Ending ending) {
    return line_of("end", run, {{"reason", reason_for(ending)}});
}

}  // namespace simrun::output
