#include "compiler/components/arrays.hpp"

#include <fmt/format.h>

namespace simrun::compiler {

void Arrays::add_range(const std::string& array, Count first, Count last, Span span) {
    ranges_.emplace(array, Range{first, last, span});
}

// CELL[2][3] makes CELL[2] a member too, but PART[2].HEAT only uses PART[2].
void Arrays::add_label(const std::string& name, bool is_matrix) {
    if (is_matrix) {
        matrices_.insert(name);
    }
    for (std::size_t end = name.find(']', name.rfind('.') + 1); end != std::string::npos;
         end = name.find(']', end + 1)) {
        members_.insert(name.substr(0, end + 1));
    }
}

std::optional<Diagnostic> Arrays::check(const std::string& name, Span span) const {
    for (std::size_t open = name.find('['); open != std::string::npos; open = name.find('[', open + 1)) {
        const std::string array = name.substr(0, open);
        const std::string member = name.substr(0, name.find(']', open) + 1);
        if (members_.contains(member)) {
            continue;
        }
        if (matrices_.contains(array)) {
            return make_error(Code::array_error, span, fmt::format("{} is a matrix, and not an array", array),
                              "a cell has a row and a column, as in Grid[2,3]");
        }
        if (const auto found = ranges_.find(array); found != ranges_.end()) {
            const auto& [first, last, defined] = found->second;
            return make_error(Code::array_error, span, fmt::format("there is no {}", member),
                              "change the index, or the range of the array",
                              {{defined, fmt::format("the range of {} is {}..{}", array, first, last)}});
        }
    }
    return std::nullopt;
}

}  // namespace simrun::compiler
