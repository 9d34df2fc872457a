#include "stdlib-blocks/commands/alias_table.hpp"

#include <deque>

namespace simrun::stdlib {

// A weight that starts at exactly 1 is light, but one that falls to exactly 1 stays heavy.
AliasTable::AliasTable(const std::vector<double>& masses) {
    std::vector<double> weights;
    std::deque<std::uint32_t> light;
    std::deque<std::uint32_t> heavy;
    for (std::uint32_t index = 0; index < masses.size(); ++index) {
        weights.push_back(static_cast<double>(masses.size()) * masses[index]);
        cells_.push_back({1, index, weights.back() < 0.5 && RandomStream::is_rare(weights.back())});
        (weights.back() <= 1 ? light : heavy).push_back(index);
    }
    while (!light.empty() && !heavy.empty()) {
        const std::uint32_t taker = light.front();
        const std::uint32_t giver = heavy.front();
        light.pop_front();
        cells_[taker].cutoff = weights[taker];
        cells_[taker].alias = giver;
        weights[giver] -= 1 - weights[taker];
        if (weights[giver] < 1) {
            heavy.pop_front();
            light.push_front(giver);
        }
    }
}

}  // namespace simrun::stdlib
