#include "cli/printer.hpp"

#include <fmt/chrono.h>

#include <ctime>
#include <iostream>
#include <utility>

#include "source/colour.hpp"
#include "system/terminal.hpp"

namespace simrun {

Printer::Printer(std::ostream& out, std::string model_name, ReportStyle style)
    : out_(out), model_name_(std::move(model_name)), style_(std::move(style)) {}

void Printer::print(std::string_view line) {
    out_ << line << '\n';
    check_written();
}

void Printer::report(const Result& result) {
    const std::string date = fmt::format("{:%A, %B %d, %Y %H:%M:%S}", fmt::localtime(std::time(nullptr)));
    write_text_report(out_, result, {model_name_, ++reports_, date}, style_);
    out_.flush();
    check_written();
}

void Printer::diagnose(const Diagnostic& diagnostic, const SourceMap& sources) {
    out_.flush();
    std::cerr << (messages_may_have_colour() ? render_in_colour(diagnostic, sources) : render(diagnostic, sources));
}

// There is no point in running on with nowhere to put the results.
void Printer::check_written() {
    has_printed_ = true;
    if (!out_) {
        throw OutputError();
    }
}

}  // namespace simrun
