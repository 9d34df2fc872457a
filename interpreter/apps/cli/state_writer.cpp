#include "apps/cli/state_writer.hpp"

#include <fmt/ranges.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

#include "apps/cli/bounds.hpp"
#include "source/control_codes.hpp"

namespace simrun::apps {
namespace {

std::string state_string(const std::string& text) {
    return with_escapes(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
                        Escapes::json);
}

// fmt gives the shortest form that reads back exactly, and no point in a whole number.
std::string state_value(const Value& value) {
    if (value.is_string()) {
        return state_string(value.text());
    }
    return value.is_number() && std::isfinite(value.number()) ? fmt::format("{}", value.number()) : "null";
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

void StateWriter::open(const std::string& file, AtomicFile::Manner manner) {
    prints_ = file == "-";
    if (!file.empty() && !prints_) {
        file_.emplace(file, manner);
    }
}

void StateWriter::publish(std::string_view type, const Run& run, const std::string& members) {
    const std::string line = fmt::format(R"({{"type":"{}","time":{},{}}})", type, run.now(), members);
    if (file_) {
        file_->stream() << line << '\n' << std::flush;
    } else if (prints_ && !(std::cout << line << '\n' << std::flush)) {
        throw FileError("cannot write the state");
    }
}

void StateWriter::run_begins(const Run& run) {
    std::vector<std::string> inputs;
    std::set<NameId> listed;
    for (const WrittenName& input : model_.net.operator_inputs) {
        if (listed.insert(input.name).second) {
            inputs.push_back(state_string(run.names.text(input.name)));
        }
    }
    std::vector<std::string> gauges;
    gauges.reserve(model_.net.gauges.size());
    for (const NetPlan::Gauge& gauge : model_.net.gauges) {
        gauges.push_back(state_string(run.names.text(gauge.label.name)));
    }
    publish("start", run,
            fmt::format(R"("scale":{},"inputs":[{}],"watches":[{}])", run.net.clocks.scale, fmt::join(inputs, ","),
                        fmt::join(gauges, ",")));
}

void StateWriter::show_frame(const Run& run, const std::vector<Value>& gauges) {
    if (!file_ && !prints_) {
        return;
    }
    std::vector<std::string> values;
    for (std::size_t i = 0; i < gauges.size(); ++i) {
        values.push_back(state_string(run.names.text(model_.net.gauges[i].label.name)) + ":" + state_value(gauges[i]));
    }
    std::vector<std::string> places;
    for (const nets::Place* place : run.net.places) {
        if (!place->empty()) {
            places.push_back(fmt::format("{}:{}", state_string(place->name()), place->occupancy.content()));
        }
    }
    std::vector<std::string> busy;
    for (const nets::Transition* transition : run.net.readers) {
        if (transition->is_busy()) {
            busy.push_back(state_string(transition->name()));
        }
    }
    publish("state", run,
            fmt::format(R"("seconds":{},"values":{{{}}},"places":{{{}}},"busy":[{}])",
                        state_value(Value::real(run.now() * run.net.clocks.scale)), fmt::join(values, ","),
                        fmt::join(places, ","), fmt::join(busy, ",")));
}

void StateWriter::run_ends(const Run& run, OperatorPanel::Ending ending) {
    if (ending == OperatorPanel::Ending::halt && stop_request().is_for_a_limit()) {
        ending = OperatorPanel::Ending::limit;
    }
    publish("end", run, fmt::format(R"("reason":"{}")", reason_for(ending)));
}

void StateWriter::show_input(const Run& run, const OperatorLine& line) {
    publish("input", run, fmt::format(R"("name":{},"value":{})", state_string(line.name), state_value(line.value)));
}

void StateWriter::show_error(const Run& run, const std::string& reason) {
    publish("error", run, R"("message":)" + state_string(reason));
}

void StateWriter::commit() {
    if (file_) {
        file_->commit();
    }
}

void StateWriter::roll_back() {
    if (file_) {
        file_->roll_back();
    }
}

}  // namespace simrun::apps
