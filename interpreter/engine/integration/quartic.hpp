// The polynomial through five evenly spaced values, at 0, 1/4, 1/2, 3/4 and 1. It shows where to look between them.
#pragma once

#include <array>
#include <boost/container/static_vector.hpp>

#include "namespaces.hpp"

namespace simrun::engine {

class Quartic {
public:
    using Places = boost::container::static_vector<double, 4>;  // rising, and between 0 and 1

    explicit Quartic(const std::array<double, 5>& values);

    // It keeps between these.
    [[nodiscard]] double floor() const;
    [[nodiscard]] double ceiling() const;
    [[nodiscard]] double first_slope() const { return 4 * points_[1]; }
    [[nodiscard]] double last_slope() const { return 4 * (points_[4] - points_[3]); }
    [[nodiscard]] Places turning_points() const;
    [[nodiscard]] Places zeros() const;

private:
    double first_;
    std::array<double, 5> points_;  // Bézier's, less the first value, so that a constant's are exactly 0
};

}  // namespace simrun::engine
