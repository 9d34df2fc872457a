// The analysis of variance of an experiment with any number of factors and levels.
#pragma once

#include <optional>
#include <vector>

#include "stdlib-blocks/procedures/variance.hpp"

namespace simrun::stdlib {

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

}  // namespace simrun::stdlib
