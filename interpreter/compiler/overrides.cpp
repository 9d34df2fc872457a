#include "compiler/overrides.hpp"

#include <algorithm>
#include <cstddef>

namespace simrun::compiler {

bool covers(std::string_view pattern, std::string_view key) {
    while (!key.empty()) {
        const bool is_index = key.front() == '[';
        const std::string_view part = key.substr(0, is_index ? std::min(key.find(']'), key.size()) + 1 : key.find('['));
        if (pattern.starts_with(part)) {
            pattern.remove_prefix(part.size());
        } else if (!is_index || pattern.starts_with('[')) {
            return false;
        }
        key.remove_prefix(part.size());
    }
    return pattern.empty();
}

std::string without_indices(std::string_view key) {
    std::string plain;
    for (std::size_t open = key.find('['); open != std::string_view::npos; open = key.find('[')) {
        plain += key.substr(0, open);
        key.remove_prefix(key.find(']') + 1);
    }
    return plain.append(key);
}

std::optional<double> override_for(const Overrides& overrides, const std::string& key) {
    if (const auto exact = overrides.find(key); exact != overrides.end()) {
        return exact->second;
    }
    std::optional<double> found;
    if (key.find('[') != std::string::npos) {
        std::ptrdiff_t most_indices = 0;
        for (const auto& [pattern, value] : overrides) {
            if (const auto indices = std::ranges::count(pattern, '[');
                indices >= most_indices && covers(pattern, key)) {
                most_indices = indices;
                found = value;
            }
        }
    }
    return found;
}

}  // namespace simrun::compiler
