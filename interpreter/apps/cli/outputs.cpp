#include "apps/cli/outputs.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <ctime>
#include <iostream>
#include <utility>

#include "apps/cli/bounds.hpp"
#include "apps/platform/dot_program.hpp"
#include "apps/platform/file_io.hpp"
#include "apps/platform/terminal.hpp"
#include "output/data/records.hpp"
#include "output/diagram/diagram.hpp"
#include "output/diagram/graphviz.hpp"
#include "output/trace/block_names.hpp"
#include "source/diagnostic.hpp"

namespace simrun::apps {
namespace {

// ---- Text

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
    const std::string date = fmt::format("{:%A, %B %d, %Y %H:%M:%S}", fmt::localtime(std::time(nullptr)));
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

// ---- JSON and CSV

namespace {

std::string_view word_for_outcome(Outcome outcome) {
    switch (outcome) {
    case Outcome::done:
        return "done";
    case Outcome::limit_reached:
        return "limit";
    case Outcome::interrupted:
        return "interrupted";
    default:
        return "stopped";
    }
}

}  // namespace

void print_lines(Output& output, std::string_view lines) {
    output.print(lines.substr(0, lines.size() - 1));
}

FormatOutput::FormatOutput(Format format, Output& plain, std::string model, const Settings& settings, Time warmup)
    : format_(format), plain_(plain), record_{std::move(model), settings, warmup, plain.sections()} {
    // A report in GPSS World's layout would otherwise pass for one that GPSS World could print.
    if (const RandomChoice& random = settings.random; !is_deferred() && random != RandomChoice{}) {
        plain.print(fmt::format("Generator {}, seed {}, replication {}.", name_of(random.generator), random.seed,
                                random.replication));
    }
}

void FormatOutput::print(std::string_view line) {
    if (is_deferred()) {
        record_.printed.emplace_back(line);
    } else {
        plain_.print(line);
    }
}

void FormatOutput::report(const Result& result) {
    if (is_deferred()) {
        record_.reports.push_back(result);
    } else {
        plain_.report(result);
    }
}

void FormatOutput::diagnose(const Diagnostic& diagnostic, const SourceMap& sources) {
    plain_.diagnose(diagnostic, sources);
}

void FormatOutput::finish(Outcome outcome) {
    record_.outcome = word_for_outcome(outcome);
    if (is_deferred()) {
        print_lines(plain_, format_ == Format::json ? json_of(record_) : csv_of(record_));
    }
}

// ---- The page and the diagram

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
        DotProgram dot;
        return file.ends_with(".dot") ? diagram_as_dot(translation) : diagram_as_svg(translation, dot);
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
    : plain_(plain), page_(translation, style) {
    for (const std::string& text : options.plots) {
        if (!page_.add_plot("--plot", text, plain)) {
            throw BadRequest("the expression of --plot has a mistake, so nothing was run");
        }
    }
}

void PageOutput::diagnose(const Diagnostic& diagnostic, const SourceMap& sources) {
    plain_.diagnose(diagnostic, sources);
    page_.add_message(diagnostic, sources);
}

void PageOutput::finish(Outcome outcome) {
    DotProgram dot;
    plain_.print(page_.html(page_ending(outcome), dot));
}

void write_diagram(const Translation& translation, const std::string& file) {
    AtomicFile output(file);
    output.stream() << diagram_text(translation, file);
    output.commit();
}

}  // namespace simrun::apps
