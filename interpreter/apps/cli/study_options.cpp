#include "apps/cli/study_options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <set>

#include "analysis/study/scenarios.hpp"
#include "apps/cli/options.hpp"
#include "engine/graph/command.hpp"
#include "engine/graph/reference.hpp"

namespace simrun::apps {
namespace {

constexpr const char* study_group = "Studies";
// With these the number of tasks in a round fits a Count, and a slip cannot ask for a million threads.
constexpr Count max_replications = 1'000'000'000'000;
constexpr int max_jobs = 1024;

// An option whose text `read` must accept.
template <class Read>
CLI::Option* add_read_option(CLI::App& app, const std::string& flag, const std::string& help,
                             const std::string& expected, Read read) {
    const auto apply = [=](const std::string& text) {
        if (!read(text)) {
            throw CLI::ValidationError(flag, fmt::format("\"{}\" is not {}", text, expected));
        }
    };
    return app.add_option_function<std::string>(flag, apply, help);
}

CLI::Option* add_repeated_option(CLI::App& app, const std::string& flag, std::vector<std::string>& texts,
                                 const std::string& help) {
    return app.add_option(flag, texts, help + "; may be repeated")->allow_extra_args(false);
}

// "5%" or "0.05". What is no number reads as -1.
double read_share(const std::string& text) {
    const bool is_percent = text.ends_with('%');
    const std::optional<double> number = read_number(text.substr(0, text.size() - (is_percent ? 1 : 0)));
    return number ? *number / (is_percent ? 100 : 1) : -1;
}

void add_variations(CLI::App& app, StudyOptions& study, Settings& settings) {
    app.option_defaults()->group("Varying a run");
    add_repeated_option(app, "--set", study.overrides, "Override an EQU, an INITIAL or a storage's capacity")
        ->type_name("NAME=VALUE");
    const auto read_until = [&settings](const std::string& text) {
        settings.until = read_number(text);
        return settings.until > 0;
    };
    add_read_option(app, "--until", "End the model's last START at this time, not by its count", "a time above 0",
                    read_until)
        ->type_name("T")
        ->excludes("--start");
    const auto read_warmup = [&study](const std::string& text) {
        study.chooses_warmup = text == "auto";
        study.warmup = study.chooses_warmup ? 0 : read_number(text).value_or(-1);
        return study.warmup >= 0;
    };
    add_read_option(app, "--warmup", "Reset the statistics at this time; auto chooses it", "a time, or auto",
                    read_warmup)
        ->type_name("T|auto");
    const auto read_generator = [&settings](const std::string& text) {
        settings.random.generator = text == "xoshiro" ? Generator::xoshiro : Generator::gpss_world;
        return text == "xoshiro" || text == "gpss";
    };
    add_read_option(app, "--rng", "Random generator [gpss for one run, xoshiro for a study]", "gpss or xoshiro",
                    read_generator)
        ->type_name("gpss|xoshiro");
    app.add_option("--seed", settings.random.seed, "Choose other random numbers [1]")
        ->type_name("N")
        ->check(CLI::Range(Count{0}, largest_count).description(""));
    app.add_option("--replay", settings.random.replication, "Run one replication of a study alone")
        ->type_name("N")
        ->check(CLI::Range(Count{1}, max_replications).description(""));
}

void add_replication(CLI::App& app, StudyOptions& study) {
    const CLI::Validator count = CLI::Range(Count{1}, max_replications).description("");
    app.add_option("--replications", study.replications,
                   "Run the model N times, and give confidence intervals [100 or more]")
        ->type_name("N")
        ->check(count);
    add_repeated_option(app, "--measure", study.measures, "Report this expression, not every statistic")
        ->type_name("EXPR");
    const auto read_confidence = [&study](const std::string& text) {
        const double share = read_share(text);
        study.confidence = share > 1 && !text.ends_with('%') ? share / 100 : share;
        return study.confidence >= 0.5 && study.confidence <= 0.999999;
    };
    add_read_option(app, "--confidence", "Confidence of intervals and of a search [95%]", "from 50% to 99.9999%",
                    read_confidence)
        ->type_name("P%");
    const auto read_precision = [&study](const std::string& text) {
        study.precision = read_share(text);
        return study.precision > 0 && study.precision < 1;
    };
    add_read_option(app, "--precision", "Replicate until each interval is within this share of its mean",
                    "a share below 100%, such as 1% or 0.01", read_precision)
        ->type_name("P%");
    app.add_option("--max-replications", study.most_replications, "The cap for --precision and for a search [10000]")
        ->type_name("N")
        ->check(count);
}

void add_comparison(CLI::App& app, StudyOptions& study) {
    add_repeated_option(app, "--sweep", study.sweeps, "Compare values: 1..8, 1..2:0.5 or 1,2,5")
        ->type_name("NAME=VALUES");
    app.add_option("--minimize", study.objective, "Find the scenario with the least mean of this expression")
        ->type_name("EXPR")
        ->needs("--sweep");
    app.add_option("--maximize", study.objective, "Find the scenario with the greatest")
        ->type_name("EXPR")
        ->needs("--sweep")
        ->excludes("--minimize");
    add_repeated_option(app, "--subject-to", study.constraints, "Bound a mean in a search, as in 'QT$Line <= 2'")
        ->type_name("COND");
}

void add_conduct(CLI::App& app, StudyOptions& study) {
    app.add_option("--jobs", study.jobs, "Threads to run replications on [all cores]")
        ->type_name("N")
        ->check(CLI::Range(1, max_jobs).description(""));
    app.add_option("--raw", study.raw_file, "Write the values of each replication to a CSV file")->type_name("FILE");
    app.add_option("--journal", study.journal_file, "Record the work in a file, and resume from it")->type_name("FILE");
}

void check_study_combination(const CLI::App& app, const Options& options) {
    const StudyOptions& study = options.study;
    const auto require = [&](const char* flag, bool condition, const char* remedy) {
        if (app.count(flag) > 0 && !condition) {
            throw CLI::ValidationError(flag, remedy);
        }
    };
    require("--precision", !study.measures.empty() || study.objective, "add --measure, to say what is to be precise");
    require("--subject-to", study.objective.has_value(), "add --minimize or --maximize");
    for (const char* flag : {"--confidence", "--raw", "--journal"}) {
        require(flag, study.is_study(), "it is for a study; add --replications, --measure or --sweep");
    }
    require("--raw", !study.raw_file.empty(), "the file name is empty");
    require("--journal", !study.journal_file.empty(), "the file name is empty");
    require("--replay", !study.is_study(), "it makes one run; leave out --replications, --measure and --sweep");
    require("--max-replications", study.precision || (study.objective && !study.replications),
            "it caps --precision, or a search that has no --replications");
    require("--max-replications", study.most_replications >= study.replications.value_or(2),
            "it must be at least 2, and at least --replications");
    require("--replications", study.replications > 1 || !(study.precision || study.objective),
            "--precision and a search need at least 2");
    if (options.settings.as_world && study.is_study() && options.settings.random.generator != Generator::gpss_world) {
        throw CLI::ValidationError("--as-world",
                                   "a study does not use GPSS World's random numbers; add --rng gpss, or leave "
                                   "--as-world out");
    }
    require("--warmup", study.warmup < options.settings.until.value_or(end_of_time), "it must end before --until");
}

// The option as it could be typed again.
std::vector<std::string> arguments_of(const CLI::Option& option) {
    std::vector<std::string> arguments;
    for (const std::string& value : option.results()) {
        arguments.push_back(option.get_name());
        if (option.get_expected_min() > 0) {
            arguments.push_back(value);
        }
    }
    return arguments;
}

void note_arguments(const CLI::App& app, Options& options) {
    const std::set<std::string> without_effect{"model", "--output",  "--format",      "--six-decimals", "--jobs",
                                               "--raw", "--journal", "--max-seconds", "--max-memory"};
    const std::set<std::string> given_for_each_run{"--rng", "--seed", "--warmup"};
    StudyOptions& study = options.study;
    study.run_arguments = {options.model.starts_with('-') ? "./" + options.model : options.model};
    const std::string overruled = options.settings.as_world ? "--strict" : "--as-world";
    for (const CLI::Option* option : app.get_options()) {
        if (without_effect.contains(option->get_name()) || option->get_name() == overruled) {
            continue;
        }
        for (const std::string& argument : arguments_of(*option)) {
            study.signature += '\0' + argument;
            if (option->get_group() != study_group && !given_for_each_run.contains(option->get_name())) {
                study.run_arguments.push_back(argument);
            }
        }
    }
}

}  // namespace

void add_study_options(CLI::App& app, Options& options) {
    add_variations(app, options.study, options.settings);
    app.option_defaults()->group(study_group);
    add_replication(app, options.study);
    add_comparison(app, options.study);
    add_conduct(app, options.study);
}

void complete_study_options(const CLI::App& app, Options& options) {
    if (app.count("--rng") == 0 && (options.study.is_study() || app.count("--replay") > 0)) {
        options.settings.random.generator = Generator::xoshiro;
    }
    check_study_combination(app, options);
    note_arguments(app, options);
    options.study.maximises = app.count("--maximize") > 0;
    if (options.study.is_study() && !options.settings.speed) {
        options.settings.speed = 0;  // nobody watches a replication, so a PACE must not make it wait
    }
    if (options.settings.until) {
        options.start_count = open_ended;
    }
}

}  // namespace simrun::apps
