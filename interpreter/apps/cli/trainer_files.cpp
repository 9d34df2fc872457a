#include "apps/cli/trainer_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "apps/cli/bounds.hpp"
#include "apps/platform/terminal.hpp"
#include "output/trainer/operator_lines.hpp"
#include "output/trainer/state_lines.hpp"
#include "source/path.hpp"

namespace simrun::apps {

TrainerFiles::TrainerFiles(const TrainerOptions& options, const Program& model, const Settings& settings)
    : OperatorDesk(model), model_(model), live_(options.input == "-"), prints_state_(options.state == "-") {
    if (live_ && !model.net.has_frames()) {
        throw FileError("--input - needs a model with an OPERATOR or a WATCH");
    }
    if (live_ && settings.speed == 0) {
        throw FileError("--input - needs a speed above 0");
    }
    if (!live_ && !options.input.empty()) {
        add_script(options.input, read_file(path_of(options.input)));
    }
    for (const std::string& act : options.acts) {
        add_scripted("--act " + act, act);
    }
    // A front end follows these files while they grow, unless the run never waits.
    const auto manner = settings.speed == 0 ? AtomicFile::Manner::durable : AtomicFile::Manner::followed;
    if (!options.state.empty() && !prints_state_) {
        state_.emplace(path_of(options.state), manner);
    }
    if (!options.record.empty()) {
        record_.emplace(path_of(options.record), manner);
        record_->stream() << record_heading() << '\n';
    }
}

// One read at a time, so that a flood of input cannot hold the run up.
void TrainerFiles::receive() {
    constexpr std::size_t longest_kept = 1 << 20;
    received_.erase(0, std::exchange(heard_, 0));
    if (ended_ || received_.find('\n') != std::string::npos) {
        return;
    }
    const std::optional<std::string> bytes = take_waiting_input();
    ended_ = !bytes;
    // A line that is this long will be refused anyway.
    received_.resize(std::min(received_.size(), longest_kept));
    received_ += bytes.value_or("\n");
}

std::optional<std::string> TrainerFiles::next_line() {
    const std::size_t end = received_.find('\n', heard_);
    if (end == std::string::npos) {
        return std::nullopt;
    }
    const std::size_t begin = std::exchange(heard_, end + 1);
    return received_.substr(begin, end - begin);
}

bool TrainerFiles::is_silent(const Run& run) const {
    return is_repeating(run) && !has_failed_;
}

void TrainerFiles::run_begins(Run& run) {
    if (record_) {
        record_->stream().flush();
    }
    write_state(run, start_line(model_, run));
}

void TrainerFiles::show_frame(Run& run, const std::vector<Value>& gauges) {
    if ((state_ || prints_state_) && !is_silent(run)) {
        write_state(run, state_line(model_, run, gauges));
    }
}

void TrainerFiles::run_ends(Run& run, Ending ending) {
    has_failed_ = stop_request().is_raised || (ending != Ending::count && ending != Ending::halt);
    const bool is_for_a_limit = ending == Ending::halt && stop_request().is_for_a_limit();
    write_state(run, end_line(run, is_for_a_limit ? Ending::limit : ending));
}

void TrainerFiles::show_applied(Run& run, const OperatorLine& line) {
    if (!is_repeating(run)) {
        write_record(write_operator_line(line, run.now()));
        write_state(run, input_line(run, line));
    }
}

void TrainerFiles::show_refusal(Run& run, const std::string& reason) {
    write_state(run, error_line(run, reason));
}

void TrainerFiles::show_tempo(Run& run) {
    write_state(run, pace_line(run, tempo()));
}

void TrainerFiles::show_going_back(Run& run, Time time) {
    write_record(write_back_line(time));
    write_state(run, back_line(run, time));
}

void TrainerFiles::write_record(const std::string& line) {
    if (record_) {
        record_->stream() << line << '\n' << std::flush;
    }
}

void TrainerFiles::write_state(const Run& run, const std::string& line) {
    if (is_silent(run)) {
        return;
    }
    if (state_) {
        state_->stream() << line << '\n' << std::flush;
    } else if (prints_state_ && !(std::cout << line << '\n' << std::flush)) {
        throw FileError("cannot write the state");
    }
}

void TrainerFiles::finish(Run& run) {
    if (waiting() > 0) {
        run.host.warn(Code::operator_line_ignored,
                      fmt::format("the run ended at time {}, before {} of the operator's lines {} applied", run.now(),
                                  waiting(), waiting() == 1 ? "was" : "were"),
                      "give them earlier times, or make the run longer");
    }
    if (record_) {
        record_->commit();
    }
    if (state_) {
        state_->commit();
    }
}

void TrainerFiles::roll_back() {
    if (record_) {
        record_->roll_back();
    }
    if (state_) {
        state_->roll_back();
    }
}

}  // namespace simrun::apps
