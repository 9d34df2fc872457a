#include "engine/entities/table.hpp"

#include <algorithm>
#include <cmath>

#include "engine/kernel/run_error.hpp"

namespace simrun::engine {

void Table::define(double first_limit, double width, Count classes) {
    if (width <= 0) {
        fail("the width of a table's classes is {}, but must be above 0", width);
    }
    if (classes > max_classes) {
        throw RunError(fmt::format("a table cannot have more than {} classes", max_classes),
                       "this limit is fixed; use fewer and wider classes", Code::fixed_limit);
    }
    first_limit_ = first_limit;
    width_ = width;
    frequencies_.resize(classes);
    last_class_ = static_cast<double>(classes - 1);
    clear();
}

void Table::fail_too_large(double value) const {
    fail("{} is too large for {}", value, describe());
}

double Table::deviation(const WorldFaults& faults, int decimals) const {
    if (count_ < 2) {
        return 0;
    }
    const auto n = static_cast<double>(count_);
    // With equal values, rounding can leave the variance slightly below 0.
    const auto from = [n](double sum, double squares) {
        return std::sqrt(std::max(0.0, squares / (n - 1) - sum * sum / (n * (n - 1))));
    };
    const double in_world = from(sum_, sum_of_squares_);
    const double right = from(shifted_sum_, shifted_squares_);
    if (std::abs(right - in_world) <= 1e-9 * right) {
        return in_world;
    }
    // Some outputs have more decimals, so the right value is returned even if the difference is too small for a note.
    const double unit = std::pow(10.0, -decimals);
    if (std::round(in_world / unit) != std::round(right / unit)) {
        faults.meet(WorldFaults::Cause::deviation, [&]() -> WorldFault {
            return {fmt::format("GPSS World loses digits in the standard deviation of {}", describe()),
                    "simrun keeps them"};
        });
    }
    return faults.are_kept() ? in_world : right;
}

void Table::clear() {
    count_ = 0;
    sum_ = sum_of_squares_ = shifted_sum_ = shifted_squares_ = 0;
    std::fill(frequencies_.begin(), frequencies_.end(), 0);
}

}  // namespace simrun::engine
