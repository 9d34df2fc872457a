// What an editor asks about a model: its colours, completions, the operands being typed, and what a word means.
// All of it works on a text that has errors. Positions are bytes, as in every Span.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/translator.hpp"
#include "source/span.hpp"

namespace simrun::compiler::editing {

enum class Role { comment, label, block, command, keyword, sna, procedure, name, number, string, points, sign };

struct Token {
    Role role = Role::sign;
    Span span;
};

// In order. Only spaces lie between them, unless the parser gave up after too many errors.
std::vector<Token> tokens_of(const Environment& environment, std::string_view text);

// Each makes a comment of the line that it starts. The first does so in a procedure too, if a space follows it.
inline constexpr std::string_view comment_signs = "*;";

// A position in one of the texts that a model was translated from.
struct Cursor {
    FileId file = 0;
    std::uint32_t offset = 0;
};

struct Completion {
    std::string text;
    Role role = Role::name;
    std::string what = {};  // for a name of the model: "storage", "procedure" and the like
};

struct Completions {
    Span word;  // what a choice replaces
    std::vector<Completion> choices;
};

// All that fits at the cursor, whatever letters have been typed there.
Completions complete(const Program& model, Cursor cursor);

// The statement or the call whose operands are being typed.
struct Form {
    std::string word;
    Role role = Role::block;  // Role::name for a procedure of the model
    bool is_call = false;
    std::vector<std::string> operator_words = {};
    std::vector<std::string> operands = {};  // as in a Signature
    bool at_operator_word = false;
    std::optional<std::size_t> active = {};  // nothing at the operator word, or after the last operand
};

std::optional<Form> form_at(const Program& model, Cursor cursor);

struct Meaning {
    Span span;
    Role role = Role::name;  // Role::name for all that the model defines, and Role::string for an included file
    std::string word;        // in upper case; of an SNA, only its class
    std::string what = {};   // as in a Completion
    std::optional<Span> definition = {};
    bool is_first_use = false;  // it needs no definition, so its first use stands in for one
};

// Nothing, unless the cursor touches a word of the language or a name that the model has.
std::optional<Meaning> meaning_at(const Program& model, Cursor cursor);

}  // namespace simrun::compiler::editing
