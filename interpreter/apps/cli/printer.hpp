// A session's output as text: reports go to a stream, and messages to standard error.
#pragma once

#include <exception>
#include <iosfwd>
#include <string>

#include "output/text/text_report.hpp"
#include "session/session.hpp"
#include "source/printable.hpp"

namespace simrun::apps {

// Thrown when the stream for reports takes no more.
struct OutputError : std::exception {};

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

}  // namespace simrun::apps
