// The requests that drive a simulation. A worker holds one at a time.
#include "apps/web/module/playback.hpp"
#include "apps/web/module/requests.hpp"
#include "output/trace/block_names.hpp"

namespace simrun::apps {
namespace {

// Nothing if the model has an error.
Json faults_of_breakpoints(const Language& language, const Json& question) {
    Simulation simulation(language, question.at("model"), "", false);
    simulation.set_breakpoints(question.at("breakpoints"));
    return simulation.frame().at("faults");
}

}  // namespace

void add_simulating(Requests& requests, const Language& language) {
    const auto held = std::make_shared<std::optional<Playback>>();
    const auto present = [held]() -> Playback& { return *held ? **held : throw BadRequest("no simulation has begun"); };
    requests["begin"] = [held, &language](const Json& question) {
        held->emplace(language, question.at("model"), question.at("date"), question.at("isInteractive"));
        return Json();
    };
    requests["advance"] = [present](const Json& question) {
        Playback& playback = present();
        playback.adjust(question.at("wishes"), question.at("breakpoints"));
        if (question.contains("aim")) {
            playback.aim_at(question.at("aim"));
        }
        if (const double seconds = question.at("seconds"); seconds > 0) {
            playback.advance(Deadline(seconds));
        }
        return playback.answer();
    };
    requests["commandsToBeginAnew"] = [present](const Json& question) {
        return present().commands_to_begin_anew(question.at("typed"));
    };
    requests["records"] = [present](const Json&) { return present().records(); };
    requests["writtenFiles"] = [present](const Json&) { return present().written_files(); };
    requests["checkBreakpoints"] = [&language](const Json& question) {
        return faults_of_breakpoints(language, question);
    };
}

}  // namespace simrun::apps
