#include "engine/graph/expression.hpp"

#include "engine/run.hpp"

namespace simrun::engine {

double number_in_string(const Value& value, Run& run) {
    const double number = value.number();
    if (value.spells_number() || run.frozen) {
        return number;
    }
    // A column of thousands of such numbers gets one warning, and its title another.
    const std::string text = value.text();
    const bool has_digits = text.find_first_of("0123456789") != std::string::npos;
    if (run.misreading_blocks.emplace(run.active != nullptr ? run.active->next_block : no_block, has_digits).second) {
        run.host.warn(fmt::format("the text \"{:.40}\" is used as a number, and counts as {}", text, number),
                      has_digits ? "write a number with a point and no blanks, as in 1000.5; Word takes one column "
                                   "from a line"
                                 : "skip a title or an empty line with one more READ; to compare texts, use "
                                   "StringCompare");
    }
    return number;
}

}  // namespace simrun::engine
