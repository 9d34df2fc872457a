// Where in a statement a cursor stands, and what the statement expects there.
#pragma once

#include <cstddef>
#include <optional>

#include "compiler/context.hpp"
#include "compiler/editing/text.hpp"

namespace simrun::compiler::editing {

struct Spot {
    Span word;                         // that the cursor touches; empty if there is none
    const Stretch* stretch = nullptr;  // null on an empty line
    std::size_t index = 0;             // of the word, or of the lexeme after the cursor
    bool in_literal = false;           // in a comment, a string or a number

    // The rest is set only after a verb, or in a procedure.
    const Verb* verb = nullptr;
    bool at_operator_word = false;
    std::size_t operand = 0;
    bool in_brackets = false;
    bool in_subscript = false;

    // The innermost call that is still open.
    struct Call {
        std::size_t name;  // an index
        std::size_t argument;
    };
    std::optional<Call> call = {};
};

Spot spot_at(const Text& text, Cursor cursor);

Expectation expectation_at(const Text& text, const Spot& spot);

}  // namespace simrun::compiler::editing
