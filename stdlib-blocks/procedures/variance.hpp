// What the two analyses of an experiment share: its runs, its effects and the test of an effect against the error.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/entities/stored.hpp"

namespace simrun::stdlib {

// A main effect or an interaction. Bit 0 stands for factor A, bit 1 for B, and so on.
using FactorSet = unsigned;

// "AB"
std::string letters_of(FactorSet factors);
// Main effects first, then in the order of the alphabet.
bool is_simpler(FactorSet a, FactorSet b);

using Levels = std::array<Count, Cells::max_dimensions>;  // by factor, from 1

struct Observation {
    Levels levels{};
    double yield = 0;
};

struct Design {
    // Each is the result of a whole run, and the analysis makes hundreds of passes over them.
    static constexpr std::size_t max_observations = 1'000'000;

    // Skips UNSPECIFIED cells. Every dimension but that of the replicates, which counts from 1, is a factor.
    Design(const Cells& cells, std::size_t replicate_dimension);

    [[nodiscard]] FactorSet all_factors() const { return (1U << sizes.size()) - 1; }
    [[nodiscard]] double grand_mean() const;

    std::vector<Count> sizes;  // by factor
    std::vector<Observation> observations;
};

struct Variation {
    double squares = 0;
    Count freedom = 0;

    [[nodiscard]] double mean_square() const { return squares / static_cast<double>(freedom); }
};

// About the grand mean. There must be an observation.
Variation total_variation(const Design& design);

struct FTest {
    double f;
    double critical;  // at 5%
};

// Nothing if the error is too slight to measure anything by.
std::optional<FTest> f_test(Variation effect, Variation error, Variation total);

// The two-sided 95% point of Student's t, rounded to three decimals as in GPSS World.
double critical_t(Count freedom);

}  // namespace simrun::stdlib
