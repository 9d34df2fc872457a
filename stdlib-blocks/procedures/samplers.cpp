// Most of the continuous samplers invert the distribution function. The discrete ones follow them.
#include "stdlib-blocks/procedures/samplers.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace simrun::stdlib::sample {
namespace {

using Draw = double (*)(RandomStream&);

// In (0, 1). With only a million values, the tail of a Pareto(1,1,1.2) would be cut off and its mean 10% too low.
double long_tailed_uniform(RandomStream& stream) {
    const double u = stream.uniform();
    return RandomStream::is_rare(u) ? stream.refined(u) : u;
}

double unit_exponential(RandomStream& stream) {
    return -logarithm(long_tailed_uniform(stream));
}

// Marsaglia's polar method.
double first_of_normal_pair(RandomStream& stream, SpareNormal& second) {
    while (true) {
        const double v1 = 2 * stream.uniform() - 1;
        const double v2 = 2 * stream.uniform() - 1;
        const double w = v1 * v1 + v2 * v2;
        if (w < 1 && w > 0) {
            const double factor = std::sqrt(-2 * logarithm(w) / w);
            second = v2 * factor;
            return v1 * factor;
        }
    }
}

// Does not use the run's spare value, so that it cannot disturb NORMAL on another stream.
double lone_normal(RandomStream& stream) {
    SpareNormal unused;
    return first_of_normal_pair(stream, unused);
}

// Cheng's method GB, for shapes above 1.
double cheng_gamma(RandomStream& stream, double shape, Draw draw) {
    const double a = 1 / std::sqrt(2 * shape - 1);
    const double b = shape - logarithm(4.0);
    const double q = shape + 1 / a;
    while (true) {
        const double u1 = draw(stream);
        const double u2 = draw(stream);
        const double v = a * logarithm(u1 / (1 - u1));
        const double y = shape * std::exp(v);
        const double z = u1 * u1 * u2;
        const double w = b + q * v - y;
        if (w + 1 + logarithm(4.5) - 4.5 * z >= 0 || w >= logarithm(z)) {
            return y;
        }
    }
}

// Ahrens and Dieter's method GS, for shapes below 1. It gives the logarithm, since the value itself often underflows.
double log_of_small_gamma(RandomStream& stream, double shape) {
    const double b = (std::numbers::e + shape) / std::numbers::e;
    while (true) {
        const double p = b * long_tailed_uniform(stream);
        const double log_y = p <= 1 ? logarithm(p) / shape : logarithm(-logarithm((b - p) / shape));
        const double chance = p <= 1 ? std::exp(-std::exp(log_y)) : std::exp((shape - 1) * log_y);
        if (stream.uniform() <= chance) {
            return log_y;
        }
    }
}

// Wilson and Hilferty's cube of a normal. Its error falls as 1 / shape, here far below the resolution of the stream.
double huge_gamma(RandomStream& stream, double shape) {
    const double variance = 1 / shape / 9;
    return shape * std::pow(1 - variance + lone_normal(stream) * std::sqrt(variance), 3);
}

double unit_gamma(RandomStream& stream, double shape, Draw draw = long_tailed_uniform) {
    if (shape > 1) {
        return shape <= max_exact_gamma_shape ? cheng_gamma(stream, shape, draw) : huge_gamma(stream, shape);
    }
    return shape == 1 ? unit_exponential(stream) : std::exp(log_of_small_gamma(stream, shape));
}

double log_of_gamma(RandomStream& stream, double shape) {
    return shape < 1 ? log_of_small_gamma(stream, shape) : logarithm(unit_gamma(stream, shape));
}

// It uses logarithms, because with small shapes the two gammas would give 0 / 0.
double log_of_gamma_ratio(RandomStream& stream, double shape1, double shape2) {
    const double first = log_of_gamma(stream, shape1);
    const double second = log_of_gamma(stream, shape2);
    return first - second;
}

double unit_laplace(RandomStream& stream) {
    const double u = long_tailed_uniform(stream);
    return u < 0.5 ? logarithm(2 * u) : -logarithm(2 * (1 - u));
}

double unit_logistic(RandomStream& stream) {
    const double u = long_tailed_uniform(stream);
    return logarithm(u / (1 - u));
}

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

double normal(RandomStream& stream, SpareNormal& spare, double mean, double deviation) {
    if (!spare) {
        return mean + deviation * first_of_normal_pair(stream, spare);
    }
    const double kept = *spare;
    spare.reset();
    return mean + deviation * kept;
}

double gamma(RandomStream& stream, double locate, double scale, double shape) {
    return locate + scale * unit_gamma(stream, shape, [](RandomStream& from) { return from.positive_uniform(); });
}

double beta(RandomStream& stream, double min, double max, double shape1, double shape2) {
    const double share = 1 / (1 + std::exp(-log_of_gamma_ratio(stream, shape1, shape2)));
    return min + (max - min) * share;
}

double largest_extreme(RandomStream& stream, double locate, double scale) {
    return locate - scale * logarithm(unit_exponential(stream));
}

double smallest_extreme(RandomStream& stream, double locate, double scale) {
    return locate + scale * logarithm(unit_exponential(stream));
}

// Michael, Schucany and Haas's method. Its two roots are scale * ratio and scale / ratio: the textbook's
// subtraction for the smaller one cancels when the shape is small.
double inverse_gaussian(RandomStream& stream, double locate, double scale, double shape) {
    const double z = lone_normal(stream);
    const double t = scale / shape * z * z / 2;
    const double ratio = 1 + t + std::sqrt(t) * std::sqrt(t + 2);
    return locate + (stream.uniform() < 1 / (1 + 1 / ratio) ? scale / ratio : scale * ratio);
}

// GPSS World's manual has the "scale" as the exponent, and the "shape" as a rate.
double inverse_weibull(RandomStream& stream, double locate, double scale, double shape) {
    return locate + std::pow(unit_exponential(stream), -1 / scale) / shape;
}

double laplace(RandomStream& stream, double locate, double scale) {
    return locate + scale * unit_laplace(stream);
}

double logistic(RandomStream& stream, double locate, double scale) {
    return locate + scale * unit_logistic(stream);
}

double log_laplace(RandomStream& stream, double locate, double scale, double shape) {
    return locate + scale * std::exp(unit_laplace(stream) / shape);
}

double log_logistic(RandomStream& stream, double locate, double scale, double shape) {
    return locate + scale * std::exp(unit_logistic(stream) / shape);
}

double log_normal(RandomStream& stream, SpareNormal& spare, double locate, double mu, double sigma) {
    return locate + std::exp(normal(stream, spare, mu, sigma));
}

double pareto(RandomStream& stream, double least, double exponent) {
    return least * std::pow(long_tailed_uniform(stream), -1 / exponent);
}

double pearson5(RandomStream& stream, double locate, double scale, double shape) {
    return locate + scale / unit_gamma(stream, shape);
}

double pearson6(RandomStream& stream, double locate, double scale, double shape1, double shape2) {
    return locate + scale * std::exp(log_of_gamma_ratio(stream, shape1, shape2));
}

double triangular(RandomStream& stream, double min, double max, double mode) {
    const double peak = (mode - min) / (max - min);
    const double u = stream.uniform();
    const double share = u <= peak ? std::sqrt(peak * u) : 1 - std::sqrt((1 - peak) * (1 - u));
    return min + (max - min) * share;
}

double weibull(RandomStream& stream, double locate, double scale, double shape) {
    return locate + scale * std::pow(unit_exponential(stream), 1 / shape);
}

// Each of the values gets a whole number of the million uniforms, plus or minus one for rounding.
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
    const double log_failure = probability < tiny_probability ? std::log1p(-probability) : logarithm(1 - probability);
    const auto failures = [&](double u) { return std::floor(logarithm(u) / log_failure); };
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
