// Means of independent observations, and how far they can be trusted.
#pragma once

#include <cstddef>
#include <span>

#include "kernel/types.hpp"

namespace simrun {

// The mean and spread of values that come one at a time, by Welford's updates. The last bits depend on their order.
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
    [[nodiscard]] double half_width(double confidence) const;

private:
    Count count_ = 0;
    double mean_ = 0;
    double squares_ = 0;  // of the distances from the mean
};

// A mean with Student's confidence interval. What there are too few values for is NaN.
struct Estimate {
    Count count = 0;
    double mean = 0;
    double deviation = 0;
    double low = 0;
    double high = 0;
};

Estimate estimate_of(const Moments& moments, double confidence);

// The value that Student's t for a sample of `count` exceeds with probability `risk`. NaN if the count is below 2.
double student_bound(double risk, Count count);

// White's marginal standard error rule (MSER): how many values to drop from the start of a series so that the mean of
// the rest looks most precise. It drops half at most.
std::size_t mser_truncation(std::span<const double> series);

}  // namespace simrun
