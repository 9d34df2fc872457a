#include "cli/single_run.hpp"

#include <optional>

#include "cli/format_output.hpp"
#include "cli/page_output.hpp"
#include "cli/study_variation.hpp"
#include "cli/trace_run.hpp"
#include "cli/trainer_desk.hpp"

namespace simrun {

Outcome run_once(const Translation& translation, const Options& options, Settings settings, Output& plain) {
    const Model& model = translation.model;
    std::optional<PageOutput> page;
    if (options.format == Format::html) {
        page.emplace(translation, options.page, options.style, plain);
    }
    TraceRun trace(model, options);
    RunVariation variation(model, options.study, settings);
    FormatOutput output(options.format, page ? *page : plain, options.model, settings, variation.warmup());
    std::optional<TrainerDesk> desk;

    Session session(model, settings, output);
    if (options.trainer.any()) {
        session.attach(desk.emplace(options.trainer, model, settings,
                                    std::vector{options.model, options.output, options.trace.file}));
    }
    variation.watch(session);
    trace.watch(session);
    if (page) {
        page->watch(session);
    }
    const Outcome outcome = session.perform_all();

    trace.finish();
    session.warn_of_unsaved_files();
    variation.finish(session);
    output.finish(outcome);
    if (page) {
        page->finish(outcome);
    }
    return outcome;
}

}  // namespace simrun
