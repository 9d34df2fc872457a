#include "stdlib-blocks/procedures/anova.hpp"

#include <algorithm>
#include <bit>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <utility>

#include "engine/graph/operand.hpp"

namespace simrun::stdlib {
namespace {

// Three decimals need no long doubles.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

Levels levels_at(Count offset, const std::vector<Count>& sizes, std::size_t replicate_dimension) {
    Levels levels{};
    std::size_t factor = sizes.size() - (replicate_dimension > 0 ? 1 : 0);
    for (std::size_t dimension = sizes.size(); dimension > 0; --dimension) {
        if (dimension != replicate_dimension) {
            levels[--factor] = offset % sizes[dimension - 1] + 1;
        }
        offset /= sizes[dimension - 1];
    }
    return levels;
}

void check_observation_count(std::size_t count) {
    if (count > Design::max_observations) {
        throw RunError(fmt::format("cannot analyse more than {} results", Design::max_observations),
                       "this limit is fixed; INITIAL the matrix to UNSPECIFIED, so that its unused cells do not count",
                       Code::fixed_limit);
    }
}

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

std::string letters_of(FactorSet factors) {
    std::string letters;
    for (; factors != 0; factors &= factors - 1) {
        letters += static_cast<char>('A' + std::countr_zero(factors));
    }
    return letters;
}

bool is_simpler(FactorSet a, FactorSet b) {
    return std::pair(std::popcount(a), letters_of(a)) < std::pair(std::popcount(b), letters_of(b));
}

Design::Design(const Cells& cells, std::size_t replicate_dimension) : sizes(cells.sizes()) {
    if (replicate_dimension > 0) {
        sizes.erase(sizes.begin() + static_cast<std::ptrdiff_t>(replicate_dimension) - 1);
    }
    Count offset = 0;
    for (const Value& cell : cells.values()) {
        if (cell.is_specified()) {
            check_observation_count(observations.size() + 1);
            observations.push_back({levels_at(offset, cells.sizes(), replicate_dimension), cell.number()});
        }
        ++offset;
    }
}

double Design::grand_mean() const {
    double sum = 0;
    for (const Observation& observation : observations) {
        sum += observation.yield;
    }
    return sum / static_cast<double>(observations.size());
}

Variation total_variation(const Design& design) {
    const double mean = design.grand_mean();
    double squares = 0;
    for (const Observation& observation : design.observations) {
        squares += (observation.yield - mean) * (observation.yield - mean);
    }
    return {finite(squares), static_cast<Count>(design.observations.size()) - 1};
}

std::optional<FTest> f_test(Variation effect, Variation error, Variation total) {
    // A perfect fit leaves an error of about this share of the total, from rounding alone.
    constexpr double rounding = 1e-24;
    if (error.freedom < 1 || error.squares <= rounding * total.squares) {
        return std::nullopt;
    }
    const boost::math::fisher_f_distribution<double, InDoubles> distribution(effect.freedom, error.freedom);
    return FTest{effect.mean_square() / error.mean_square(), quantile(distribution, 0.95)};
}

double critical_t(Count freedom) {
    const boost::math::students_t_distribution<double, InDoubles> distribution(freedom);
    return std::round(1000 * quantile(distribution, 0.975)) / 1000;
}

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
