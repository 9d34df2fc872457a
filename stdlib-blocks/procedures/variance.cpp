#include "stdlib-blocks/procedures/variance.hpp"

#include <bit>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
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

}  // namespace simrun::stdlib
