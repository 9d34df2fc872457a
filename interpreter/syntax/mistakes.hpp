// Explains why the grammar stopped inside a statement: the cause in plain words, and the likely fix.
// `text` starts where it stopped and may run on to the end of the file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "source/diagnostic.hpp"
#include "syntax/reading.hpp"

namespace simrun::syntax {

// A piece of the model, made fit for a message: valid UTF-8 and not too long.
std::string shown(std::string_view part);

// Whether `text` starts with a word processor's dash, minus, multiplication or comparison sign.
bool is_typeset_operator(std::string_view text);

// Characters.
Diagnostic explain_undecodable(const Reading& reading, std::string_view text);
Diagnostic explain_unclosed_string(const Reading& reading, std::string_view text);
Diagnostic explain_unclosed_comment(const Reading& reading, std::string_view text);

// Expressions. `expected` is the name of the rule that did not match.
Diagnostic explain_expected(const Reading& reading, std::string_view expected, std::string_view text);
Diagnostic explain_unclosed_bracket(const Reading& reading, std::string_view opening, std::string_view text);
Diagnostic explain_deep_nesting(const Reading& reading, std::string_view text);

// Blocks and commands.
Diagnostic explain_missing_operator(const Reading& reading, std::string_view text);
Diagnostic explain_leftover(const Reading& reading, Span last_operand);
Diagnostic explain_after_point(const Reading& reading, std::string_view text);

// Nothing, if operand B is a type letter and the number of pairs that were read.
std::optional<Diagnostic> check_point_count(const Reading& reading, const ast::Statement& function);

// PLUS.
Diagnostic explain_plus_statement(const Reading& reading, std::string_view text);
Diagnostic explain_semicolon_after_heading(const Reading& reading, std::string_view text);

}  // namespace simrun::syntax
