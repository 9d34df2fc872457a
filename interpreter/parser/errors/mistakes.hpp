// The mistakes that can be made anywhere, and the wording that all explanations share. An explanation gives the cause
// in plain words, and the likely fix. `text` starts where the grammar stopped and may run on to the end of the file.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "parser/reading.hpp"
#include "source/diagnostic.hpp"

namespace simrun::parser::syntax {

inline constexpr std::string_view decimal_point_help = "write a decimal fraction with a point, as in 0.5";
inline constexpr std::string_view plus_comment_help = "inside a procedure, a comment goes between /* and */";

struct Replacement {
    std::string_view written;
    std::string_view meant;
};

std::optional<std::string_view> replacement_for(std::string_view written, std::span<const Replacement> table);

// A piece of the model, made fit for a message: valid UTF-8 and not too long.
std::string shown(std::string_view part);

// The name, digits or single character that a caret should cover, and what a message calls it.
std::string_view culprit(std::string_view text);
std::string describe(std::string_view text);

// Whether `text` starts with a word processor's dash, minus, multiplication or comparison sign.
bool is_typeset_operator(std::string_view text);

// An expression with the operators of a word processor or of another language put right.
std::string with_plain_operators(const Reading& reading, std::string_view text);

bool at_decimal_comma(const Reading& reading, std::string_view text);

// A character that is wrong wherever it stands.
std::optional<Diagnostic> explain_character(const Reading& reading, std::string_view text);

// Something that was meant as an operator, straight after a value.
std::optional<Diagnostic> explain_false_operator(const Reading& reading, std::string_view text);

Diagnostic explain_wrong_multiplication(const Reading& reading, std::string_view text);
Diagnostic explain_undecodable(const Reading& reading, std::string_view text);
Diagnostic explain_unclosed_string(const Reading& reading, std::string_view text);
Diagnostic explain_unclosed_comment(const Reading& reading, std::string_view text);

}  // namespace simrun::parser::syntax
