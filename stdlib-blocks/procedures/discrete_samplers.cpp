// The samplers whose results are whole numbers.
#include <algorithm>
#include <cmath>

#include "stdlib-blocks/procedures/samplers.hpp"

namespace simrun::stdlib::sample {
namespace {

// Beyond this many, one gamma and one Poisson are quicker than a sum of geometrics.
constexpr Count max_summed_geometrics = 100;

// Below this, 1 - p keeps too few of p's digits.
constexpr double tiny_probability = 1e-9;

// Each trial is a uniform point, and those below the probability are successes. The middle point is a beta, and
// settles the half of the trials on one side of it (Knuth, TAOCP 3.4.1 F).
double binomial_by_halving(RandomStream& stream, double trials, double probability) {
    double successes = 0;
    while (trials > 0) {
        const double rank = 1 + std::floor(trials / 2);
        const double middle = beta(stream, 0, 1, rank, trials + 1 - rank);
        if (middle >= probability) {
            trials = rank - 1;
            probability /= middle;
        } else {
            successes += rank;
            trials -= rank;
            probability = (probability - middle) / (1 - middle);
        }
    }
    return successes;
}

// In GPSS World a uniform can be 0, which ends the product at once. Above this mean, that adds 1% to the variance.
constexpr double longest_safe_product = 170;

double poisson_by_product(RandomStream& stream, double mean) {
    const double bound = std::exp(-mean);
    const bool is_rare = mean < 0.5 && RandomStream::is_rare(mean);
    double product = 1;
    for (Count count = 0;; ++count) {
        double u = stream.uniform();
        bool ends = product * u < bound;
        if (is_rare || (u == 0 && mean > longest_safe_product)) [[unlikely]] {
            const double fine = stream.refined(u);
            ends = stream.choose(ends, product * fine < bound);
            u = u == 0 ? fine : u;
        }
        if (ends) {
            return static_cast<double>(count);
        }
        product *= u;
    }
}

// Counts the events of a unit-rate process up to the time `mean`. The time of the nth is a gamma, so one draw leaps
// over most of them (Knuth, TAOCP 3.4.1 F).
double poisson_by_leaps(RandomStream& stream, double mean) {
    constexpr double short_time = 16;
    double count = 0;
    while (mean > short_time) {
        const double events = std::floor(0.875 * mean);
        const double time = gamma(stream, 0, 1, events);
        if (time >= mean) {
            return count + binomial_by_halving(stream, events - 1, mean / time);
        }
        count += events;
        mean -= time;
    }
    return count + poisson_by_product(stream, mean);
}

}  // namespace

// Each of the values gets a whole number of the million uniforms, give or take one for rounding.
bool are_too_many(double values) {
    const double share = 1e6 / values;
    return values > 1e4 && std::max(std::floor(share) + 1 - share, share + 1 - std::ceil(share)) > share / 100;
}

double discrete_uniform(RandomStream& stream, Count min, Count max) {
    const auto values = static_cast<double>(max - min + 1);
    const double u = stream.uniform();
    double place = std::floor(u * values);
    if (are_too_many(values)) [[unlikely]] {
        place = stream.choose(place, std::floor(stream.refined(u) * values));
    }
    return static_cast<double>(min) + place;
}

double binomial(RandomStream& stream, Count trials, double probability) {
    if (trials > max_exact_binomial_trials) {
        return binomial_by_halving(stream, static_cast<double>(trials), probability);
    }
    const bool is_rare = RandomStream::is_rare(probability);
    Count successes = 0;
    for (Count trial = 0; trial < trials; ++trial) {
        const double u = stream.uniform();
        bool succeeds = u <= probability;
        if (is_rare && std::abs(u - probability) <= 1e-6) [[unlikely]] {
            succeeds = stream.choose(succeeds, stream.refined(u) <= probability);
        }
        successes += succeeds ? 1 : 0;
    }
    return static_cast<double>(successes);
}

double geometric(RandomStream& stream, double probability) {
    const double log_failure = probability < tiny_probability ? std::log1p(-probability) : std::log(1 - probability);
    const auto failures = [&](double u) { return std::floor(std::log(u) / log_failure); };
    if (!RandomStream::is_rare(probability)) {
        return failures(stream.positive_uniform());
    }
    const double u = stream.uniform();
    const double fine = stream.refined(u);
    return stream.choose(failures(u > 0 ? u : stream.positive_uniform()), failures(fine));
}

double poisson(RandomStream& stream, double mean) {
    return mean <= max_exact_poisson_mean ? poisson_by_product(stream, mean) : poisson_by_leaps(stream, mean);
}

double negative_binomial(RandomStream& stream, Count successes, double probability) {
    if (successes > max_summed_geometrics) {
        const double mean = gamma(stream, 0, (1 - probability) / probability, static_cast<double>(successes));
        return std::isfinite(mean) ? poisson_by_leaps(stream, mean) : mean;
    }
    double failures = 0;
    for (Count success = 0; success < successes; ++success) {
        failures += geometric(stream, probability);
    }
    return failures;
}

}  // namespace simrun::stdlib::sample
