#include "apps/cli/page_output.hpp"

#include <utility>

#include "analysis/checks/checks.hpp"
#include "apps/cli/bounds.hpp"
#include "output/diagram/diagram.hpp"
#include "output/diagram/graphviz.hpp"
#include "output/trace/block_names.hpp"
#include "source/file_io.hpp"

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

std::string_view page_ending(Outcome outcome) {
    switch (outcome) {
    case Outcome::done:
        return "";
    case Outcome::limit_reached:
        return limit_ending();
    case Outcome::interrupted:
        return "The run was interrupted.";
    default:
        return "The run stopped at an error.";
    }
}

std::string diagram_text(const Translation& translation, const std::string& file) {
    try {
        return file.ends_with(".dot") ? diagram_as_dot(translation) : diagram_as_svg(translation);
    } catch (const LayoutError& error) {
        const std::string message = fmt::format("{}; a .dot file can still be written", error.what());
        if (error.is_limit) {
            throw FileLimitError(message);
        }
        throw FileError(message);
    }
}

}  // namespace

PageOutput::PageOutput(const Translation& translation, const PageOptions& options, const ReportStyle& style,
                       Output& plain)
    : plain_(plain), vocabulary_(translation.model.vocabulary), page_(translation, style) {
    for (const std::string& text : options.plots) {
        add_plot(translation.model, text);
    }
    for (const Diagnostics& diagnostics : {translation.diagnostics, check_model(translation)}) {
        for (const Diagnostic& diagnostic : diagnostics) {
            // A note on what --check leaves out is no fault of the model.
            if (diagnostic.severity != Severity::note) {
                page_.add_message(diagnostic, vocabulary_.sources);
            }
        }
    }
}

void PageOutput::add_plot(const Model& model, const std::string& text) {
    Diagnostics diagnostics;
    Operand expression = translate_probe(model, vocabulary_, "--plot", text, diagnostics);
    for (const Diagnostic& diagnostic : diagnostics) {
        plain_.diagnose(diagnostic, vocabulary_.sources);
    }
    if (!expression.is_given()) {
        throw BadRequest("the expression of --plot has a mistake, so nothing was run");
    }
    recorder_.add_plot(text, std::move(expression));
}

void PageOutput::diagnose(const Diagnostic& diagnostic, const SourceMap& sources) {
    plain_.diagnose(diagnostic, sources);
    page_.add_message(diagnostic, sources);
}

void PageOutput::finish(Outcome outcome) {
    plain_.print(page_.html(recorder_, page_ending(outcome)));
}

void write_diagram(const Translation& translation, const std::string& file) {
    AtomicFile output(file);
    output.stream() << diagram_text(translation, file);
    output.commit();
}

}  // namespace simrun::apps
