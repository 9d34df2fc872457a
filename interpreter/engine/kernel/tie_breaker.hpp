// Puts transactions that are due at the same time in GPSS World's random order.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/kernel/random_stream.hpp"
#include "engine/kernel/transaction.hpp"

namespace simrun::engine {

// The rule: draw an index into those that are left, take that one out, and keep the rest in order.
class TieBreaker {
public:
    void shuffle(std::vector<Transaction*>& tied, RandomStream& stream);

private:
    void shuffle_many(std::vector<Transaction*>& tied, RandomStream& stream);

    // Kept between ties so as not to allocate.
    std::vector<Transaction*> original_;
    std::vector<std::uint32_t> left_in_range_;
};

}  // namespace simrun::engine
