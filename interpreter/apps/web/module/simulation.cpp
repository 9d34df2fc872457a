#include "apps/web/module/simulation.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "analysis/study/plan.hpp"
#include "output/trace/block_names.hpp"

namespace simrun::apps {
namespace {

Json place_of_part(const Model& model, const Entity& part) {
    Json place;
    const auto search = [&](const auto& parts) {
        for (const auto& each : parts) {
            if (each.label.name != no_name && model.vocabulary.symbols.text(each.label.name) == part.name()) {
                place = place_json(each.label.span, model.vocabulary.sources);
            }
        }
    };
    search(model.net.readers);
    search(model.net.events);
    return place;
}

Status advance_within_memory(Session& session, Count budget) {
    try {
        return session.advance(budget);
    } catch (const std::bad_alloc&) {
        return Status::limit_reached;  // the session has said why it stopped, but has had no room for a report
    }
}

}  // namespace

Simulation::Simulation(const Language& language, const Json& input, const std::string& date, bool is_interactive)
    : transcript_(options_of(input), date), model_(language, input, transcript_) {
    const Program& program = model_.program;
    if (!model_.can_run()) {
        return;
    }
    if (program.start_implied) {
        transcript_.diagnose(make_note(Code::start_implied, {}, "the model has no START, so START 1 is run",
                                       "choose another count, or an end time, beside the Run button"),
                             program.vocabulary.sources);
    }
    Settings settings = model_.options.settings;
    settings.wall_clock = &clock_;
    settings.is_interactive = is_interactive;
    period_.emplace(plan_single_run(program, model_.options.study, settings).time);
    Session& session = session_.emplace(program, settings, transcript_);
    // The page gives every model a pace of 0, in case it has a PACE. That alone must not add a CLOCK to the report.
    session.run().net.clocks.chosen = settings.time_step || settings.speed > 0;
    session.observe(*period_);
    session.observe(breakpoints_.emplace(program, session));
    session.observe(stepper_.emplace(session));
    instruments_["lineCounts"] = make_line_counts(program, session);
    instruments_["traffic"] = make_traffic(program, session);
    instruments_["gauges"] = make_gauges(program, session);
    instruments_["inspector"] = make_inspector(program, session);
    instruments_["panel"] = make_panel(program, session);
    stage_ = Stage::on_its_way;
}

void Simulation::wish_for(Json wishes) {
    wishes_ = std::move(wishes);
    for (const auto& [name, instrument] : instruments_) {
        instrument->adjust(wishes_.value(name, Json()));
    }
}

void Simulation::set_breakpoints(const Json& list) {
    if (breakpoints_) {
        breakpoints_->set(list);
    }
}

// ---- Advancing

Simulation::Stage Simulation::advance(const std::optional<Target>& target, bool keeps_pace, Deadline deadline) {
    if (!is_under_way()) {
        return stage_;
    }
    stepper_->target = target;
    is_stopped_ = is_held_ = false;
    hits_.clear();
    clock_.release();
    // An action may take any time, so the first budgets are small.
    constexpr Count largest_budget = 1 << 15;
    Count budget = 8;
    do {
        // Each move spends some of the budget, so this cannot pass the target.
        const Count moves_left = target ? target->moment.moves - session_->moves() : 0;
        stage_ = advance_by(moves_left > 0 ? std::min(moves_left, budget) : budget, keeps_pace);
        budget = std::min(2 * budget, largest_budget);
    } while (stage_ == Stage::on_its_way && !deadline.has_passed());
    if (stage_ > Stage::waiting) {
        hold();
    }
    return stage_;
}

void Simulation::hold() {
    is_held_ = true;
    clock_.hold();
}

Simulation::Stage Simulation::advance_by(Count budget, bool keeps_pace) {
    const Status status = advance_within_memory(*session_, budget);
    const bool has_arrived = stepper_->take_arrival();
    if (status >= Status::done) {
        return stage_after(status);
    }
    if (status == Status::waiting) {
        if (keeps_pace) {
            return Stage::waiting;
        }
        clock_.sleep(session_->seconds_to_wait());
    } else if (status == Status::paused) {
        breakpoints_->pass();
        if (has_arrived) {
            return Stage::at_target;
        }
        // A STOP or a STEP is not among the hits. After one the next command is performed, as on the command line.
        hits_ = breakpoints_->take_hits();
    }
    return hits_.empty() ? Stage::on_its_way : Stage::at_breakpoint;
}

Simulation::Stage Simulation::stage_after(Status status) {
    const std::optional<BeforeCommand> before = std::exchange(before_command_, std::nullopt);
    const bool has_run_nothing = before && before->runs == stepper_->runs();
    if (has_run_nothing && before->has_ended) {
        return Stage::ended;
    }
    if (const auto shortfall = period_->shortfall(session_->run()); shortfall && !has_run_nothing) {
        transcript_.diagnose(
            make_warning(Code::bad_request, {}, *shortfall, "choose a shorter warm-up in the settings"),
            model_.program.vocabulary.sources);
    }
    ending_ = has_run_nothing ? Status::done : status;
    const bool has_more = session_->run().is_unfinished() || session_->has_commands_left();
    return ending_ == Status::done && has_more && !session_->has_exited() ? Stage::halted : Stage::ended;
}

// ---- What a user can do

void Simulation::command(const std::string& text) {
    transcript_.echo(text);
    if (!session_->command("(command)", text)) {
        return;
    }
    if (std::exchange(is_stopped_, false)) {
        ending_ = Status::interrupted;
        stage_ = Stage::ended;
    }
    before_command_ = {stepper_->runs(), stage_ == Stage::ended};
    stage_ = Stage::on_its_way;
}

void Simulation::end_halt() {
    session_->continue_run();
    stage_ = Stage::on_its_way;
}

void Simulation::stop() {
    session_->report_so_far();
    is_stopped_ = true;
    hits_.clear();
    hold();
}

// ---- Frames

const char* Simulation::status_name() const {
    constexpr std::array names{"running", "waiting", "paused", "done", "stopped", "limit", "interrupted"};
    const Status status = is_stopped_                           ? Status::interrupted
                          : stage_ == Stage::ended              ? ending_
                          : is_held_ || stage_ > Stage::waiting ? Status::paused
                          : stage_ == Stage::waiting            ? Status::waiting
                                                                : Status::running;
    return session_ ? names.at(static_cast<std::size_t>(status)) : "refused";
}

Json Simulation::next_move() {
    const Program& model = model_.program;
    if (const auto [action, part] = session_->next_in_net(); part != nullptr) {
        return {{"kind", action == Action::serve_agenda     ? "due"
                         : action == Action::evaluate_check ? "check"
                                                            : "tokens"},
                {"name", part->name()},
                {"place", place_of_part(model, *part)}};
    }
    const PriorityChain& ready = session_->run().chains.current_chain();
    if (ready.empty()) {
        return {};
    }
    const BlockNumber block = ready.begin()->next_block;
    const bool exists = block >= 1 && block <= model.block_count();
    return {{"kind", "transaction"},
            {"transaction", ready.begin()->number},
            {"block", block},
            {"statement", exists ? place_of(model, block).statement : ""},
            {"place", exists ? place_json(model.block(block).span, model.vocabulary.sources) : Json()}};
}

Json Simulation::frame() {
    Json readings = Json::object();
    for (const auto& [name, instrument] : instruments_) {
        if (const Json wish = wishes_.value(name, Json()); !wish.is_null()) {
            readings[name] = instrument->read(wish);
        }
    }
    const std::optional<double> progress = session_ ? stepper_->progress() : std::nullopt;
    return {{"status", status_name()},
            {"isAtGoal", stage_ == Stage::at_target},
            {"canGoOn", stage_ != Stage::ended},
            {"clock", session_ ? session_->run().now() : 0},
            {"terminationCount", session_ ? session_->run().visible_count() : 0},
            {"moves", session_ ? session_->moves() : 0},
            {"progress", progress ? Json(*progress) : Json()},
            {"next", stage_ != Stage::ended ? next_move() : Json()},
            {"secondsToWait", session_ ? session_->seconds_to_wait() : 0},
            {"hits", hits_},
            {"faults", session_ ? breakpoints_->faults() : Json::array()},
            {"readings", std::move(readings)}};
}

Json Simulation::records() {
    if (!session_) {
        throw BadRequest("the model has an error");
    }
    return transcript_.records(session_->run().settings, is_stopped_ ? Status::interrupted : ending_);
}

Json Simulation::written_files() {
    if (session_) {
        session_->close();
    }
    Json files = Json::array();
    for (const std::string& name : model_.files.written) {
        files.push_back({{"name", name}, {"content", binary_of(model_.files.contents.at(name))}});
    }
    return {
        {"files", std::move(files)}, {"hasLostData", model_.files.has_lost_data}, {"output", transcript_.collect()}};
}

}  // namespace simrun::apps
