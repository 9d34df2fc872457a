#include "apps/options/options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <map>
#include <ostream>
#include <set>
#include <span>
#include <string>

#include "analysis/study/scenarios.hpp"
#include "engine/graph/command.hpp"
#include "engine/graph/reference.hpp"
#include "engine/kernel/random.hpp"
#include "engine/kernel/types.hpp"
#include "source/number.hpp"
#include "source/path.hpp"
#include "source/printable.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

// ---- Formats, traces, trainers and pictures

void add_format_option(CLI::App& app, Format& format) {
    const std::map<std::string, Format> formats{
        {"text", Format::text}, {"json", Format::json}, {"csv", Format::csv}, {"html", Format::html}};
    app.add_option_function<std::string>(
           "--format", [&format, formats](const std::string& name) { format = formats.at(name); },
           "How to write the results [text]")
        ->type_name("NAME")
        ->transform(CLI::IsMember(formats, CLI::ignore_case));
}

void add_trace_options(CLI::App& app, TraceOptions& options) {
    app.option_defaults()->group("Tracing");
    app.add_flag("--trace", options.moves, "Print each entry of a transaction into a block");
    app.add_flag("--trace-chains", options.chains,
                 "Print the events chains before and after the moves of each instant");
    app.add_option("--trace-from", options.from, "Trace from this time on")->type_name("TIME");
    app.add_option("--trace-until", options.until, "Trace up to and including this time")->type_name("TIME");
    app.add_option("--trace-transaction", options.transactions, "Trace only these transactions, such as 3,17")
        ->type_name("NUMBERS")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::Range(Count{1}, largest_count).description(""));
    app.add_option("--trace-block", options.blocks, "Trace only entries into these blocks, such as Pay,7-9")
        ->type_name("BLOCKS")
        ->delimiter(',')
        ->allow_extra_args(false);
    app.add_option("--trace-format", options.format, "With jsonl, each line is a JSON object [text]")
        ->type_name("text|jsonl")
        ->check(CLI::IsMember({"text", "jsonl"}).description(""));
    app.add_option("--trace-file", options.file, "Write the trace to a file instead of standard output")
        ->type_name("FILE");
}

void add_trainer_options(CLI::App& app, TrainerOptions& options, Settings& settings) {
    const CLI::Validator not_negative(
        [](const std::string& text) {
            double number = 0;
            const bool fits = CLI::detail::lexical_cast(text, number) && std::isfinite(number) && number >= 0;
            return fits ? std::string() : text + " is not a number of 0 or more";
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

void add_page_options(CLI::App& app, PageOptions& options) {
    app.option_defaults()->group("Pictures");
    app.add_option("--plot", options.plots, "Chart an expression over time, with --format html; may be repeated")
        ->type_name("EXPR")
        ->allow_extra_args(false);
    const auto check_ending = [](const std::string& file) -> std::string {
        return file.ends_with(".svg") || file.ends_with(".dot") ? "" : "the file's name must end in .svg or .dot";
    };
    app.add_option("--diagram", options.diagram, "Only write the diagram, to a .svg or .dot file; do not run")
        ->type_name("FILE")
        ->check(check_ending);
}

// ---- Varying a run, and studies

constexpr const char* study_group = "Studies";
// With these the number of tasks in a round fits a Count, and a typing mistake cannot ask for a million threads.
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

// "5%" or "0.05". A text that is not a number gives -1.
double read_share(const std::string& text) {
    const bool is_percent = text.ends_with('%');
    const std::optional<double> number = read_number(text.substr(0, text.size() - (is_percent ? 1 : 0)));
    return number ? *number / (is_percent ? 100 : 1) : -1;
}

void add_variations(CLI::App& app, StudyOptions& study, Settings& settings) {
    app.option_defaults()->group("Varying a run");
    add_repeated_option(app, "--set", study.overrides, "Override an EQU, an INITIAL, a capacity or an argument")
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
    app.add_option("--max-replications", study.most_replications,
                   "Most replications for --precision or a search [10000]")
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

// App::count() searches all the options that there are, which was a tenth of the work of running a small model.
bool is_given(const CLI::App& app, const std::string& flag) {
    return std::ranges::any_of(app.parse_order(), [&](const CLI::Option* given) { return given->check_name(flag); });
}

void check_study_combination(const CLI::App& app, const Options& options) {
    const StudyOptions& study = options.study;
    const auto require = [&](const char* flag, bool condition, const char* remedy) {
        if (is_given(app, flag) && !condition) {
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
            "it limits --precision, or a search that has no --replications");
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

void add_study_options(CLI::App& app, Options& options) {
    add_variations(app, options.study, options.settings);
    app.option_defaults()->group(study_group);
    add_replication(app, options.study);
    add_comparison(app, options.study);
    add_conduct(app, options.study);
}

// After parsing: checks the options against each other, and fills in what follows from them.
void complete_study_options(const CLI::App& app, Options& options) {
    if (!is_given(app, "--rng") && (options.study.is_study() || is_given(app, "--replay"))) {
        options.settings.random.generator = Generator::xoshiro;
    }
    check_study_combination(app, options);
    note_arguments(app, options);
    options.study.maximises = is_given(app, "--maximize");
    options.study.origins = {.overrides = "--set",
                             .measures = "--measure",
                             .sweeps = "--sweep",
                             .objective = options.study.maximises ? "--maximize" : "--minimize",
                             .constraints = "--subject-to"};
    if (options.study.is_study() && !options.settings.speed) {
        options.settings.speed = 0;  // nobody watches a replication, so a PACE must not make it wait
    }
    if (options.settings.until) {
        options.start_count = open_ended;
    }
}

// ---- Mistakes that CLI11 would misread, or refuse without a hint

// CLI11 would read 010 as octal, and 0x10 as hexadecimal.
std::string as_decimal(const std::string& text) {
    Count number = 0;
    const char* const end = text.data() + text.size();
    const auto read = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, number);
    if (read.ptr != end || read.ec == std::errc::invalid_argument) {
        throw CLI::ValidationError(text + " is not a whole number in plain digits");
    }
    return read.ec == std::errc{} ? std::to_string(number) : text;
}

std::string check_file_name(std::string& name) {
    return name.starts_with("--") ? "a file must follow, not " + name : "";
}

// CLI11 would read -output as -o utput.
void check_spelling(const std::string& argument, const std::vector<std::string>& long_names) {
    const std::size_t dashes = argument.find_first_not_of('-');
    if (dashes != 1 && dashes != 2) {
        return;
    }
    const std::string typed = argument.substr(0, argument.find('='));
    const std::string name = to_upper(typed.substr(dashes));
    const bool is_known = std::ranges::count(long_names, name) > 0;
    const auto meant = dashes == 1 ? (is_known ? std::optional(name) : std::nullopt)
                       : is_known  ? std::nullopt
                                   : closest_word(name, {long_names.begin(), long_names.end()});
    if (meant) {
        throw CLI::ValidationError(typed,
                                   "there is no such option; did you mean --" + boost::to_lower_copy(*meant) + "?");
    }
}

// Call it once all options are added, and before parsing. It, or the parsing, throws CLI::ParseError.
void catch_typing_mistakes(CLI::App& app, std::span<const char* const> arguments) {
    std::vector<std::string> long_names;
    for (CLI::Option* option : app.get_options()) {
        const std::string type = option->get_type_name();
        if (type == "N" || type == "NUMBERS") {
            option->transform(as_decimal);
        } else if (type == "FILE" && option->nonpositional()) {
            option->check(CLI::Validator(check_file_name, ""));
        }
        std::ranges::transform(option->get_lnames(), std::back_inserter(long_names),
                               [](const std::string& name) { return to_upper(name); });
    }
    bool is_value = false;
    for (const std::string argument : arguments) {
        if (argument == "--") {
            break;
        }
        if (!std::exchange(is_value, false) && argument.starts_with('-')) {
            check_spelling(argument, long_names);
            const CLI::Option* option = app.get_option_no_throw(argument);
            is_value = option != nullptr && option->get_expected_min() > 0;
        }
    }
}

// ---- The other options, and all of them together

const CLI::Validator& positive_count() {
    static const CLI::Validator range = CLI::Range(Count{1}, largest_count).description("");
    return range;
}

// CLI::Range would print the lower bound as 0.000000.
std::string check_tolerance(std::string& text) {
    return CLI::Range(1e-9, 0.1)(text).empty() ? "" : text + " is not a number from 1e-9 to 0.1";
}

void add_actions(CLI::App& app, Options& options) {
    app.add_option("model", options.model, "A GPSS World .gps file, or a model in plain text")->type_name("FILE");
    app.add_option("--start", options.start_count, "Replace the count of the model's last START, or add a START")
        ->type_name("N")
        ->check(positive_count());
    app.add_option("-c,--command", options.commands, "Perform a command after those of the file; may be repeated")
        ->type_name("TEXT")
        ->allow_extra_args(false);
    app.add_option("-o,--output", options.output, "Write reports to a file instead of standard output")
        ->type_name("FILE");
    app.add_flag("--check", options.check_only, "Only look for mistakes; do not run");
    app.add_flag("-i,--interactive", options.interactive, "Pause before the first move, and open a console");
    app.add_flag("--print-source", options.print_source, "Print a model, or a .gpr report, as UTF-8 text");
    app.add_option("--explain", options.explain, "Describe a block, command, SNA or library procedure")
        ->type_name("WORD");
}

void add_reading(CLI::App& app, Options& options) {
    app.option_defaults()->group("Reading");
    app.add_option("--encoding", options.encoding, "Encoding of files that declare none, such as CP1251 [UTF-8]")
        ->type_name("NAME");
    app.add_flag("--star-multiplies", options.star_multiplies, "Swap * and #, so that * multiplies");
    app.add_option("--allow-path", options.allowed_paths, "Let the model use any file in this folder; may be repeated")
        ->type_name("DIR")
        ->check([](const std::string& name) {
            std::error_code missing;
            return std::filesystem::is_directory(path_of(name), missing) ? "" : "there is no folder " + name;
        })
        ->allow_extra_args(false);
}

void add_report(CLI::App& app, ReportStyle& style, Settings& settings) {
    app.option_defaults()->group("Report");
    app.add_flag_callback(
        "--six-decimals", [&style, &settings] { settings.decimals = style.decimals = 6; },
        "Print six decimals instead of three");
    const auto add_sections = [&](const std::string& flag, bool shown, const std::string& help) {
        const auto apply = [&style, shown](const std::vector<std::string>& names) {
            for (const std::string& name : names) {
                const Section section = section_names().at(name);
                shown ? static_cast<void>(style.sections.insert(section))
                      : static_cast<void>(style.sections.erase(section));
            }
        };
        app.add_option_function<std::vector<std::string>>(flag, apply, help)
            ->type_name("SECTIONS")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->transform(CLI::IsMember(section_names(), CLI::ignore_case).description(""));
    };
    add_sections("--show", true, "Add sections, such as matrices");
    add_sections("--hide", false, "Leave sections out, such as names,blocks");
}

void add_settings(CLI::App& app, Settings& settings) {
    app.option_defaults()->group("Simulation");
    const auto add_stream = [&](const std::string& flag, EntityNumber& stream, EntityNumber least, const char* help) {
        app.add_option(flag, stream, help)
            ->type_name("N")
            ->check(CLI::Range(least, static_cast<EntityNumber>(RandomStream::modulus - 1)).description(""));
    };
    add_stream("--generate-stream", settings.generate_stream, 1, "Random stream of GENERATE [1]");
    add_stream("--advance-stream", settings.advance_stream, 1, "Random stream of ADVANCE [1]");
    add_stream("--transfer-stream", settings.transfer_stream, 1, "Random stream of TRANSFER [1]");
    add_stream("--tie-stream", settings.tie_stream, 0, "Random stream that orders simultaneous events; 0 for none [1]");
    app.add_option("--tolerance", settings.integration_tolerance, "Error allowed in each step of integration [1e-6]")
        ->type_name("X")
        ->check(CLI::Validator(check_tolerance, ""));
    app.add_flag("--stop-on-stream-error", settings.stream_errors_stop, "Stop the run at an error on a data stream");
    // Both act as they are parsed, so the last one given wins.
    const auto add_setting = [&](const std::string& flag, bool as_world, const char* help) {
        app.add_flag_callback(
               flag, [&settings, as_world] { settings.as_world = as_world; }, help)
            ->trigger_on_parse();
    };
    add_setting("--as-world", true, "Give GPSS World's figures even where they are wrong");
    add_setting("--strict", false, "Give the right figures there; this is the default");
}

// "500M", "1.5G" or "2 GiB". A bare number is refused: 500 could as well mean bytes as megabytes.
std::optional<std::uint64_t> read_size(const std::string& text) {
    constexpr double mebibyte = 1 << 20;
    const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::string unit = to_upper(boost::trim_copy(text.substr(digits)));
    double bytes = as_finite_number(text.substr(0, digits)).value_or(0) * mebibyte;
    for (const std::string letter : {"M", "G", "T"}) {
        if ((unit == letter || unit == letter + "B" || unit == letter + "IB") && bytes >= mebibyte && bytes < 0x1p60) {
            return static_cast<std::uint64_t>(bytes);
        }
        bytes *= 1024;
    }
    return std::nullopt;
}

void add_bounds(CLI::App& app, BoundOptions& bounds) {
    const auto set_seconds = [&bounds](const std::string& text) {
        bounds.seconds = as_finite_number(text);
        if (bounds.seconds <= 0 || bounds.seconds > 1e9) {
            throw CLI::ValidationError("--max-seconds", text + " is not a number above 0 and up to 1e9");
        }
    };
    const auto set_bytes = [&bounds](const std::string& text) {
        bounds.bytes = read_size(text);
        if (!bounds.bytes) {
            throw CLI::ValidationError("--max-memory", text + " is not a size from 1M up, such as 500M or 2G");
        }
    };
    app.add_option_function<std::string>("--max-seconds", set_seconds, "Stop and report after this much real time")
        ->type_name("S");
    app.add_option_function<std::string>("--max-memory", set_bytes, "Stop and report at this much memory, such as 2G")
        ->type_name("SIZE");
}

void add_limits(CLI::App& app, Options& options) {
    Settings& settings = options.settings;
    app.option_defaults()->group("Limits");
    add_bounds(app, options.bounds);
    const auto set_instant = [&settings](Count moves) { settings.max_instant = settings.max_net_instant = moves; };
    app.add_option_function<Count>("--max-instant", set_instant,
                                   "Moves allowed while the clock stands still [100000000]")
        ->type_name("N")
        ->check(positive_count());
    app.add_option("--max-transactions", settings.max_transactions, "Transactions that may exist at once [20000000]")
        ->type_name("N")
        ->check(positive_count());
}

// The first flag of this group that was given, or else an empty string.
std::string flag_given_in(const CLI::App& app, const std::string& group) {
    for (const CLI::Option* option : app.get_options()) {
        if (option->get_group() == group && option->count() > 0) {
            return option->get_name();
        }
    }
    return {};
}

// Each of these takes the place of a plain run, so the files that a run would write would never come.
void refuse_idle_options(const CLI::App& app) {
    std::string mode;
    for (const std::string flag : {"--explain", "--print-source", "--check", "--diagram", "--interactive"}) {
        if (is_given(app, flag) && !mode.empty()) {
            throw CLI::ValidationError(flag, "it does not go with " + mode);
        }
        mode = is_given(app, flag) ? flag : mode;
    }
    for (const std::string flag : {"--raw", "--journal", "--record", "--state", "--trace-file"}) {
        if (is_given(app, flag) && !mode.empty() && mode != "--interactive") {
            throw CLI::ValidationError(flag, mode + " does not run the model");
        }
    }
}

void refuse_clashes(const CLI::App& app, const Options& options) {
    const auto refuse = [](const std::string& flag, bool clashes, const char* reason) {
        if (!flag.empty() && clashes) {
            throw CLI::ValidationError(flag, reason);
        }
    };
    const std::string tracing = flag_given_in(app, "Tracing");
    const std::string console = options.interactive ? "--interactive" : "";
    const char* const for_one_run = "it is for one run, not a study; --replay N runs one replication alone";
    for (const std::string& flag : {tracing, console}) {
        refuse(flag, options.study.is_study(), for_one_run);
    }
    refuse(tracing, options.format != Format::text && options.output.empty() && options.trace.file.empty(),
           "the trace would be mixed with the report; add -o or --trace-file");
    refuse("--plot", !options.page.plots.empty() && options.study.is_study(), for_one_run);
    for (const std::string flag : {"--set", "--sweep", "--measure", "--until"}) {
        refuse(flag, is_given(app, flag) && options.check_only, "--check looks at the model as it is written");
    }
    refuse("--plot", !options.page.plots.empty() && options.format != Format::html, "add --format html");
    refuse("--diagram", !options.page.diagram.empty() && !options.output.empty(),
           "it names its own file; leave out -o");
    for (const std::string flag : {"--raw", "--journal", "--record"}) {
        refuse(flag, is_given(app, flag) && app.get_option(flag)->as<std::string>() == "-", "it needs a file, not -");
    }
    refuse(console, options.format != Format::text, "the console prints text; leave out --format");
    for (const std::string flag : {"--input", "--act", "--record", "--state"}) {
        refuse(flag, is_given(app, flag) && (options.interactive || options.study.is_study()),
               "it is for one plain run, not a study or the console");
    }
    for (const std::string flag : {"--max-seconds", "--max-memory"}) {
        refuse(flag, is_given(app, flag) && options.interactive, "it does not go with the console");
    }
    refuse("--state", options.trainer.state == "-" && options.format != Format::text && options.output.empty(),
           "the state would be mixed with the report; add -o, or name a file");
}

// The ending of a file's name does not choose what is written to it.
void warn_of_endings(const CLI::App& app, const Options& options, std::ostream& err) {
    const auto warn = [&err](const std::string& file, const std::map<std::string, std::string>& advice_by_ending) {
        const auto advice = advice_by_ending.find(to_lower(path_of(file).extension().string()));
        if (advice != advice_by_ending.end()) {
            err << fmt::format("simrun: warning: {} gets plain text; {}\n", printable(file), advice->second);
        }
    };
    const std::string for_html = "for HTML, add --format html";
    const std::string for_diagram = "for a diagram, write --diagram in place of -o";
    const std::string for_json_lines = "for JSON lines, add --trace-format jsonl";
    if (!is_given(app, "--format") && !options.print_source && !options.explain && !options.check_only &&
        !options.interactive) {
        warn(options.output, {{".html", for_html},
                              {".htm", for_html},
                              {".json", "for JSON, add --format json"},
                              {".csv", "for CSV, add --format csv"},
                              {".svg", for_diagram},
                              {".dot", for_diagram}});
    }
    if (!is_given(app, "--trace-format")) {
        warn(options.trace.file, {{".json", for_json_lines}, {".jsonl", for_json_lines}});
    }
}

}  // namespace

void add_options(CLI::App& app, Options& options) {
    app.set_version_flag("--version", "simrun " SIMRUN_VERSION);
    app.footer(
        "Exit codes: 0 done, 1 translation error, 2 wrong usage or unreadable file, 3 run-time error,\n"
        "4 a limit was hit, 130 interrupted.");
    add_actions(app, options);
    add_reading(app, options);
    add_report(app, options.style, options.settings);
    add_format_option(app, options.format);
    add_settings(app, options.settings);
    add_limits(app, options);
    add_trace_options(app, options.trace);
    add_study_options(app, options);
    add_trainer_options(app, options.trainer, options.settings);
    add_page_options(app, options.page);
}

std::variant<Options, ExitCode> parse_options(int argc, const char* const* argv, std::ostream& out, std::ostream& err) {
    Options options;
    CLI::App app("Runs a GPSS model and prints its report.", "simrun");
    app.allow_windows_style_options(false);  // or else /data/model.gps would be an option
    add_options(app, options);
    try {
        catch_typing_mistakes(app, {argv + 1, argv + argc});
        app.parse(argc, argv);
        if (options.model.empty() && !options.explain) {
            throw CLI::RequiredError("A model file");
        }
        for (std::string* file : {&options.output, &options.trace.file}) {
            *file = *file == "-" ? "" : *file;  // standard output
        }
        complete_study_options(app, options);
        refuse_idle_options(app);
        refuse_clashes(app, options);
        warn_of_endings(app, options, err);
    } catch (const CLI::ParseError& error) {
        return app.exit(error, out, err) == 0 && out.flush() ? ExitCode::done : ExitCode::usage;
    }
    return options;
}

}  // namespace simrun::apps
