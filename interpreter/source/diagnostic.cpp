#include "source/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "source/excerpt.hpp"
#include "source/source_map.hpp"

namespace simrun {
namespace {

constexpr std::size_t least_margin = 5;

std::string_view severity_word(Severity severity) {
    if (severity == Severity::note) {
        return "note";
    }
    return severity == Severity::warning ? "warning" : "error";
}

class Renderer {
public:
    explicit Renderer(const SourceMap& sources) : sources_(sources) {}

    void add_message(std::optional<Span> span, Severity severity, std::string_view message) {
        text_ +=
            fmt::format("{}: {}: {}\n", span ? place(*span) : "simrun", severity_word(severity), printable(message));
        if (span) {
            add_excerpt(*span);
        }
    }

    void add_remark(std::string_view kind, std::string_view remark) {
        text_ += fmt::format("{:{}} = {}: {}\n", "", margin_, kind, printable(remark));
    }

    void add_includers(FileId file) {
        while (const SourceMap::Instance* instance = sources_.instance(file)) {
            const std::size_t line = sources_.position(instance->statement).line;
            add_remark("note", fmt::format("in instance {}, line {}", instance->name, line));
            file = instance->statement.file;
        }
        while (const std::optional<Span> include = sources_.included_from(file)) {
            add_message(include, Severity::note, sources_.name(file) + " is included from here");
            file = include->file;
        }
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    [[nodiscard]] std::string place(Span span) const {
        const Position position = sources_.position(span);
        return fmt::format("{}:{}:{}", printable(sources_.name(span.file)), position.line, position.column);
    }

    void add_excerpt(Span span) {
        const Span line = sources_.first_line(span);
        const Excerpt excerpt = make_excerpt(sources_.text(line), span.begin - line.begin, sources_.text(span).size());
        const std::string number = std::to_string(sources_.position(span).line);
        margin_ = std::max(least_margin, number.size());
        text_ += fmt::format("{:>{}} |{}{}\n", number, margin_, excerpt.line.empty() ? "" : " ", excerpt.line);
        text_ += fmt::format("{:{}} | {}\n", "", margin_, excerpt.underline);
    }

    const SourceMap& sources_;
    std::string text_;
    std::size_t margin_ = least_margin;
};

}  // namespace

std::string render(const Diagnostic& diagnostic, const SourceMap& sources) {
    Renderer renderer(sources);
    renderer.add_message(diagnostic.span, diagnostic.severity, diagnostic.message);
    if (!diagnostic.help.empty()) {
        renderer.add_remark("help", diagnostic.help);
    }
    for (const Note& note : diagnostic.notes) {
        if (note.span) {
            renderer.add_message(note.span, Severity::note, note.message);
        } else {
            renderer.add_remark("note", note.message);
        }
    }
    if (diagnostic.span) {
        renderer.add_includers(diagnostic.span->file);
    }
    return renderer.text();
}

}  // namespace simrun
