// How GPSS World samples a FUNCTION whose argument is a random number: by Walker's alias method, and not by looking
// the number up among the points. The order in which cells are paired decides the digits.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/kernel/random_stream.hpp"

namespace simrun::stdlib {

class AliasTable {
public:
    // The probability of each cell.
    explicit AliasTable(const std::vector<double>& masses);

    // Both draws always happen, in this order.
    std::uint32_t sample(RandomStream& stream) const {
        const double u = stream.uniform();
        const std::uint32_t index = stream.below(static_cast<std::uint32_t>(cells_.size()));
        const Cell& cell = cells_[index];
        bool stays = u < cell.cutoff;
        if (cell.is_rare) [[unlikely]] {
            stays = stream.choose(stays, stream.refined(u) < cell.cutoff);
        }
        return stays ? index : cell.alias;
    }

private:
    struct Cell {
        double cutoff;
        std::uint32_t alias;
        bool is_rare;
    };

    std::vector<Cell> cells_;
};

}  // namespace simrun::stdlib
