// Turns a text into statements. The parser has no list of verbs of its own: the caller gives it one.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parser/ast.hpp"
#include "parser/stretch.hpp"
#include "source/diagnostic.hpp"

namespace simrun::parser {

// What follows a verb.
struct VerbShape {
    std::vector<std::string> operator_words = {};  // the words that may stand between the verb and operand A
    bool operator_required = false;
    bool bare_expression = false;  // one operand that needs no parentheses and may hold spaces, as after EQU
    bool points_follow = false;    // lines of x,y pairs follow, as many as operand B says
    bool extension = false;        // GPSS World lacks it, so a model may use it as a name
    bool takes_lists = false;      // an operand may be (Left,Right)
    bool takes_defaults = false;   // an operand may be Time=2
};

// All that the parser needs to know about the language.
struct SyntaxRules {
    std::map<std::string, VerbShape, std::less<>> verbs;
    bool star_multiplies = false;  // * and # trade places
};

// The parser recurses once per parenthesis, sign or nested PLUS statement. Stop long before the stack runs out.
inline constexpr int max_nesting_depth = 200;

// Reports every error that it can: after one, it resumes at the next statement.
std::vector<ast::Item> parse(std::string_view text, FileId file, const SyntaxRules& rules, Diagnostics& diagnostics);

// How parse() takes each part of the text, in order. Only spaces lie between the stretches, or what was left unread
// after too many errors.
std::vector<Stretch> find_stretches(std::string_view text, FileId file, const SyntaxRules& rules);

// For a text that is one expression, such as Q$Line + 1. Returns nothing if it has reported an error.
std::optional<ast::Expression> parse_expression(std::string_view text, FileId file, const SyntaxRules& rules,
                                                Diagnostics& diagnostics);

}  // namespace simrun::parser
