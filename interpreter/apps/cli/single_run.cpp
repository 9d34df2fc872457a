#include "apps/cli/single_run.hpp"

#include <iostream>
#include <optional>

#include "apps/cli/attachments.hpp"
#include "apps/cli/outputs.hpp"
#include "apps/cli/progress.hpp"
#include "apps/platform/disk_files.hpp"
#include "apps/platform/file_system.hpp"
#include "apps/platform/terminal.hpp"

namespace simrun::apps {
namespace {

// Once memory has run out, a row for each transaction or cell would cost the whole report.
class FrugalOutput final : public Output {
public:
    explicit FrugalOutput(Output& output) : output_(output), short_sections_(output.sections()) {
        for (const Section lengthy : {Section::current_chain, Section::future_chain, Section::matrices}) {
            short_sections_.erase(lengthy);
        }
    }

    void print(std::string_view line) override { output_.print(line); }
    void report(const Result& result) override {
        output_.report(result);
        if (sections() != output_.sections()) {
            std::cerr << "simrun: to save memory, the report leaves out the events chains and the matrices\n";
        }
    }
    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override {
        output_.diagnose(diagnostic, sources);
    }
    [[nodiscard]] const std::set<Section>& sections() const override {
        return stop_request().cause == StopRequest::Cause::memory ? short_sections_ : output_.sections();
    }

private:
    Output& output_;
    std::set<Section> short_sections_;
};

// A trace and an operator's panel write on their own, where they would run into the line.
bool may_show_progress(const Options& options) {
    const TrainerOptions& panel = options.trainer;
    const bool shows_trace = options.trace.is_wanted() && (options.trace.file.empty() || is_stream(options.trace.file));
    const bool shows_panel =
        panel.input == "-" || panel.state == "-" || is_stream(panel.state) || is_stream(panel.record);
    return messages_go_to_screen() && !shows_trace && !shows_panel;
}

// A name that the model computes may turn out to be that of a file which the operator's panel has begun.
Outcome perform_at(std::optional<TrainerFiles>& panel, Session& session) {
    try {
        return session.perform_all();
    } catch (const FileClash&) {
        if (panel) {
            panel->roll_back();
        }
        throw;
    }
}

}  // namespace

Outcome run_once(const Translation& translation, const Options& options, Settings settings, Output& plain) {
    const Model& model = translation.model;
    std::optional<PageOutput> page;
    if (options.format == Format::html) {
        page.emplace(translation, options.page, options.style, plain);
    }
    TraceRun trace(model, options);
    std::optional<TrainerFiles> panel;
    if (options.trainer.any()) {
        panel.emplace(options.trainer, model, settings);
    }
    RunVariation variation(model, options.study, settings);
    FormatOutput output(options.format, page ? *page : plain, options.model, settings, variation.warmup());

    FrugalOutput frugal(output);
    RunProgress progress(frugal);
    Session session(model, settings, progress);
    if (may_show_progress(options)) {
        session.observe(progress);
    }
    if (panel) {
        session.attach(*panel);
    }
    variation.watch(session);
    trace.watch(session);
    if (page) {
        page->watch(session);
    }
    Outcome outcome = perform_at(panel, session);
    session.close();
    progress.erase();
    if (outcome == Outcome::interrupted && stop_request().is_for_a_limit()) {
        outcome = Outcome::limit_reached;
    }

    if (panel) {
        panel->finish(session.run());
    }
    trace.finish();
    variation.finish(session);
    output.finish(outcome);
    if (page) {
        page->finish(outcome);
    }
    return outcome;
}

}  // namespace simrun::apps
