#include "apps/cli/trainer_options.hpp"

#include <CLI/CLI.hpp>
#include <cmath>

namespace simrun::apps {

void add_trainer_options(CLI::App& app, TrainerOptions& options, Settings& settings) {
    const CLI::Validator not_negative(
        [](const std::string& text) {
            double number = 0;
            const bool fits = CLI::detail::lexical_cast(text, number) && std::isfinite(number) && number >= 0;
            return fits ? std::string() : text + " is not a number from 0 up";
        },
        "");
    app.option_defaults()->group("Clocks and trainers");
    app.add_option("--time-step", settings.time_step, "Use a fixed-step clock with this step; 0 for next-event")
        ->type_name("H")
        ->check(not_negative);
    app.add_option("--pace", settings.speed, "Physical seconds for each second of the run; 0 never waits")
        ->type_name("SPEED")
        ->check(not_negative);
    app.add_option("--input", options.input, "Read an operator's lines from a file, or live from - (stdin)")
        ->type_name("FILE");
    app.add_option("--act", options.acts, "An operator's line, TIME,NAME[,VALUE]; may be repeated")
        ->type_name("LINE")
        ->allow_extra_args(false);
    app.add_option("--record", options.record, "Write the lines that were applied, for a replay with --input")
        ->type_name("FILE");
    app.add_option("--state", options.state, "Write the state at each frame as JSON lines; - for stdout")
        ->type_name("FILE");
}

}  // namespace simrun::apps
