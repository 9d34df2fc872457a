// The effects in a full or fractional factorial experiment whose factors have two levels each.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "stdlib-blocks/procedures/variance.hpp"

namespace simrun::stdlib {

struct Screening {
    // Effects that the runs cannot tell apart.
    struct AliasGroup {
        std::vector<FactorSet> members;  // the simplest first
        // The mean at the high level less that at the low. Members may differ in sign, and GPSS World prints
        // that of the first in Yates order, not of the simplest.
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

// `relation` is like "I=ABD=ACE", or "I" for a full design. Stops unless the observations are just such a fraction.
Screening screen(const Design& design, std::string_view relation);

}  // namespace simrun::stdlib
