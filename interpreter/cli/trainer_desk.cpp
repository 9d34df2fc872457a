#include "cli/trainer_desk.hpp"

#include <fmt/ranges.h>

#include <array>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/bounds.hpp"
#include "cli/trainer_lines.hpp"
#include "source/container.hpp"
#include "source/file_io.hpp"
#include "source/text.hpp"
#include "system/terminal.hpp"

namespace simrun {
namespace {

std::string state_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// fmt gives the shortest form that reads back exactly, and no point in a whole number.
std::string state_value(const Value& value) {
    if (value.is_string()) {
        return state_string(value.text());
    }
    return value.is_number() && std::isfinite(value.number()) ? fmt::format("{}", value.number()) : "null";
}

}  // namespace

TrainerDesk::TrainerDesk(const TrainerOptions& options, const Model& model, const Settings& settings)
    : model_(model), live_(options.input == "-"), prints_state_(options.state == "-") {
    for (const WrittenName& input : model.net.operator_inputs) {
        inputs_.insert(model.vocabulary.symbols.text(input.name));
    }
    if (live_ && !model.net.has_frames()) {
        throw FileError("--input - needs a model with an OPERATOR or a WATCH");
    }
    if (live_ && settings.speed == 0) {
        throw FileError("--input - needs a speed above 0");
    }
    if (!live_ && !options.input.empty()) {
        std::istringstream lines(extract_text(read_file(options.input), model.environment.encoding));
        std::size_t number = 0;
        for (std::string line; std::getline(lines, line);) {
            add_scripted(fmt::format("{}:{}", options.input, ++number), line);
        }
    }
    for (const std::string& act : options.acts) {
        add_scripted("--act " + act, act);
    }
    // A front end follows these files while they grow, unless the run never waits.
    const auto manner = settings.speed == 0 ? AtomicFile::Manner::durable : AtomicFile::Manner::followed;
    if (!options.record.empty()) {
        record_.emplace(options.record, manner);
    }
    if (!options.state.empty() && !prints_state_) {
        state_file_.emplace(options.state, manner);
    }
}

void TrainerDesk::add_scripted(const std::string& origin, std::string_view text) {
    try {
        if (std::optional<OperatorLine> line = read_operator_line(text, inputs_, true)) {
            scripted_.push_back(std::move(*line));
            ++waiting_;
        }
    } catch (const BadOperatorLine& mistake) {
        throw FileError(fmt::format("{}: {}", origin, mistake.what()));
    }
}

// One read for each frame, so that a flood of input cannot hold the run up.
void TrainerDesk::read_available() {
    constexpr std::size_t most_unread = 1 << 20;
    if (ended_) {
        return;
    }
    const std::optional<std::string> bytes = take_waiting_input();
    ended_ = !bytes;
    // A line that is this long will be refused anyway.
    unread_.resize(std::min(unread_.size(), most_unread));
    unread_ += bytes.value_or("\n");
}

std::vector<OperatorLine> TrainerDesk::live_lines(Run& run) {
    read_available();
    std::vector<OperatorLine> lines;
    std::size_t begin = 0;
    for (std::size_t end = unread_.find('\n'); end != std::string::npos; end = unread_.find('\n', begin = end + 1)) {
        try {
            if (auto line = read_operator_line(std::string_view(unread_).substr(begin, end - begin), inputs_, false)) {
                lines.push_back(std::move(*line));
                ++waiting_;
            }
        } catch (const BadOperatorLine& mistake) {
            complain_of_line(run, mistake.what());
        }
    }
    unread_.erase(0, begin);
    return lines;
}

void TrainerDesk::publish(std::string_view type, const Run& run, const std::string& members) {
    const std::string line = fmt::format(R"({{"type":"{}","time":{},{}}})", type, run.now(), members);
    if (state_file_) {
        state_file_->stream() << line << '\n' << std::flush;
    } else if (prints_state_ && !(std::cout << line << '\n' << std::flush)) {
        throw FileError("cannot write the state");
    }
}

void TrainerDesk::run_begins(Run& run) {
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

void TrainerDesk::applied(Run& run, const OperatorLine& line) {
    --waiting_;
    if (record_) {
        record_->stream() << write_operator_line(line, run.now()) << '\n' << std::flush;
    }
    publish("input", run, fmt::format(R"("name":{},"value":{})", state_string(line.name), state_value(line.value)));
}

void TrainerDesk::refused(Run& run, const std::string& reason) {
    --waiting_;
    complain_of_line(run, reason);
}

void TrainerDesk::complain_of_line(Run& run, const std::string& reason) {
    run.host.warn(fmt::format("an operator's line at time {} is ignored: {}", run.now(), reason), {});
    publish("error", run, R"("message":)" + state_string(reason));
}

void TrainerDesk::show_frame(Run& run, const std::vector<Value>& gauges) {
    if (!state_file_ && !prints_state_) {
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

void TrainerDesk::run_ends(Run& run, Ending ending) {
    constexpr std::array reasons{"count", "halt", "deadlock", "error", "limit"};
    if (ending == Ending::halt && stop_request().is_for_a_limit()) {
        ending = Ending::limit;
    }
    publish("end", run, fmt::format(R"("reason":"{}")", reasons.at(static_cast<std::size_t>(ending))));
}

void TrainerDesk::finish(Run& run) {
    if (waiting_ > 0) {
        run.host.warn(fmt::format("the run ended at time {}, before {} of the operator's lines {} applied", run.now(),
                                  waiting_, waiting_ == 1 ? "was" : "were"),
                      "give them earlier times, or make the run longer");
    }
    if (record_) {
        record_->commit();
    }
    if (state_file_) {
        state_file_->commit();
    }
}

}  // namespace simrun
