#include "output/trainer/operator_desk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <utility>

#include "engine/scheduler/time_step.hpp"
#include "source/file_text.hpp"

namespace simrun::output {
namespace {

// A paused run goes on listening, so a flood of input must not fill the memory.
constexpr std::size_t most_lines_not_yet_due = 1'000'000;

void forget_from(Time time, std::vector<OperatorLine>& lines) {
    std::erase_if(lines, [&](const OperatorLine& line) { return line.time >= time; });
}

}  // namespace

OperatorDesk::OperatorDesk(const Program& model) : environment_(model.environment), names_(model) {}

// ---- Lines known in advance

void OperatorDesk::add_script(const std::string& file_name, std::string_view bytes) {
    std::istringstream lines(extract_text(bytes, environment_.encoding, environment_.files->encodings()));
    std::size_t number = 0;
    for (std::string line; std::getline(lines, line);) {
        add_scripted(fmt::format("{}:{}", file_name, ++number), line);
    }
}

// A record only ever grows, so it cannot be left half-written. Its /BACK takes back lines above it.
void OperatorDesk::add_scripted(const std::string& origin, std::string_view text) {
    try {
        TrainerLine line = read_trainer_line(text, names_, true);
        if (auto* action = std::get_if<OperatorLine>(&line)) {
            scripted_.push_back(std::move(*action));
        } else if (const auto* instruction = std::get_if<Instruction>(&line)) {
            if (instruction->kind != Instruction::Kind::back) {
                throw BadOperatorLine("only a live line can pause, resume or change the speed");
            }
            forget_from(instruction->number, scripted_);
        }
    } catch (const BadOperatorLine& mistake) {
        throw FileError(fmt::format("{}: {}", origin, mistake.what()));
    }
}

std::vector<OperatorLine> OperatorDesk::scripted_lines() {
    std::vector<OperatorLine> lines = scripted_;
    lines.insert(lines.end(), history_.begin(), history_.end());
    waiting_ = static_cast<Count>(lines.size() + not_yet_due_.size());
    return lines;
}

// ---- Live lines

void OperatorDesk::listen(Run& run) {
    if (is_catching_up()) {
        return;
    }
    receive();
    while (const std::optional<std::string> text = next_line()) {
        hear(run, *text);
    }
    if (tempo_.is_paused && has_no_more_lines()) {  // nobody is left to end the pause
        obey(run, {Instruction::Kind::resume});
    }
}

void OperatorDesk::hear(Run& run, std::string_view text) {
    try {
        TrainerLine line = read_trainer_line(text, names_, false);
        if (auto* action = std::get_if<OperatorLine>(&line)) {
            keep_until_due(run, std::move(*action));
        } else if (const auto* instruction = std::get_if<Instruction>(&line)) {
            obey(run, *instruction);
        }
    } catch (const BadOperatorLine& mistake) {
        complain_of_line(run, mistake.what());
    }
}

void OperatorDesk::keep_until_due(const Run& run, OperatorLine line) {
    if (line.halts() && line.time <= run.now()) {
        tempo_.hurries_until = end_of_time;  // it acts at the next frame, which a pause would keep away
    } else if (not_yet_due_.size() >= most_lines_not_yet_due) {
        throw BadOperatorLine(fmt::format("{} lines are waiting already", most_lines_not_yet_due));
    }
    line.is_live = true;
    const Time due = std::max(line.time, run.now());
    not_yet_due_.emplace(due, std::move(line));
    ++waiting_;
}

std::vector<OperatorLine> OperatorDesk::live_lines(Run& run) {
    listen(run);
    std::vector<OperatorLine> lines;
    // With a period of 0.3, the frame that is meant by 0.9 is at 0.8999999999999999.
    const Time latest = run.now() + step_tolerance * run.net.clocks.frame_period;
    while (!not_yet_due_.empty() && not_yet_due_.begin()->first <= latest) {
        lines.push_back(std::move(not_yet_due_.extract(not_yet_due_.begin()).mapped()));
    }
    return lines;
}

bool OperatorDesk::live_input_has_ended() const {
    return has_no_more_lines() && not_yet_due_.empty() && !is_catching_up();
}

// ---- The instructor

void OperatorDesk::obey(Run& run, const Instruction& instruction) {
    if (instruction.kind == Instruction::Kind::back) {
        go_back(run, instruction.number);
    }
    if (instruction.kind == Instruction::Kind::speed) {
        tempo_.speed = instruction.number;
    } else {
        tempo_.is_paused = instruction.kind == Instruction::Kind::pause;
    }
    show_tempo(run);
}

// Lines for a later time go on waiting. Those for the next frame were meant for the moment that is being left.
void OperatorDesk::go_back(Run& run, Time time) {
    if (time > std::max(run.now(), went_back_to_)) {
        throw BadOperatorLine(fmt::format("the run cannot go back to time {}, which it has not reached", time));
    }
    show_going_back(run, time);
    forget_from(time, history_);
    not_yet_due_.erase(not_yet_due_.begin(), not_yet_due_.upper_bound(std::max(run.now(), time)));
    catch_up_to(time);
    throw GoingBack();
}

void OperatorDesk::catch_up_to(Time time) {
    went_back_to_ = time;
    tempo_.hurries_until = time;
    for (OperatorLine& line : history_) {
        line.is_live = false;  // or it would join the history again
    }
}

// ---- Accounting

void OperatorDesk::applied(Run& run, const OperatorLine& line) {
    --waiting_;
    if (line.is_live) {
        history_.emplace_back(line).time = run.now();
    }
    show_applied(run, line);
}

void OperatorDesk::refused(Run& run, const std::string& reason) {
    --waiting_;
    complain_of_line(run, reason);
}

void OperatorDesk::complain_of_line(Run& run, const std::string& reason) {
    run.host.warn(Code::operator_line_ignored,
                  fmt::format("an operator's line at time {} is ignored: {}", run.now(), reason), {});
    show_refusal(run, reason);
}

}  // namespace simrun::output
