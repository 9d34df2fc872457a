// --format html and --diagram.
#pragma once

#include <string>

#include "apps/cli/page_options.hpp"
#include "output/html/page.hpp"
#include "session/session.hpp"

namespace simrun::apps {

// Gathers a run's output, and prints it as a page when the run has ended.
class PageOutput final : public Output {
public:
    // `plain` gets the messages at once, and the page at the end. Throws BadRequest if a plot has a mistake.
    PageOutput(const Translation& translation, const PageOptions& options, const ReportStyle& style, Output& plain);

    void print(std::string_view line) override { page_.add_line(line); }
    void report(const Result& result) override { page_.add_report(result); }
    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override;
    [[nodiscard]] const std::set<Section>& sections() const override { return plain_.sections(); }

    void watch(Session& session) { session.observe(recorder_); }
    // The session must still exist.
    void finish(Outcome outcome);

private:
    void add_plot(const Model& model, const std::string& text);

    Output& plain_;
    Vocabulary vocabulary_;  // the model's, with the plots' texts
    Page page_;
    Recorder recorder_;
};

// As DOT or as SVG, by the ending of the file's name. Throws BadRequest, FileError or FileLimitError.
void write_diagram(const Translation& translation, const std::string& file);

}  // namespace simrun::apps
