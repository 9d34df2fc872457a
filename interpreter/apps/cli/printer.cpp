#include "apps/cli/printer.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <ctime>
#include <iostream>
#include <utility>

#include "apps/platform/terminal.hpp"
#include "source/diagnostic.hpp"

namespace simrun::apps {
namespace {

// Passes text on a line at a time, so that a report of any size needs no copy and no character is cut in two.
class EscapingBuffer final : public std::streambuf {
public:
    EscapingBuffer(std::ostream& out, Escapes escapes) : out_(out), escapes_(escapes) {}

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        line_.append(bytes, count);
        if (line_.ends_with('\n')) {
            sync();
        }
        return count;
    }

    int_type overflow(int_type byte) override {
        const char character = traits_type::to_char_type(byte);
        xsputn(&character, 1);
        return byte;
    }

    int sync() override {
        out_ << with_escapes(line_, escapes_);
        line_.clear();
        return 0;
    }

    std::ostream& out_;
    Escapes escapes_;
    std::string line_;
};

}  // namespace

Printer::Printer(std::ostream& out, std::string model_name, ReportStyle style, Escapes escapes)
    : out_(out), model_name_(std::move(model_name)), style_(std::move(style)), escapes_(escapes) {}

void Printer::print(std::string_view line) {
    out_ << with_escapes(line, escapes_) << '\n';
    check_written();
}

void Printer::report(const Result& result) {
    const std::time_t now = std::time(nullptr);
    const std::string date = fmt::format("{:%A, %B %d, %Y %H:%M:%S}", *std::localtime(&now));
    EscapingBuffer buffer(out_, escapes_);
    std::ostream escaping(&buffer);
    escaping.exceptions(std::ios::badbit);
    write_text_report(escaping, result, {model_name_, ++reports_, date}, style_);
    escaping.flush();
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

void print_lines(Output& output, std::string_view lines) {
    output.print(lines.substr(0, lines.size() - 1));
}

}  // namespace simrun::apps
