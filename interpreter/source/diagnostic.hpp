// A message about a model, as data. Lines and columns are worked out only when it is rendered.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "source/code.hpp"
#include "source/span.hpp"

namespace simrun::source {

class SourceMap;

enum class Severity {
    note,
    warning,
    error,
    limit,  // an error caused by one of simrun's limits, not by a mistake in the model
};

struct Note {
    std::optional<Span> span;
    std::string message;
};

// A change to the text that an editor may make with one click. An empty span inserts, and an empty replacement removes.
struct Fix {
    Span span;
    std::string replacement;
};

struct Diagnostic {
    Code code;
    Severity severity;
    std::optional<Span> span;
    std::string message;
    std::string help = {};  // a likely fix
    std::vector<Note> notes = {};
    std::optional<Fix> fix = {};  // only where there is no doubt about what was meant
};

using Diagnostics = std::vector<Diagnostic>;

inline Diagnostic make_error(Code code, std::optional<Span> span, std::string message, std::string help = {},
                             std::vector<Note> notes = {}) {
    const Severity severity = is_limit(code) ? Severity::limit : Severity::error;
    return {code, severity, span, std::move(message), std::move(help), std::move(notes)};
}

inline Diagnostic make_warning(Code code, std::optional<Span> span, std::string message, std::string help = {},
                               std::vector<Note> notes = {}) {
    return {code, Severity::warning, span, std::move(message), std::move(help), std::move(notes)};
}

inline Diagnostic make_note(Code code, std::optional<Span> span, std::string message, std::string help = {}) {
    return {code, Severity::note, span, std::move(message), std::move(help)};
}

inline Diagnostic with_fix(Diagnostic diagnostic, std::optional<Fix> fix) {
    diagnostic.fix = std::move(fix);
    return diagnostic;
}

// The text for the user: position, message, the source line, a caret, the likely fix and the notes.
std::string render(const Diagnostic& diagnostic, const SourceMap& sources);
// The same for a terminal that shows colour, with escape sequences around the position, the severity and the caret.
std::string render_in_colour(const Diagnostic& diagnostic, const SourceMap& sources);

}  // namespace simrun::source
