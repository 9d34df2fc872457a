#include "stdlib-blocks/commands/curves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/interpolators/barycentric_rational.hpp>
#include <boost/math/interpolators/pchip.hpp>

#include "engine/kernel/run_error.hpp"

namespace simrun::stdlib {
namespace {

using Numbers = std::vector<double>;

// Two points that are nearer than this share of the whole width would leave no correct digit.
constexpr double least_gap = 1e-12;

void check_points(const Numbers& xs, char type, std::size_t fewest) {
    if (xs.size() < fewest) {
        throw RunError(fmt::format("a function of type {} needs at least {} points", type, fewest),
                       "add points, or use type C");
    }
    const double gap = (xs.back() - xs.front()) * least_gap;
    const auto close = std::ranges::adjacent_find(xs, [gap](double a, double b) { return !(b - a > gap); });
    if (close != xs.end()) {
        throw RunError(
            fmt::format("the x values of a function of type {} must rise, but two are at {:g}", type, *close),
            "a smooth curve cannot jump; for a jump, use type C");
    }
}

// Barycentric interpolation of the highest order is Lagrange's polynomial, in a form that loses few digits.
class LagrangeCurve final : public Curve {
public:
    // With even steps, errors in the ys grow almost twofold with each further point.
    static constexpr std::size_t most_points = 20;

    static Numbers joints(const Numbers& xs) {
        check_points(xs, 'P', 2);
        if (xs.size() > most_points) {
            throw RunError(fmt::format("a function of type P takes at most {} points", most_points),
                           "a polynomial through more would swing wildly between them; use type S");
        }
        return {xs.front(), xs.back()};
    }

    LagrangeCurve(const Numbers& xs, const Numbers& ys)
        : start_(xs.front()), width_(xs.back() - xs.front()), polynomial_(shares(xs), Numbers(ys), xs.size() - 1) {}

    [[nodiscard]] double at(double x, std::size_t /*piece*/) const override { return polynomial_(share(x)); }

private:
    // The weights are products of all the distances, which could overflow in the model's own units. A tiny share would
    // overflow too, as a divisor.
    [[nodiscard]] double share(double x) const { return 1 + (x - start_) / width_; }
    [[nodiscard]] Numbers shares(Numbers xs) const {
        std::ranges::transform(xs, xs.begin(), [this](double x) { return share(x); });
        return xs;
    }

    double start_;
    double width_;
    boost::math::interpolators::barycentric_rational<double> polynomial_;
};

// A cubic between each two points. The slopes at the points are those of PCHIP, which keep each piece monotone.
// Boost's own evaluation cannot follow a piece beyond its ends, so only its slopes are used.
class MonotoneSpline final : public Curve {
public:
    static Numbers joints(const Numbers& xs) {
        constexpr std::size_t fewest_for_pchip = 4;
        check_points(xs, 'S', fewest_for_pchip);
        return xs;
    }

    MonotoneSpline(const Numbers& xs, const Numbers& ys) : xs_(xs), ys_(ys) {
        const boost::math::interpolators::pchip<Numbers> spline{Numbers(xs), Numbers(ys)};
        for (const double x : xs) {
            slopes_.push_back(spline.prime(x));
        }
    }

    [[nodiscard]] double at(double x, std::size_t piece) const override {
        if (x == xs_[piece]) {
            return ys_[piece];
        }
        const double width = xs_[piece] - xs_[piece - 1];
        const double rise = ys_[piece] - ys_[piece - 1];
        const double first = slopes_[piece - 1] * width;
        const double last = slopes_[piece] * width;
        const double t = (x - xs_[piece - 1]) / width;
        return ys_[piece - 1] + t * (first + t * (3 * rise - 2 * first - last + t * (first + last - 2 * rise)));
    }

private:
    Numbers xs_;
    Numbers ys_;
    Numbers slopes_;
};

template <class Kind>
constexpr CurveType type_of{Kind::joints, [](const Numbers& xs, const Numbers& ys) -> std::shared_ptr<const Curve> {
                                return std::make_shared<Kind>(xs, ys);
                            }};

}  // namespace

const CurveType* curve_type(char letter) {
    return letter == 'P' ? &type_of<LagrangeCurve> : letter == 'S' ? &type_of<MonotoneSpline> : nullptr;
}

}  // namespace simrun::stdlib
