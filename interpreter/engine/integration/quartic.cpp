#include "engine/integration/quartic.hpp"

#include <algorithm>
#include <cmath>

namespace simrun::engine {
namespace {

using Bezier = boost::container::static_vector<double, 5>;

// De Casteljau's rule.
double bezier_at(const Bezier& curve, double x) {
    std::array<double, Bezier::static_capacity> points{};
    std::ranges::copy(curve, points.begin());
    for (std::size_t count = curve.size(); count > 1; --count) {
        for (std::size_t i = 0; i + 1 < count; ++i) {
            points[i] += x * (points[i + 1] - points[i]);
        }
    }
    return points.front();
}

// But for a constant factor.
Bezier derivative_of(Bezier points) {
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        points[i] = points[i + 1] - points[i];
    }
    points.pop_back();
    return points;
}

// Between two turning points there is at most one.
Quartic::Places zeros_of(const Bezier& points) {
    Quartic::Places zeros;
    if (const auto [least, most] = std::ranges::minmax(points); least >= 0 || most <= 0) {
        return zeros;
    }
    Quartic::Places ends = zeros_of(derivative_of(points));
    ends.push_back(1);
    double start = 0;
    for (const double end : ends) {
        const bool starts_below = bezier_at(points, start) < 0;
        if (starts_below != (bezier_at(points, end) < 0)) {
            double high = end;
            for (int halvings = 0; halvings < 50; ++halvings) {
                const double middle = (start + high) / 2;
                ((bezier_at(points, middle) < 0) == starts_below ? start : high) = middle;
            }
            zeros.push_back(high);
        }
        start = end;
    }
    return zeros;
}

}  // namespace

Quartic::Quartic(const std::array<double, 5>& values) : first_(values[0]) {
    const double a = values[1] - first_;
    const double b = values[2] - first_;
    const double c = values[3] - first_;
    const double d = values[4] - first_;
    points_ = {0, (48 * a - 36 * b + 16 * c - 3 * d) / 12, (-64 * a + 120 * b - 64 * c + 13 * d) / 18,
               (16 * a - 36 * b + 48 * c - 13 * d) / 12, d};
}

double Quartic::floor() const {
    return first_ + std::ranges::min(points_);
}

double Quartic::ceiling() const {
    return first_ + std::ranges::max(points_);
}

Quartic::Places Quartic::turning_points() const {
    return zeros_of(derivative_of({points_.begin(), points_.end()}));
}

Quartic::Places Quartic::zeros() const {
    Bezier points;
    for (const double point : points_) {
        points.push_back(first_ + point);
    }
    return zeros_of(points);
}

}  // namespace simrun::engine
