#include "stdlib-blocks/blocks/common.hpp"

#include <algorithm>
#include <array>

namespace simrun::stdlib {
namespace {

constexpr auto logical_operators = std::to_array<LogicalOperator>({
    {"U", "F", true},
    {"NU", "F", false},
    {"I", "FI", true},
    {"NI", "FI", false},
    {"FV", "FV", true},
    {"FNV", "FV", false},
    {"SE", "SE", true},
    {"SNE", "SE", false},
    {"SF", "SF", true},
    {"SNF", "SF", false},
    {"SV", "SV", true},
    {"SNV", "SV", false},
    {"LS", "LS", true},
    {"LR", "LS", false},
});

}  // namespace

Comparison::Comparison(std::string_view word)
    : accepted_(word == "NE"   ? less | greater
                : word == "L"  ? less
                : word == "LE" ? less | equal
                : word == "G"  ? greater
                : word == "GE" ? greater | equal
                               : equal) {}

const LogicalOperator* find_logical_operator(std::string_view word) {
    const auto found = std::find_if(logical_operators.begin(), logical_operators.end(),
                                    [word](const LogicalOperator& each) { return each.word == word; });
    return found == logical_operators.end() ? nullptr : &*found;
}

std::vector<std::string> comparison_words(std::initializer_list<std::string> others) {
    std::vector<std::string> words{"E", "NE", "L", "LE", "G", "GE"};
    words.insert(words.end(), others);
    return words;
}

std::vector<std::string> logical_words(std::vector<std::string> others) {
    for (const LogicalOperator& each : logical_operators) {
        others.emplace_back(each.word);
    }
    return others;
}

Quota::Quota(Operands& operands, char letter)
    : limit_(operands.says(letter, "ALL") ? IntegerOperand() : operands.whole(letter, {"the limit", 0})) {}

void store_time_left(Transaction& transaction, EntityNumber parameter, std::optional<Time> time_left) {
    if (parameter != 0 && time_left) {
        transaction.parameters()[parameter] = Value::real(*time_left);
    }
}

}  // namespace simrun::stdlib
