#include "analysis/study/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>

namespace simrun::analysis {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
// Relative to the values. A short time is the difference of two late clock readings, so many of its bits are lost.
constexpr double rounding_error = 1e-11;
constexpr double rarest = 1.0 / 20;

}  // namespace

void Moments::add(double value) {
    const double distance = value - mean_;
    const auto count = static_cast<double>(++count_);
    const double shift = distance / count;
    mean_ += shift;
    const double square = distance * (value - mean_);
    cubes_ += shift * (square * (count - 2) - 3 * squares_);
    squares_ += square;
}

double Moments::mean() const {
    return count_ > 0 ? mean_ : unknown;
}

double Moments::deviation() const {
    return count_ > 1 ? std::sqrt(squares_ / static_cast<double>(count_ - 1)) : unknown;
}

double Moments::standard_error() const {
    return deviation() / std::sqrt(static_cast<double>(count_));
}

bool Moments::has_varied() const {
    return deviation() > rounding_error * std::abs(mean_);
}

double Moments::skewness() const {
    const double skewness = cubes_ / squares_ / std::sqrt(squares_ / static_cast<double>(count_));
    return has_varied() && std::isfinite(skewness) ? skewness : 0;
}

double difference_of(double a, double b) {
    return std::abs(a - b) <= rounding_error * std::abs(a) ? 0 : a - b;
}

// A sample that is short of the tail's values has both too small a mean and too small a spread. The added term is the
// first of the Edgeworth expansion of t. Up to the skew of an exponential, Student's interval does well without it.
Margins margins_of(const Moments& moments, double t) {
    constexpr double mild_skewness = 2;
    const double skewness = moments.skewness();
    const double term = skewness * (1 + 2 * t * t) / (6 * std::sqrt(static_cast<double>(moments.count())));
    return {(skewness < -mild_skewness ? t - term : t) * moments.standard_error(),
            (skewness > mild_skewness ? t + term : t) * moments.standard_error()};
}

Estimate estimate_of(const Moments& moments, double confidence, bool is_exact) {
    const double mean = moments.mean();
    if (moments.count() > 1 && !moments.has_varied()) {
        return {moments.count(), mean, 0, is_exact ? mean : unknown, is_exact ? mean : unknown};
    }
    const Margins margins = margins_of(moments, student_bound((1 - confidence) / 2, moments.count()));
    return {moments.count(), mean, moments.deviation(), mean - margins.below, mean + margins.above};
}

Count values_to_meet_rare_events(double risk) {
    return std::max(fewest_trusted, static_cast<Count>(std::ceil(std::log(risk) / std::log1p(-rarest))));
}

double share_that_may_be_missed(Count count, double risk) {
    return -std::expm1(std::log(risk) / static_cast<double>(count));
}

// Cochran's rule, as Sugden, Smith and Jones extend it to Student's interval. For a rare event it asks to have seen
// about 25 of them.
bool are_enough(const Moments& moments, Count fewest) {
    const double for_skew = std::min(28 + 25 * std::pow(moments.skewness(), 2), static_cast<double>(most_awaited));
    return moments.count() >= fewest && static_cast<double>(moments.count()) >= for_skew;
}

// For an exponential value that 1 run in 20 observes, Student's interval covers 93% with 40 values. If the other runs
// count as 0, it covers 89% with 100 runs and 93% with 200; the skewness of any such event is above 4.
bool are_enough_in_a_report(const Moments& moments, Count replications) {
    constexpr Count fewest_observed = 40;
    constexpr Count fewest_if_skewed = 200;
    const auto count = static_cast<double>(moments.count());
    if (moments.count() < fewest_observed) {
        // The square root of a Poisson count has a standard deviation of 0.5. A gap of three of those shows that an
        // event is even rarer.
        return count == 0 || std::pow(std::sqrt(count) + 1.5, 2) < rarest * static_cast<double>(replications);
    }
    return replications >= fewest_if_skewed || std::abs(moments.skewness()) <= 4;
}

double student_bound(double risk, Count count) {
    if (count < 2) {
        return unknown;
    }
    // A long double has another width on each platform, which would show in the last digit of an interval.
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    const boost::math::students_t_distribution<double, InDoubles> distribution(static_cast<double>(count - 1));
    return quantile(complement(distribution, risk));
}

std::size_t mser_truncation(std::span<const double> series) {
    std::size_t best = 0;
    double least = std::numeric_limits<double>::infinity();
    Moments rest;
    for (std::size_t dropped = series.size(); dropped-- > 0;) {
        rest.add(series[dropped]);
        const auto count = static_cast<double>(rest.count());
        const double error = std::pow(rest.deviation() / count, 2) * (count - 1);
        if (dropped <= series.size() / 2 && error <= least) {
            least = error;
            best = dropped;
        }
    }
    return best;
}

}  // namespace simrun::analysis
