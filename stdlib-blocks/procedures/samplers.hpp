// How each distribution is drawn. The arguments must be valid; a result that overflows is left to the caller.
// In those marked exact, the draws and the order of operations are GPSS World's, and so is every digit.
#pragma once

#include <cmath>
#include <optional>

#include "engine/kernel/random.hpp"
#include "engine/kernel/types.hpp"

namespace simrun::stdlib::sample {

// Beyond these bounds GPSS World's methods fail or are very slow, so another with the same distribution is used.
inline constexpr double max_exact_poisson_mean = 700;        // exp(-mean) underflows from 708 on
inline constexpr Count max_exact_binomial_trials = 100'000;  // each trial is a draw
inline constexpr double max_exact_gamma_shape = 1e10;        // rounding errors spoil the acceptance test

// The second of a pair of standard normal values, kept for the next call.
using SpareNormal = std::optional<double>;

// True if GPSS World's uniforms would make some of so many equally likely values over 1% too likely, or too unlikely.
bool are_too_many(double values);

// ---- Exact

[[gnu::always_inline]] inline double exponential(RandomStream& stream, double locate, double scale) {
    return stream.exponential(locate, scale);
}

[[gnu::always_inline]] inline double uniform(RandomStream& stream, double min, double max) {
    return min + (max - min) * stream.uniform();
}

double normal(RandomStream& stream, SpareNormal& spare, double mean, double deviation);
// Exact for shapes above 1.
double gamma(RandomStream& stream, double locate, double scale, double shape);
double discrete_uniform(RandomStream& stream, Count min, Count max);
double binomial(RandomStream& stream, Count trials, double probability);
double geometric(RandomStream& stream, double probability);
double poisson(RandomStream& stream, double mean);

// ---- Right in distribution. No published run shows how GPSS World draws these.

double beta(RandomStream& stream, double min, double max, double shape1, double shape2);
double largest_extreme(RandomStream& stream, double locate, double scale);
double smallest_extreme(RandomStream& stream, double locate, double scale);
double inverse_gaussian(RandomStream& stream, double locate, double scale, double shape);
double inverse_weibull(RandomStream& stream, double locate, double scale, double shape);
double laplace(RandomStream& stream, double locate, double scale);
double logistic(RandomStream& stream, double locate, double scale);
double log_laplace(RandomStream& stream, double locate, double scale, double shape);
double log_logistic(RandomStream& stream, double locate, double scale, double shape);
double log_normal(RandomStream& stream, SpareNormal& spare, double locate, double mu, double sigma);
double negative_binomial(RandomStream& stream, Count successes, double probability);
double pareto(RandomStream& stream, double least, double exponent);
double pearson5(RandomStream& stream, double locate, double scale, double shape);
double pearson6(RandomStream& stream, double locate, double scale, double shape1, double shape2);
double triangular(RandomStream& stream, double min, double max, double mode);
double weibull(RandomStream& stream, double locate, double scale, double shape);

}  // namespace simrun::stdlib::sample
