#include "stdlib-blocks/procedures/anova.hpp"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>

namespace simrun::stdlib {
namespace {

// The observations, grouped by their levels of some of the factors.
struct Grouping {
    std::vector<std::uint32_t> group_of;  // by observation
    std::vector<Count> sizes;             // by group

    [[nodiscard]] Count size_around(std::size_t observation) const { return sizes[group_of[observation]]; }
};

// By FactorSet.
using Groupings = std::vector<Grouping>;

Count key_of(const Design& design, const Levels& levels, FactorSet factors) {
    Count key = 0;
    for (; factors != 0; factors &= factors - 1) {
        const int factor = std::countr_zero(factors);
        key = key * design.sizes[factor] + levels[factor] - 1;
    }
    return key;
}

Grouping group_by(const Design& design, FactorSet factors) {
    Grouping grouping;
    boost::unordered_flat_map<Count, std::uint32_t> groups;
    for (const Observation& observation : design.observations) {
        const Count key = key_of(design, observation.levels, factors);
        const std::uint32_t group = groups.try_emplace(key, groups.size()).first->second;
        grouping.group_of.push_back(group);
        grouping.sizes.resize(groups.size());
        ++grouping.sizes[group];
    }
    return grouping;
}

Groupings all_groupings(const Design& design) {
    Groupings groupings;
    for (FactorSet factors = 0; factors <= design.all_factors(); ++factors) {
        groupings.push_back(group_by(design, factors));
    }
    return groupings;
}

// Only the levels that were run count.
Count freedom_of(FactorSet factors, const Groupings& groupings) {
    Count freedom = 1;
    for (; factors != 0; factors &= factors - 1) {
        freedom *= static_cast<Count>(groupings[factors & -factors].sizes.size()) - 1;
    }
    return freedom;
}

std::vector<FactorSet> fitted_effects(const Groupings& groupings, int order) {
    std::vector<FactorSet> effects;
    for (FactorSet factors = 1; factors < groupings.size(); ++factors) {
        if (std::popcount(factors) <= order && freedom_of(factors, groupings) > 0) {
            effects.push_back(factors);
        }
    }
    std::ranges::sort(effects, is_simpler);
    return effects;
}

// Takes each group's mean out of the residuals, and returns the sum of squares that went with it.
double sweep(std::vector<double>& residuals, const Grouping& grouping) {
    std::vector<double> means(grouping.sizes.size());
    for (std::size_t i = 0; i < residuals.size(); ++i) {
        means[grouping.group_of[i]] += residuals[i];
    }
    double squares = 0;
    for (std::size_t group = 0; group < means.size(); ++group) {
        const auto count = static_cast<double>(grouping.sizes[group]);
        means[group] /= count;
        squares += count * means[group] * means[group];
    }
    for (std::size_t i = 0; i < residuals.size(); ++i) {
        residuals[i] -= means[grouping.group_of[i]];
    }
    return squares;
}

// Two effects are orthogonal if their groups meet in proportion to their sizes, within each group that they share.
bool are_orthogonal(FactorSet a, FactorSet b, const Groupings& groupings) {
    for (std::size_t i = 0; i < groupings[a].group_of.size(); ++i) {
        const auto size = [&](FactorSet factors) { return groupings[factors].size_around(i); };
        if (size(a | b) * size(a & b) != size(a) * size(b)) {
            return false;
        }
    }
    return true;
}

bool are_all_orthogonal(const std::vector<FactorSet>& effects, const Groupings& groupings) {
    return std::ranges::all_of(effects, [&](FactorSet a) {
        return std::ranges::all_of(effects, [&](FactorSet b) { return b <= a || are_orthogonal(a, b, groupings); });
    });
}

std::vector<Anova::Treatment> treatments_of(const Design& design) {
    std::map<Levels, Anova::Treatment> by_levels;
    for (const auto& [levels, yield] : design.observations) {
        const Anova::Treatment empty{.minimum = yield, .maximum = yield, .levels = levels};
        Anova::Treatment& treatment = by_levels.try_emplace(levels, empty).first->second;
        ++treatment.count;
        treatment.sum += yield;
        treatment.minimum = std::min(treatment.minimum, yield);
        treatment.maximum = std::max(treatment.maximum, yield);
    }
    std::vector<Anova::Treatment> treatments;
    treatments.reserve(by_levels.size());
    for (const auto& [levels, treatment] : by_levels) {
        treatments.push_back(treatment);
    }
    return treatments;
}

void fit(Anova& anova, const Design& design, const std::vector<FactorSet>& effects, const Groupings& groupings) {
    std::vector<double>& residuals = anova.residuals;
    for (const Observation& observation : design.observations) {
        residuals.push_back(observation.yield);
    }
    sweep(residuals, groupings[0]);
    Count freedom_left = anova.total.freedom;
    for (const FactorSet factors : effects) {
        anova.effects.push_back({factors, {sweep(residuals, groupings[factors]), freedom_of(factors, groupings)}});
        freedom_left -= anova.effects.back().variation.freedom;
    }
    anova.error = {std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0),
                   std::max<Count>(freedom_left, 0)};
}

}  // namespace

Anova analyse_variance(const Design& design, int order) {
    const Groupings groupings = all_groupings(design);
    const std::vector<FactorSet> effects = fitted_effects(groupings, order);
    Anova anova;
    anova.factor_count = design.sizes.size();
    anova.total = total_variation(design);
    anova.treatments = treatments_of(design);
    anova.orthogonal = are_all_orthogonal(effects, groupings);
    fit(anova, design, effects, groupings);
    if (anova.orthogonal && anova.error.freedom > 0) {
        anova.standard_error = std::sqrt(anova.error.mean_square());
        for (Anova::Effect& effect : anova.effects) {
            effect.test = f_test(effect.variation, anova.error, anova.total);
        }
    }
    return anova;
}

}  // namespace simrun::stdlib
