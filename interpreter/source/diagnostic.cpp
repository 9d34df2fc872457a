#include "source/diagnostic.hpp"

#include <fmt/color.h>

#include <algorithm>

#include "source/printable.hpp"
#include "source/source_map.hpp"

namespace simrun::source {
namespace {

constexpr std::size_t least_margin = 5;

std::string_view severity_word(Severity severity) {
    if (severity == Severity::note) {
        return "note";
    }
    return severity == Severity::warning ? "warning" : "error";
}

fmt::text_style style_of(Severity severity) {
    if (severity == Severity::note) {
        return fmt::emphasis::bold | fmt::fg(fmt::terminal_color::cyan);
    }
    return fmt::emphasis::bold |
           fmt::fg(severity == Severity::warning ? fmt::terminal_color::magenta : fmt::terminal_color::red);
}

class Renderer {
public:
    Renderer(const SourceMap& sources, bool in_colour) : sources_(sources), in_colour_(in_colour) {}

    std::string text_of(const Diagnostic& diagnostic) && {
        add_message(diagnostic.span, diagnostic.severity, diagnostic.message);
        if (!diagnostic.help.empty()) {
            add_remark("help", diagnostic.help);
        }
        for (const Note& note : diagnostic.notes) {
            if (note.span) {
                add_message(note.span, Severity::note, note.message);
            } else {
                add_remark("note", note.message);
            }
        }
        if (diagnostic.span) {
            add_includers(diagnostic.span->file);
        }
        return std::move(text_);
    }

private:
    [[nodiscard]] std::string styled(fmt::text_style style, std::string_view text) const {
        return in_colour_ ? fmt::format(style, "{}", text) : std::string(text);
    }

    void add_message(std::optional<Span> span, Severity severity, std::string_view message) {
        text_ += fmt::format("{}: {}: {}\n", styled(fmt::emphasis::bold, span ? place(*span) : "simrun"),
                             styled(style_of(severity), severity_word(severity)), printable(message));
        if (span) {
            add_excerpt(*span, severity);
        }
    }

    void add_remark(std::string_view kind, std::string_view remark) {
        text_ +=
            fmt::format("{:{}} = {}: {}\n", "", margin_, styled(style_of(Severity::note), kind), printable(remark));
    }

    void add_includers(FileId file) {
        bool shows_index = false;  // as the name of an instance does
        while (const SourceMap::Instance* instance = sources_.instance(file)) {
            const std::size_t line = sources_.position(instance->statement).line;
            if (instance->copy.empty()) {
                add_remark("note", fmt::format("in instance {}, line {}", instance->name, line));
                shows_index = true;
            } else if (!shows_index) {
                add_remark("note", fmt::format("in the copy of line {} for {}", line, instance->copy));
            }
            file = instance->statement.file;
        }
        while (const std::optional<Span> include = sources_.included_from(file)) {
            add_message(include, Severity::note, sources_.name(file) + " is included from here");
            file = include->file;
        }
    }

    [[nodiscard]] std::string place(Span span) const {
        const Position position = sources_.position(span);
        return fmt::format("{}:{}:{}", printable(sources_.name(span.file)), position.line, position.column);
    }

    void add_excerpt(Span span, Severity severity) {
        const Span line = sources_.first_line(span);
        const Excerpt excerpt = make_excerpt(sources_.text(line), span.begin - line.begin, sources_.text(span).size());
        const std::string number = std::to_string(sources_.position(span).line);
        margin_ = std::max(least_margin, number.size());
        text_ += fmt::format("{:>{}} |{}{}\n", number, margin_, excerpt.line.empty() ? "" : " ", excerpt.line);
        text_ += fmt::format("{:{}} | {}\n", "", margin_, styled(style_of(severity), excerpt.underline));
    }

    const SourceMap& sources_;
    bool in_colour_;
    std::string text_;
    std::size_t margin_ = least_margin;
};

}  // namespace

std::string render(const Diagnostic& diagnostic, const SourceMap& sources) {
    return Renderer(sources, false).text_of(diagnostic);
}

std::string render_in_colour(const Diagnostic& diagnostic, const SourceMap& sources) {
    return Renderer(sources, true).text_of(diagnostic);
}

}  // namespace simrun::source
