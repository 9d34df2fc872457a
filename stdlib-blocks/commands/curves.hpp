// Smooth curves through the points of a FUNCTION.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "namespaces.hpp"

namespace simrun::stdlib {

// A curve is made of pieces that are each one polynomial.
class Curve {
public:
    virtual ~Curve() = default;

    // Piece number n runs from joint n-1 to joint n. The solver may read one a little beyond its ends.
    [[nodiscard]] virtual double at(double x, std::size_t piece) const = 0;
};

struct CurveType {
    // Throws RunError unless the xs suit this type. Gives those at which a piece begins or ends.
    std::vector<double> (*joints)(const std::vector<double>& xs);
    std::shared_ptr<const Curve> (*through)(const std::vector<double>& xs, const std::vector<double>& ys);
};

// For P, Lagrange's polynomial, and S, a monotone spline. Null for any other letter.
const CurveType* curve_type(char letter);

}  // namespace simrun::stdlib
