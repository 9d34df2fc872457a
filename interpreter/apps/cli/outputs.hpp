// Writes a run's reports and messages in the format that was chosen.
#pragma once

#include <exception>
#include <iosfwd>
#include <string>

#include "apps/cli/options.hpp"
#include "output/data/records.hpp"
#include "output/html/page.hpp"
#include "session/session.hpp"
#include "session/session.hpp"
#include "source/printable.hpp"

namespace simrun::apps {

// Thrown when the stream for reports takes no more.
struct OutputError : std::exception {};

// As text: reports go to a stream, and messages to standard error.
class Printer final : public Output {
public:
    Printer(std::ostream& out, std::string model_name, ReportStyle style, Escapes escapes);

    void print(std::string_view line) override;
    void report(const Result& result) override;
    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override;
    [[nodiscard]] const std::set<Section>& sections() const override { return style_.sections; }

    [[nodiscard]] bool has_printed() const { return has_printed_; }

private:
    void check_written();

    std::ostream& out_;
    std::string model_name_;
    ReportStyle style_;
    Escapes escapes_;
    int reports_ = 0;
    bool has_printed_ = false;
};

// Prints a text that is whole lines.
void print_lines(Output& output, std::string_view lines);

// Text passes straight through. JSON and CSV are written when the run has ended.
class FormatOutput final : public Output {
public:
    // `plain` gets all that is to be printed, and the messages.
    FormatOutput(Format format, Output& plain, std::string model, const Settings& settings, Time warmup);

    void print(std::string_view line) override;
    void report(const Result& result) override;
    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override;
    [[nodiscard]] const std::set<Section>& sections() const override { return record_.sections; }

    void finish(Outcome outcome);

private:
    [[nodiscard]] bool is_deferred() const { return format_ == Format::json || format_ == Format::csv; }

    Format format_;
    Output& plain_;
    RunRecord record_;
};

// Gathers a run's output, and prints it as a page when the run has ended.
class PageOutput final : public Output {
public:
    // `plain` gets the messages at once, and the page at the end. Throws BadRequest if a plot has a mistake.
    PageOutput(const Translation& translation, const PageOptions& options, const ReportStyle& style, Output& plain);

    void print(std::string_view line) override { page_.add_line(line); }
    void report(const Result& result) override { page_.add_report(result); }
    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override;
    [[nodiscard]] const std::set<Section>& sections() const override { return plain_.sections(); }

    void watch(Session& session) { session.observe(page_.recorder()); }
    // The session must still exist.
    void finish(Outcome outcome);

private:
    Output& plain_;
    Page page_;
};

// As DOT or as SVG, by the ending of the file's name. Throws BadRequest, FileError or FileLimitError.
void write_diagram(const Translation& translation, const std::string& file);

}  // namespace simrun::apps
