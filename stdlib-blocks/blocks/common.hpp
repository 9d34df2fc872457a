// What several families of blocks have in common.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/operands.hpp"

namespace simrun::stdlib {

inline constexpr IntegerOperand::Range priority_range{"the priority", -largest_integer};
inline constexpr IntegerOperand::Range units_range{"the number of units", 0};

// One of E, NE, L, LE, G and GE. Any other word, or none, means E.
class Comparison {
public:
    explicit Comparison(std::string_view word);

    bool operator()(double left, double right) const {
        return (accepted_ & less << (static_cast<int>(left >= right) + static_cast<int>(left > right))) != 0;
    }

    // The same question, with its sides swapped.
    [[nodiscard]] Comparison mirrored() const {
        Comparison swapped = *this;
        if (((accepted_ & less) != 0) != ((accepted_ & greater) != 0)) {
            swapped.accepted_ ^= less | greater;
        }
        return swapped;
    }

private:
    enum Outcome : unsigned { less = 1, equal = 2, greater = 4 };

    unsigned accepted_;
};

// A state of an entity, as GATE, COUNT and SELECT ask for it: an SNA that is to be 1, or 0.
struct LogicalOperator {
    std::string_view word;
    std::string_view sna_class;
    bool wanted;
};

// Null if the word is none.
const LogicalOperator* find_logical_operator(std::string_view word);

// Lists of operator words, with any others added.
std::vector<std::string> comparison_words(std::initializer_list<std::string> others = {});
std::vector<std::string> logical_words(std::vector<std::string> others);

// How many transactions a block may act on: a number, or ALL.
class Quota {
public:
    Quota(Operands& operands, char letter);

    struct Tally {
        std::optional<Count> limit;
        Count done = 0;

        [[nodiscard]] bool is_below_limit() const { return !limit || done < *limit; }
        // If so, the block's exit is taken.
        [[nodiscard]] bool fell_short() const { return done == 0 || (limit && done < *limit); }
    };
    Tally begin(Run& run) const { return {limit_.is_given() ? std::optional(limit_(run)) : std::nullopt}; }

private:
    IntegerOperand limit_;
};

// 0 if none is named.
inline EntityNumber parameter_if_any(Run& run, const Specifier& parameter) {
    return parameter.is_given() ? parameter(run) : 0;
}

// Stores the time that a transaction had left in an ADVANCE, if it was in one and the parameter is not 0.
void store_time_left(Transaction& transaction, EntityNumber parameter, std::optional<Time> time_left);

}  // namespace simrun::stdlib
