#include "apps/cli/options.hpp"

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <filesystem>
#include <iostream>
#include <map>

#include "apps/cli/option_slips.hpp"
#include "engine/graph/reference.hpp"
#include "engine/kernel/random_stream.hpp"
#include "source/excerpt.hpp"
#include "source/number.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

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
        ->check(CLI::Validator(CLI::ExistingDirectory).description(""))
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
        if (app.count(flag) > 0 && !mode.empty()) {
            throw CLI::ValidationError(flag, "it does not go with " + mode);
        }
        mode = app.count(flag) > 0 ? flag : mode;
    }
    for (const std::string flag : {"--raw", "--journal", "--record", "--state", "--trace-file"}) {
        if (app.count(flag) > 0 && !mode.empty() && mode != "--interactive") {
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
        refuse(flag, app.count(flag) > 0 && options.check_only, "--check looks at the model as it is written");
    }
    refuse("--plot", !options.page.plots.empty() && options.format != Format::html, "add --format html");
    refuse("--diagram", !options.page.diagram.empty() && !options.output.empty(),
           "it names its own file; leave out -o");
    for (const std::string flag : {"--raw", "--journal", "--record"}) {
        refuse(flag, app.count(flag) > 0 && app.get_option(flag)->as<std::string>() == "-", "it needs a file, not -");
    }
    refuse(console, options.format != Format::text, "the console prints text; leave out --format");
    for (const std::string flag : {"--input", "--act", "--record", "--state"}) {
        refuse(flag, app.count(flag) > 0 && (options.interactive || options.study.is_study()),
               "it is for one plain run, not a study or the console");
    }
    for (const std::string flag : {"--max-seconds", "--max-memory"}) {
        refuse(flag, app.count(flag) > 0 && options.interactive, "it does not go with the console");
    }
    refuse("--state", options.trainer.state == "-" && options.format != Format::text && options.output.empty(),
           "the state would be mixed with the report; add -o, or name a file");
}

// The ending of a file's name does not choose what is written to it.
void warn_of_endings(const CLI::App& app, const Options& options) {
    const auto warn = [](const std::string& file, const std::map<std::string, std::string>& advice_by_ending) {
        const auto advice = advice_by_ending.find(to_lower(std::filesystem::path(file).extension().string()));
        if (advice != advice_by_ending.end()) {
            std::cerr << fmt::format("simrun: warning: {} gets plain text; {}\n", printable(file), advice->second);
        }
    };
    const std::string for_html = "for HTML, add --format html";
    const std::string for_diagram = "for a diagram, write --diagram in place of -o";
    const std::string for_json_lines = "for JSON lines, add --trace-format jsonl";
    if (app.count("--format") == 0 && !options.print_source && !options.explain && !options.check_only &&
        !options.interactive) {
        warn(options.output, {{".html", for_html},
                              {".htm", for_html},
                              {".json", "for JSON, add --format json"},
                              {".csv", "for CSV, add --format csv"},
                              {".svg", for_diagram},
                              {".dot", for_diagram}});
    }
    if (app.count("--trace-format") == 0) {
        warn(options.trace.file, {{".json", for_json_lines}, {".jsonl", for_json_lines}});
    }
}

}  // namespace

std::variant<Options, ExitCode> parse_options(int argc, const char* const* argv) {
    Options options;
    CLI::App app("Runs a GPSS model and prints its report.", "simrun");
    app.set_version_flag("--version", "simrun " SIMRUN_VERSION);
    app.footer(
        "Exit codes: 0 done, 1 translation error, 2 wrong usage or unreadable file, 3 run-time stop,\n"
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
    try {
        guard_against_slips(app, {argv + 1, argv + argc});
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
        warn_of_endings(app, options);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 && std::cout.flush() ? ExitCode::done : ExitCode::usage;
    }
    return options;
}

}  // namespace simrun::apps
