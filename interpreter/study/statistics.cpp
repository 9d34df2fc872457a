#include "study/statistics.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>

namespace simrun {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

}  // namespace

void Moments::add(double value) {
    const double distance = value - mean_;
    mean_ += distance / static_cast<double>(++count_);
    squares_ += distance * (value - mean_);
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

double Moments::half_width(double confidence) const {
    return student_bound((1 - confidence) / 2, count_) * standard_error();
}

Estimate estimate_of(const Moments& moments, double confidence) {
    const double half_width = moments.half_width(confidence);
    return {moments.count(), moments.mean(), moments.deviation(), moments.mean() - half_width,
            moments.mean() + half_width};
}

double student_bound(double risk, Count count) {
    if (count < 2) {
        return unknown;
    }
    return quantile(complement(boost::math::students_t(static_cast<double>(count - 1)), risk));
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

}  // namespace simrun
