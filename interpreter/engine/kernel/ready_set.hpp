// The positions, in text order, of the transitions or checks that are to be looked at.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "namespaces.hpp"

namespace simrun::engine {

// A tree of bits. A bit of `top_`, or of a level, is set exactly when its word in the level below is not 0.
class ReadySet {
public:
    // It is left empty, with room for positions below `size`.
    void resize(std::size_t size) {
        levels_.clear();
        for (; size > word_bits; size = levels_.back().size()) {
            levels_.emplace_back((size + word_bits - 1) / word_bits);
        }
        top_ = 0;
    }

    [[nodiscard]] bool empty() const { return top_ == 0; }

    void add(std::size_t position) {
        for (Level& level : levels_) {
            level[position / word_bits] |= bit(position);
            position /= word_bits;
        }
        top_ |= bit(position);
    }

    // It must not be empty.
    std::size_t take_first() {
        std::size_t first = std::countr_zero(top_);
        for (std::size_t level = levels_.size(); level > 0; --level) {
            first = first * word_bits + std::countr_zero(levels_[level - 1][first]);
        }
        remove(first);
        return first;
    }

    void clear() {
        while (!empty()) {
            take_first();
        }
    }

private:
    using Level = std::vector<std::uint64_t>;
    static constexpr std::size_t word_bits = 64;

    static std::uint64_t bit(std::size_t position) { return std::uint64_t{1} << position % word_bits; }

    void remove(std::size_t position) {
        for (Level& level : levels_) {
            if ((level[position / word_bits] &= ~bit(position)) != 0) {
                return;
            }
            position /= word_bits;
        }
        top_ &= ~bit(position);
    }

    std::uint64_t top_ = 0;
    std::vector<Level> levels_;  // the leaves first
};

}  // namespace simrun::engine
