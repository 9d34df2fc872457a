// One model being run for the page, in slices. After each the page gets a frame: all that it needs to draw.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "analysis/study/warmup.hpp"
#include "apps/platform/system_clock.hpp"
#include "apps/web/module/instrument.hpp"
#include "apps/web/module/loaded_model.hpp"
#include "apps/web/module/transcript.hpp"

namespace simrun::apps {

class Simulation {
public:
    Simulation(const Language& language, const Json& input, const std::string& date);

    // By the instrument's name.
    void wish_for(Json wishes);

    // Works for about this much real time.
    void advance(double seconds);
    void command(const std::string& text);
    // Ends the run where it is, with a report.
    void stop();

    Json frame();
    // What the model has written so far.
    Json written_files();

private:
    SystemClock clock_;
    Transcript transcript_;
    LoadedModel model_;
    std::optional<Period> period_;
    std::optional<Session> session_;  // none if the model has an error
    std::map<std::string, std::unique_ptr<Instrument>> instruments_;
    Json wishes_ = Json::object();
    Status status_ = Status::running;
};

}  // namespace simrun::apps
