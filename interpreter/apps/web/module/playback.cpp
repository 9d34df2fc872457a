#include "apps/web/module/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace simrun::apps {
namespace {

using Stage = Simulation::Stage;

constexpr Target any_rest{.moment = {}, .needs_move = false};

}  // namespace

Playback::Playback(const Language& language, Json input, std::string date, bool is_interactive)
    : language_(language),
      input_(std::move(input)),
      date_(std::move(date)),
      simulation_(std::in_place, language_, input_, date_, is_interactive) {}

void Playback::adjust(const Json& wishes, const Json& breakpoints) {
    wishes_ = wishes;
    breakpoints_ = breakpoints;
    simulation_->wish_for(wishes);
    if (!replay_) {
        simulation_->set_breakpoints(breakpoints);
    }
}

Json Playback::commands_to_begin_anew(const std::string& typed) const {
    if (!simulation_->program().start_implied || !begins_a_run(simulation_->program(), typed)) {
        return {};
    }
    Json commands = Json::array();
    for (const Intervention& earlier : journal_) {
        if (earlier.kind == Intervention::Kind::command) {
            commands.push_back(earlier.text);
        }
    }
    commands.push_back(typed);
    return commands;
}

// ---- Forwards

void Playback::aim_at(const Json& aim) {
    if (!simulation_->can_run()) {
        return;
    }
    if (replay_) {
        end_replay();
    }
    has_aim_ = false;
    const std::string kind = aim.at("kind");
    const Moment now = simulation_->stepper().now();
    if (kind == "end") {
        set_out(std::nullopt);
    } else if (kind == "moves") {
        set_out(Target{{.moves = now.moves + aim.at("count").get<Count>()}});
    } else if (kind == "nextClock") {
        set_out(Target{{now.moves, now.clears, std::nextafter(now.clock, end_of_time)}});
    } else if (kind == "rest") {
        set_out(any_rest);
    } else if (kind == "pause") {
        settle(Target());  // before a move, there is most to see
    } else if (kind == "command") {
        settle(any_rest);
        intervene(Intervention::Kind::command, aim.at("text"));
        target_.reset();
        has_aim_ = simulation_->stage() == Stage::on_its_way;
    } else if (kind == "stop") {
        settle(any_rest);
        if (simulation_->stage() != Stage::ended) {
            intervene(Intervention::Kind::stop);
        }
    } else if (kind == "here") {
        begin_replay({.moves = now.moves, .seeks_instant = false});
    } else if (kind == "lastClock") {
        begin_replay({.moves = now.moves, .seeks_instant = true});
    } else {
        begin_replay({.moves = kind == "lastMove" ? std::max<Count>(now.moves - 1, 0) : 0, .seeks_instant = false});
    }
}

void Playback::set_out(std::optional<Target> target) {
    if (simulation_->stage() == Stage::halted) {
        intervene(Intervention::Kind::end_halt);
    }
    target_ = target;
    has_aim_ = true;
}

// A slice may end anywhere, but only a rest can be found again.
void Playback::settle(Target target) {
    constexpr double longest_search = 0.2;
    if (simulation_->stage() == Stage::on_its_way) {
        simulation_->advance(target, true, Deadline(longest_search));
    }
    simulation_->hold();
}

void Playback::advance(Deadline deadline) {
    if (replay_) {
        replay(deadline);
    } else if (has_aim_) {
        simulation_->advance(target_, !target_, deadline);
    }
}

void Playback::intervene(Intervention::Kind kind, std::string text) {
    journal_.push_back({kind, std::move(text), simulation_->stepper().now(), simulation_->is_under_way()});
    perform(journal_.back());
}

void Playback::perform(const Intervention& intervention) {
    switch (intervention.kind) {
    case Intervention::Kind::command:
        simulation_->command(intervention.text);
        break;
    case Intervention::Kind::end_halt:
        simulation_->end_halt();
        break;
    case Intervention::Kind::stop:
        simulation_->stop();
    }
}

// ---- Backwards

void Playback::begin_replay(Replay replay) {
    std::erase_if(journal_, [&](const Intervention& each) { return each.moment.moves > replay.moves; });
    while (!journal_.empty() && journal_.back().kind == Intervention::Kind::stop &&
           journal_.back().moment.moves == replay.moves) {
        journal_.pop_back();
    }
    simulation_.emplace(language_, input_, date_, true).wish_for(wishes_);
    replay_ = replay;
    is_replayed_ = true;
}

void Playback::replay(Deadline deadline) {
    while (replay_ && !deadline.has_passed()) {
        const Intervention* next = replay_->done < journal_.size() ? &journal_[replay_->done] : nullptr;
        std::optional<Target> target = Target{{.moves = replay_->moves}};
        if (next != nullptr) {
            // One that came at an end is not a move further on, unless the replay has gone another way.
            target = next->was_under_way ? Target{next->moment, false} : Target{{.moves = next->moment.moves + 1}};
        }
        const Stage stage = simulation_->advance(target, false, deadline);
        if (stage == Stage::on_its_way) {
            continue;
        }
        if (next != nullptr) {
            perform(*next);
            ++replay_->done;
        } else if (replay_->seeks_instant) {
            begin_replay({.moves = simulation_->stepper().instant_start(), .seeks_instant = false});
        } else {
            end_replay();
        }
    }
}

void Playback::end_replay() {
    journal_.erase(journal_.begin() + static_cast<std::ptrdiff_t>(replay_->done), journal_.end());
    replay_.reset();
    simulation_->set_breakpoints(breakpoints_);
}

Json Playback::answer() {
    if (replay_) {
        const auto share = static_cast<double>(simulation_->stepper().now().moves) /
                           static_cast<double>(std::max<Count>(replay_->moves, 1));
        return {{"replayed", std::min(share, 1.0)}};
    }
    Json frame = simulation_->frame();
    frame["isReplayed"] = std::exchange(is_replayed_, false);
    frame["output"] = simulation_->collect_output();
    return frame;
}

}  // namespace simrun::apps
