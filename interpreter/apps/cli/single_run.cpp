#include "apps/cli/single_run.hpp"

#include <iostream>
#include <memory>
#include <utility>

#include "apps/cli/attachments.hpp"
#include "apps/cli/bounds.hpp"
#include "apps/cli/printer.hpp"
#include "apps/cli/progress.hpp"
#include "apps/cli/retaken_output.hpp"
#include "apps/cli/trainer_files.hpp"
#include "apps/cli/undoable_files.hpp"
#include "apps/platform/disk_files.hpp"
#include "apps/platform/dot_program.hpp"
#include "apps/platform/file_system.hpp"
#include "apps/platform/terminal.hpp"
#include "output/data/records.hpp"
#include "output/html/page.hpp"
#include "output/trace/block_names.hpp"
#include "source/path.hpp"

namespace simrun::apps {
namespace {

std::string_view limit_ending() {
    switch (stop_request().cause) {
    case StopRequest::Cause::time:
        return "The run hit the limit of --max-seconds.";
    case StopRequest::Cause::memory:
        return "The run hit the limit of --max-memory, or of the system's memory.";
    default:
        return "The run hit a limit.";
    }
}

// What a page says at its top, if the run is not complete.
std::string_view page_ending(Status status) {
    switch (status) {
    case Status::limit_reached:
        return limit_ending();
    case Status::interrupted:
        return "The run was interrupted.";
    case Status::stopped:
        return "The run stopped at an error.";
    default:
        return "";
    }
}

// Text goes to the printer at once. A page, JSON and CSV are gathered, and printed when the run has ended.
class RunOutput final : public Output {
public:
    RunOutput(Format format, Output& printer, Page* page, RunRecord record, RunProgress& progress)
        : format_(format), printer_(printer), page_(page), record_(std::move(record)), progress_(progress) {
        // Otherwise a user could think that GPSS World would print the same report.
        if (const RandomChoice& random = record_.settings.random; !is_data() && random != RandomChoice{}) {
            print(fmt::format("Generator {}, seed {}, replication {}.", name_of(random.generator), random.seed,
                              random.replication));
        }
        for (const Section lengthy : {Section::current_chain, Section::future_chain, Section::matrices}) {
            short_sections_.erase(lengthy);
        }
    }

    void print(std::string_view line) override {
        progress_.erase();
        if (page_ != nullptr) {
            page_->add_line(line);
        } else if (is_data()) {
            record_.printed.emplace_back(line);
        } else {
            printer_.print(line);
        }
    }

    void report(const Result& result) override {
        progress_.erase();
        if (page_ != nullptr) {
            page_->add_report(result);
        } else if (is_data()) {
            record_.reports.push_back(result);
        } else {
            printer_.report(result);
        }
        if (sections() != record_.sections) {
            std::cerr << "simrun: to save memory, the report leaves out the events chains and the matrices\n";
        }
    }

    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override {
        progress_.erase();
        printer_.diagnose(diagnostic, sources);
        if (page_ != nullptr) {
            page_->add_message(diagnostic, sources);
        }
    }

    // Once memory has run out, a row for each transaction or cell could make the whole report fail.
    [[nodiscard]] const std::set<Section>& sections() const override {
        return stop_request().cause == StopRequest::Cause::memory ? short_sections_ : record_.sections;
    }

    // The session must still exist.
    void finish(Status status) {
        record_.status = status;
        if (page_ != nullptr) {
            DotProgram dot;
            printer_.print(page_->html(page_ending(status), dot));
        } else if (is_data()) {
            print_lines(printer_, format_ == Format::json ? json_of(record_) : csv_of(record_));
        }
    }

private:
    [[nodiscard]] bool is_data() const { return format_ == Format::json || format_ == Format::csv; }

    Format format_;
    Output& printer_;
    Page* page_;
    RunRecord record_;
    RunProgress& progress_;
    std::set<Section> short_sections_ = record_.sections;
};

// A trace and an operator's panel write their own output, which would mix with the progress line.
bool may_show_progress(const Options& options) {
    const TrainerOptions& panel = options.trainer;
    const bool shows_trace =
        options.trace.is_wanted() && (options.trace.file.empty() || is_stream(path_of(options.trace.file)));
    const bool shows_panel =
        panel.input == "-" || panel.state == "-" || is_stream(path_of(panel.state)) || is_stream(path_of(panel.record));
    return messages_go_to_screen() && !shows_trace && !shows_panel;
}

// Null unless a page is asked for.
std::unique_ptr<Page> make_page(const Program& model, const Options& options, Output& printer) {
    if (options.format != Format::html) {
        return nullptr;
    }
    auto page = std::make_unique<Page>(model, options.style);
    for (const std::string& text : options.page.plots) {
        if (!page->add_plot("--plot", text, printer)) {
            throw BadRequest("the expression of --plot has an error, so nothing was run");
        }
    }
    return page;
}

// What lasts from one attempt to the next, when an instructor goes back.
class SingleRun {
public:
    SingleRun(const Program& model, const Options& options, Settings settings, Output& printer)
        : model_(model),
          options_(options),
          settings_(std::move(settings)),
          printer_(printer, is_live() && !options.output.empty() && !is_stream(path_of(options.output))),
          files_(*model.environment.files),
          trace_(model, options),
          panel_(options.trainer.any() ? std::make_unique<TrainerFiles>(options.trainer, model, settings_) : nullptr),
          variation_(model, options.study, settings_) {}

    Status perform() {
        for (;;) {
            try {
                return attempt();
            } catch (const GoingBack&) {
                printer_.discard();
                trace_.discard();
                for (const std::filesystem::path& copy : files_.undo()) {
                    warn_of_copy(copy);
                }
            } catch (const FileClash&) {
                // A name that the model computes may turn out to be that of a file which the panel has begun.
                if (panel_) {
                    panel_->roll_back();
                }
                throw;
            }
        }
    }

private:
    void warn_of_copy(const std::filesystem::path& copy) {
        const std::string message = fmt::format(
            "going back has restored a file that someone had edited; it is kept as {}", copy.filename().string());
        printer_.diagnose(make_warning(Code::data_file_edited, std::nullopt, message), model_.vocabulary.sources);
    }

    [[nodiscard]] bool is_live() const { return options_.trainer.input == "-"; }

    Status attempt() {
        const std::unique_ptr<Page> page = make_page(model_, options_, printer_);
        RunProgress progress;
        RunOutput output(options_.format, printer_, page.get(),
                         {options_.model, settings_, variation_.warmup(), printer_.sections()}, progress);

        Session session(model_, settings_, output, is_live() ? &files_ : nullptr);
        session.observe(progress);
        if (panel_) {
            session.attach(*panel_);
            printer_.skip_while([&] { return panel_->is_silent(session.run()); });
        }
        variation_.watch(session);
        trace_.watch(session);
        if (page) {
            session.observe(page->recorder());
        }

        Status status = session.advance_while([&, shows_progress = may_show_progress(options_)](Status /*last*/) {
            if (shows_progress) {
                progress.draw(session.run());
            }
            return true;
        });
        printer_.finish();
        session.close();
        files_.keep();
        progress.erase();
        if (status == Status::interrupted && stop_request().is_for_a_limit()) {
            status = Status::limit_reached;
        }

        if (panel_) {
            panel_->finish(session.run());
        }
        trace_.finish();
        variation_.finish(session);
        output.finish(status);
        return status;
    }

    const Program& model_;
    const Options& options_;
    Settings settings_;
    RetakenOutput printer_;
    UndoableFiles files_;
    TraceRun trace_;
    std::unique_ptr<TrainerFiles> panel_;
    RunVariation variation_;
};

}  // namespace

Status run_once(const Program& model, const Options& options, Settings settings, Output& printer) {
    return SingleRun(model, options, std::move(settings), printer).perform();
}

}  // namespace simrun::apps
