// The statistics of a study: means, confidence intervals, sample sizes, and the MSER rule for a warm-up.
#pragma once

#include <cstddef>
#include <span>

#include "engine/kernel/types.hpp"

namespace simrun::analysis {

// The mean, spread and skew of values that come one at a time, by Welford's updates. The last bits depend on their
// order.
class Moments {
public:
    Moments() = default;
    // As if `value` had been added `count` times.
    Moments(Count count, double value) : count_(count), mean_(count > 0 ? value : 0) {}

    void add(double value);

    [[nodiscard]] Count count() const { return count_; }
    // NaN with no values.
    [[nodiscard]] double mean() const;
    // These are NaN with fewer than two.
    [[nodiscard]] double deviation() const;
    [[nodiscard]] double standard_error() const;
    // By more than rounding errors.
    [[nodiscard]] bool has_varied() const;
    // Positive if the longer tail is above the mean. 0 if the values have not varied.
    [[nodiscard]] double skewness() const;

private:
    Count count_ = 0;
    double mean_ = 0;
    double squares_ = 0;  // of the distances from the mean
    double cubes_ = 0;
};

// a - b, but 0 if they differ only by rounding errors.
double difference_of(double a, double b);

// How far the true mean may lie from that of a sample.
struct Margins {
    double below = 0;
    double above = 0;
};

// Student's margins, with that on the side of a long tail made longer. `t` is a student_bound().
Margins margins_of(const Moments& moments, double t);

// A mean with its confidence interval. What the values cannot tell is NaN.
struct Estimate {
    Count count = 0;
    double mean = 0;
    double deviation = 0;
    double low = 0;
    double high = 0;
};

// Values that have not varied say nothing of how far another might lie, so they give an interval only if they are
// exact: if no random number went into them.
Estimate estimate_of(const Moments& moments, double confidence, bool is_exact = false);

// No study that chooses its own size stops with fewer values of anything random.
inline constexpr Count fewest_trusted = 100;
// The skewness alone never makes a study wait for more values than this.
inline constexpr Count most_awaited = 2000;

// So many values miss an event that comes in 1 run of 20 with a probability of `risk` at most.
Count values_to_meet_rare_events(double risk);

// The commonest event that `count` values miss with a probability of `risk`, as a share of runs.
double share_that_may_be_missed(Count count, double risk);

// Whether there are `fewest` values, and enough for their mean to be near normal.
bool are_enough(const Moments& moments, Count fewest);

// The same for one of the many statistics of a report, of which some are always rare. So it asks only for what keeps
// the coverage for an event of 1 run in 20 above 90%.
bool are_enough_in_a_report(const Moments& moments, Count replications);

// The value that Student's t for a sample of `count` exceeds with probability `risk`. NaN if the count is below 2.
double student_bound(double risk, Count count);

// White's marginal standard error rule (MSER): how many values to drop from the start of a series so that the mean of
// the rest looks most precise. It drops half at most.
std::size_t mser_truncation(std::span<const double> series);

}  // namespace simrun::analysis
