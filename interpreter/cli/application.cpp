#include "cli/application.hpp"

#include <atomic>
#include <csignal>
#include <filesystem>
#include <iostream>
#include <new>

#include "checks/checks.hpp"
#include "cli/console_run.hpp"
#include "cli/explain.hpp"
#include "cli/options.hpp"
#include "cli/page_output.hpp"
#include "cli/printer.hpp"
#include "cli/single_run.hpp"
#include "cli/study_run.hpp"
#include "compile/translator.hpp"
#include "session/session.hpp"
#include "source/disk_files.hpp"
#include "source/file_io.hpp"
#include "study/study_error.hpp"
#include "trace/places.hpp"

namespace simrun {
namespace {

namespace fs = std::filesystem;

// A signal handler can reach nothing but a static.
std::atomic<bool>& interrupt_flag() {
    static std::atomic<bool> flag = false;
    return flag;
}

// A second Ctrl-C ends the program at once.
void catch_interrupt() {
    std::signal(SIGINT, [](int /*signal*/) {
        interrupt_flag() = true;
        std::signal(SIGINT, SIG_DFL);
    });
}

ExitCode complain(ExitCode code, std::string_view message) {
    std::cerr << "simrun: " << message << '\n';
    return code;
}

ExitCode exit_code_of(Outcome outcome) {
    switch (outcome) {
    case Outcome::stopped:
        return ExitCode::stopped;
    case Outcome::limit_reached:
        return ExitCode::limit;
    case Outcome::interrupted:
        return ExitCode::interrupted;
    default:
        return ExitCode::done;
    }
}

ExitCode exit_code_of(const Diagnostics& errors) {
    const auto is_limit = [](const Diagnostic& each) { return each.severity == Severity::limit; };
    return std::any_of(errors.begin(), errors.end(), is_limit) ? ExitCode::limit : ExitCode::translation_error;
}

std::string text_of_model(const Options& options) {
    const std::string bytes = read_file(options.model);
    try {
        return extract_text(bytes, options.encoding);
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
        return complain(ExitCode::usage, fmt::format("{} is no block, command, SNA or library procedure{}", word,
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

ExitCode run_model(const Language& language, const Options& options, Printer& printer, Cluster* cluster) {
    const fs::path folder = fs::path(options.model).parent_path();
    std::vector<fs::path> allowed{folder};
    allowed.insert(allowed.end(), options.allowed_paths.begin(), options.allowed_paths.end());
    DiskFiles files(allowed);

    const Translation translation =
        translate({&language, &files, folder, options.encoding, options.star_multiplies},
                  {options.model, text_of_model(options), options.commands, options.start_count, !options.interactive});
    for (const Diagnostic& diagnostic : translation.diagnostics) {
        printer.diagnose(diagnostic, translation.model.vocabulary.sources);
    }
    if (has_errors(translation.diagnostics)) {
        return exit_code_of(translation.diagnostics);
    }
    if (options.check_only) {
        for (const Diagnostic& finding : check_model(translation)) {
            printer.diagnose(finding, translation.model.vocabulary.sources);
        }
        return ExitCode::done;
    }
    if (!options.page.diagram.empty()) {
        write_diagram(translation, options.page.diagram);
        return ExitCode::done;
    }
    if (options.interactive) {
        return run_console(translation.model, options, printer);
    }
    if (translation.start_implied) {
        std::cerr << "simrun: the model has no START, so START 1 is run; choose another count with --start N\n";
    }
    Settings settings = options.settings;
    settings.interrupt = &interrupt_flag();
    catch_interrupt();
    if (options.study.is_study()) {
        return run_study(translation.model, options, settings, printer, cluster);
    }
    return exit_code_of(run_once(translation, options, settings, printer));
}

ExitCode act(const Language& language, const Options& options, Cluster* cluster) {
    std::error_code missing;
    if (fs::equivalent(options.model, options.output, missing)) {
        return complain(ExitCode::usage, "the output would replace the model; give -o another file");
    }
    std::optional<AtomicFile> file;
    std::ostream& out = options.output.empty() ? std::cout : file.emplace(options.output).stream();
    Printer printer(out, std::cerr, fs::path(options.model).stem().string(), options.style);
    ExitCode code = ExitCode::usage;
    try {
        code = options.explain        ? print_entry(*options.explain, printer)
               : options.print_source ? print_source(options, printer)
                                      : run_model(language, options, printer, cluster);
    } catch (const OutputError&) {
        out.setstate(std::ios::badbit);
    }
    // A model that could not be run leaves the last good report in place.
    if (file &&
        (printer.has_printed() || (code == ExitCode::done && !options.check_only && options.page.diagram.empty()))) {
        file->commit();
    }
    return out.flush() ? code : complain(ExitCode::usage, "cannot write the output");
}

}  // namespace

int run_application(const Language& language, int argc, const char* const* argv, Cluster* cluster) {
    std::ios::sync_with_stdio(false);
    const auto parsed = parse_options(argc, argv);
    if (const auto* code = std::get_if<ExitCode>(&parsed)) {
        return static_cast<int>(*code);
    }
    try {
        return static_cast<int>(act(language, std::get<Options>(parsed), cluster));
    } catch (const StudyError& error) {
        return static_cast<int>(complain(error.is_limit() ? ExitCode::limit : ExitCode::usage, error.what()));
    } catch (const StudyInterrupted&) {
        return static_cast<int>(complain(ExitCode::interrupted, "interrupted"));
    } catch (const FileLimitError& error) {
        return static_cast<int>(complain(ExitCode::limit, error.what()));
    } catch (const FileError& error) {
        return static_cast<int>(complain(ExitCode::usage, error.what()));
    } catch (const BadRequest& error) {
        return static_cast<int>(complain(ExitCode::usage, error.what()));
    } catch (const std::bad_alloc&) {
        return static_cast<int>(complain(ExitCode::limit, "the machine has run out of memory"));
    }
}

}  // namespace simrun
