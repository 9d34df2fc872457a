#include "apps/cli/application.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <new>
#include <span>
#include <system_error>

#include "analysis/checks/checks.hpp"
#include "analysis/study/private_files.hpp"
#include "analysis/study/study_error.hpp"
#include "apps/cli/bounds.hpp"
#include "apps/cli/console_run.hpp"
#include "apps/cli/printer.hpp"
#include "apps/cli/single_run.hpp"
#include "apps/cli/study_run.hpp"
#include "apps/cli/written_files.hpp"
#include "apps/options/advice.hpp"
#include "apps/options/options.hpp"
#include "apps/platform/disk_files.hpp"
#include "apps/platform/dot_program.hpp"
#include "apps/platform/encodings.hpp"
#include "apps/platform/file_io.hpp"
#include "apps/platform/file_system.hpp"
#include "apps/platform/process.hpp"
#include "apps/platform/system_clock.hpp"
#include "apps/platform/terminal.hpp"
#include "output/diagram/diagram.hpp"
#include "output/text/reference.hpp"
#include "output/trace/block_names.hpp"
#include "session/session.hpp"
#include "source/file_text.hpp"
#include "source/path.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

namespace fs = std::filesystem;

ExitCode complain(ExitCode code, std::string_view message) {
    std::cerr << "simrun: " << with_escapes(message, Escapes::text) << '\n';
    return code;
}

ExitCode exit_code_of(Status status) {
    switch (status) {
    case Status::stopped:
        return ExitCode::stopped;
    case Status::limit_reached:
        return ExitCode::limit;
    case Status::interrupted:
        return ExitCode::interrupted;
    default:
        return ExitCode::done;
    }
}

FileGuard guard_of(const Options& options) {
    const auto unless_standard_stream = [](const std::string& name) { return path_of(name == "-" ? "" : name); };
    std::vector<fs::path> folders{path_of(options.model).parent_path()};
    for (const std::string& folder : options.allowed_paths) {
        folders.push_back(path_of(folder));
    }
    return {std::move(folders),
            {{path_of(options.model), "the model"},
             {unless_standard_stream(options.trainer.input), "the operator's input"}},
            {{path_of(options.output), "the report", "-o"},
             {path_of(options.trace.file), "the trace", "--trace-file"},
             {path_of(options.page.diagram), "the diagram", "--diagram"},
             {unless_standard_stream(options.trainer.state), "the state", "--state"},
             {path_of(options.trainer.record), "the record", "--record"},
             {path_of(options.study.journal_file), "the journal", "--journal"},
             {path_of(options.study.raw_file), "the raw values", "--raw"}}};
}

std::string text_of_model(const Options& options) {
    const std::string bytes = read_file(path_of(options.model));
    try {
        return extract_text(bytes, options.encoding, SystemEncodings());
    } catch (const FileLimitError& error) {
        throw FileLimitError(options.model + ": " + error.what());
    } catch (const FileError& error) {
        throw FileError(options.model + ": " + error.what());
    }
}

ExitCode print_entry(const std::string& word, Printer& printer) {
    std::string entry = explain(word);
    if (entry.empty()) {
        const auto closest = closest_explained_word(word);
        return complain(ExitCode::usage, fmt::format("{} is not a block, command, SNA or library procedure{}", word,
                                                     closest ? "; did you mean " + *closest + "?" : ""));
    }
    entry.pop_back();
    printer.print(entry);
    return ExitCode::done;
}

ExitCode print_source(const Options& options, Printer& printer) {
    const std::string text = text_of_model(options);
    std::string valid = as_valid_utf8(text);
    if (valid != text) {
        std::cerr << "simrun: some of this file is not UTF-8; name its encoding, as in --encoding CP1251\n";
    }
    if (valid.ends_with('\n')) {
        valid.pop_back();
    }
    printer.print(valid);
    return ExitCode::done;
}

// The exit code is the one that the run would have ended with.
ExitCode check_written_files(const Program& model, const Files& files, Printer& printer) {
    for (const WrittenFile& file : written_files(model)) {
        const auto refuse = [&](const FileError& error, const std::string& help, ExitCode code) {
            printer.diagnose(make_error(code == ExitCode::stopped ? Code::file_not_allowed : Code::file_not_writable,
                                        file.span, error.what(), help),
                             model.vocabulary.sources);
            return code;
        };
        try {
            const fs::path path = files.locate(model.environment.folder, file.name);
            if (std::error_code missing; !file.open_has_exit || !fs::is_directory(path, missing)) {
                files.check_writable(path);
            }
        } catch (const AccessError& error) {
            return refuse(error, {}, ExitCode::stopped);
        } catch (const FileError& error) {
            if (!file.close_has_exit) {
                return refuse(error, "give OPEN a file that can be written, in a folder that exists", ExitCode::usage);
            }
        }
    }
    return ExitCode::done;
}

std::string diagram_text(const Program& model, const std::string& file) {
    try {
        DotProgram dot;
        return file.ends_with(".dot") ? diagram_as_dot(model) : diagram_as_svg(model, dot);
    } catch (const LayoutError& error) {
        const std::string message = fmt::format("{}; a .dot file can still be written", error.what());
        if (error.is_limit) {
            throw FileLimitError(message);
        }
        throw FileError(message);
    }
}

void write_diagram(const Program& model, const std::string& file) {
    AtomicFile output(path_of(file));
    output.stream() << diagram_text(model, file);
    output.commit();
}

ExitCode run_model(const Language& language, const Options& options, FileGuard& files, Printer& printer) {
    const Program model =
        load(environment_of(options, language, files), model_text_of(options, text_of_model(options)), printer);
    if (has_errors(model.diagnostics)) {
        return has_limit(model.diagnostics) ? ExitCode::limit : ExitCode::translation_error;
    }
    if (options.check_only) {
        for (const Diagnostic& finding : check_model(model, model.diagnostics)) {
            printer.diagnose(finding, model.vocabulary.sources);
        }
        return ExitCode::done;
    }
    if (!options.page.diagram.empty()) {
        write_diagram(model, options.page.diagram);
        return ExitCode::done;
    }
    if (options.interactive) {
        return run_console(model, options, printer);
    }
    const PrivateFiles copies(files, options.study.sweeps.empty() ? "r1" : "s1-r1");
    const Files& written = options.study.is_study() ? static_cast<const Files&>(copies) : files;
    if (const ExitCode code = check_written_files(model, written, printer); code != ExitCode::done) {
        return code;
    }
    if (model.start_implied) {
        std::cerr << "simrun: the model has no START, so START 1 is run; choose another count with --start N\n";
    }
    Settings settings = options.settings;
    settings.interrupt = &stop_request().is_raised;
    stop_at_interrupt();
    if (options.study.is_study()) {
        return run_study(model, options, settings, printer);
    }
    return exit_code_of(run_once(model, options, settings, printer));
}

// A model's source is copied as it is, unless it goes to a screen.
Escapes escapes_for(const Options& options) {
    if (options.print_source) {
        std::error_code missing;
        const fs::path file = path_of(options.output);
        const bool is_shown = file.empty() ? output_is_terminal() : is_device(file) && !fs::is_fifo(file, missing);
        return is_shown ? Escapes::text : Escapes::none;
    }
    return options.format == Format::json ? Escapes::json : Escapes::text;
}

ExitCode act(const Language& language, const Options& options) {
    FileGuard files = guard_of(options);
    std::optional<AtomicFile> file;
    std::ostream& out = options.output.empty() ? std::cout : file.emplace(path_of(options.output)).stream();
    Printer printer(out, path_of(options.model).stem().string(), options.style, escapes_for(options));
    const bool prints = !options.check_only && options.page.diagram.empty();
    if (prints && !file && !output_takes_writes()) {
        return complain(ExitCode::usage, "cannot write the output");
    }
    ExitCode code = ExitCode::usage;
    try {
        code = options.explain        ? print_entry(*options.explain, printer)
               : options.print_source ? print_source(options, printer)
                                      : run_model(language, options, files, printer);
    } catch (const OutputError&) {
        out.setstate(std::ios::badbit);
    }
    // A model that could not be run leaves the last good report in place.
    if (file && (printer.has_printed() || (code == ExitCode::done && prints))) {
        file->commit();
    }
    if (!out.flush()) {
        return complain(ExitCode::usage, "cannot write the output");
    }
    if (code == ExitCode::done && files.has_lost_data()) {
        return complain(ExitCode::usage, "some of what the model wrote has not been saved");
    }
    return code;
}

ExitCode act_within_bounds(const Language& language, const Options& options) {
    const int jobs = options.study.is_study() ? options.study.jobs.value_or(usable_cores()) : 1;
    const Bounds bounds(options.bounds, jobs - 1);
    ExitCode code = ExitCode::limit;
    try {
        code = act(language, options);
    } catch (const StudyInterrupted&) {
        if (!stop_request().is_for_a_limit()) {
            return complain(ExitCode::interrupted, "interrupted");
        }
    } catch (const std::bad_alloc&) {
        return complain(ExitCode::limit, bounds.complaint());
    }
    // Reaching the time limit after the work is done does no harm. A failed allocation may have lost some output.
    const bool was_short_of_memory = stop_request().cause == StopRequest::Cause::memory;
    if (was_short_of_memory || (code == ExitCode::limit && stop_request().is_for_a_limit())) {
        return complain(ExitCode::limit, bounds.complaint());
    }
    return code;
}

ExitCode act_or_complain(const Language& language, const Options& options) {
    try {
        return act_within_bounds(language, options);
    } catch (const StudyError& error) {
        return complain(error.is_limit() ? ExitCode::limit : ExitCode::usage, error.what());
    } catch (const FileLimitError& error) {
        return complain(ExitCode::limit, error.what());
    } catch (const FileError& error) {
        return complain(ExitCode::usage, error.what());
    } catch (const FileClash& error) {
        return complain(ExitCode::usage, error.what());
    } catch (const BadRequest& error) {
        return complain(ExitCode::usage, error.what());
    } catch (const std::system_error& error) {  // as when no thread can be started to keep the time
        return complain(ExitCode::limit, fmt::format("the system refused a request: {}", error.what()));
    }
}

// Such quotes are what the manual shows, since all other shells need them around a $.
void warn_of_single_quotes(std::span<const char* const> arguments) {
    if (std::ranges::any_of(arguments, [](std::string_view word) { return word.starts_with('\''); })) {
        std::cerr << "simrun: warning: an argument begins with a single quote; in cmd, use double quotes\n";
    }
}

int parse_and_act(const Language& language, int argc, const char* const* argv,
                  const std::function<void(Options&)>& adjust) {
    warn_of_single_quotes({argv, argv + argc});
    const SystemClock clock;
    auto parsed = parse_options(argc, argv, std::cout, std::cerr);
    auto* options = std::get_if<Options>(&parsed);
    if (options == nullptr) {
        return static_cast<int>(std::get<ExitCode>(parsed));
    }
    options->settings.wall_clock = &clock;
    if (adjust) {
        adjust(*options);
    }
    return static_cast<int>(act_or_complain(language, *options));
}

}  // namespace

int run_application(const Language& language, int argc, const char* const* argv,
                    const std::function<void(Options&)>& adjust) {
    set_up_standard_streams();
    survive_oversized_files();
    const int code = parse_and_act(language, argc, argv, adjust);
    // It was started by a click, or by a model that was dropped on it. Its window would vanish with the report.
    if (argc <= 2 && has_window_of_its_own()) {
        std::cout << "\nThis is simrun for the command line. To work in a window, open simrun.html.\n"
                     "Press Enter to close this one.\n"
                  << std::flush;
        std::cin.get();
    }
    return code;
}

}  // namespace simrun::apps
