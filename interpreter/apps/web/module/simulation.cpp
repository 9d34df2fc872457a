#include "apps/web/module/simulation.hpp"

#include <array>
#include <utility>

#include "analysis/study/plan.hpp"

namespace simrun::apps {

Simulation::Simulation(const Language& language, const Json& input, const std::string& date)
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
    period_.emplace(plan_single_run(program, model_.options.study, settings).time);
    Session& session = session_.emplace(program, settings, transcript_);
    session.observe(*period_);
    instruments_["lineCounts"] = make_line_counts(program, session);
    instruments_["traffic"] = make_traffic(program, session);
    instruments_["gauges"] = make_gauges(program, session);
    instruments_["inspector"] = make_inspector(program, session);
    instruments_["panel"] = make_panel(program, session);
}

void Simulation::wish_for(Json wishes) {
    wishes_ = std::move(wishes);
    for (const auto& [name, instrument] : instruments_) {
        instrument->adjust(wishes_.value(name, Json()));
    }
}

void Simulation::advance(double seconds) {
    if (!session_) {
        return;
    }
    const double end = clock_.seconds() + seconds;
    status_ = session_->advance_while([&](Status last) { return last == Status::running && clock_.seconds() < end; });
}

void Simulation::command(const std::string& text) {
    if (session_ && session_->command("(command)", text)) {
        status_ = Status::running;
    }
}

void Simulation::stop() {
    if (session_) {
        transcript_.report(session_->snapshot(transcript_.sections()));
        status_ = Status::interrupted;
    }
}

Json Simulation::frame() {
    constexpr std::array statuses{"running", "waiting", "paused", "done", "stopped", "limit", "interrupted"};
    Json readings = Json::object();
    for (const auto& [name, instrument] : instruments_) {
        if (const Json wish = wishes_.value(name, Json()); !wish.is_null()) {
            readings[name] = instrument->read(wish);
        }
    }
    return {{"status", session_ ? statuses.at(static_cast<std::size_t>(status_)) : "refused"},
            {"clock", session_ ? session_->run().now() : 0},
            {"terminationCount", session_ ? session_->run().visible_count() : 0},
            {"secondsToWait", session_ ? session_->seconds_to_wait() : 0},
            {"output", transcript_.collect()},
            {"readings", std::move(readings)}};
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
