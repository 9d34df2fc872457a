// The two analyses of an experiment: the analysis of variance, for any number of factors and levels, and the screening
// of a full or fractional factorial design whose factors have two levels each.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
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

struct Anova {
    struct Effect {
        FactorSet factors;
        Variation variation;
        std::optional<FTest> test = {};
    };

    // The observations at one combination of levels.
    struct Treatment {
        Count count = 0;
        double sum = 0;
        double minimum = 0;
        double maximum = 0;
        Levels levels{};
    };

    std::size_t factor_count = 0;
    std::vector<Effect> effects;
    Variation error;
    Variation total;
    std::vector<Treatment> treatments;  // the last factor runs fastest
    std::vector<double> residuals;
    // If not, the effects overlap and their sums of squares depend on their order.
    bool orthogonal = true;
    // Nothing if the design is not orthogonal, or leaves the error no degree of freedom.
    std::optional<double> standard_error;
};

// Fits the effects of up to `order` factors. There must be an observation.
Anova analyse_variance(const Design& design, int order);

struct Screening {
    // Effects that the runs cannot tell apart.
    struct AliasGroup {
        std::vector<FactorSet> members;  // the simplest first
        // The mean at the high level minus that at the low. Members may differ in sign, and GPSS World prints that of
        // the first in Yates order, not of the simplest.
        double effect = 0;
        double effect_of_simplest = 0;
        // Only for a group with a main effect. The others make up the error.
        std::optional<Variation> variation = {};
        std::optional<FTest> test = {};
    };

    std::vector<AliasGroup> groups;  // in Yates order: A, B, AB, C, AC ...
    Variation error;
    Variation total;
    double grand_mean = 0;
};

// `relation` is like "I=ABD=ACE", or "I" for a full design. A run-time error unless the observations are that fraction.
Screening screen(const Design& design, std::string_view relation);

}  // namespace simrun::stdlib
