// Functions of one real. Angles are in radians.
#include <cmath>

#include "library/families.hpp"
#include "library/procedure.hpp"

namespace simrun {
namespace {

double absolute(double x) {
    return std::abs(x);
}

double arctangent(double x) {
    return std::atan(x);
}

double cosine(double angle) {
    return std::cos(angle);
}

double sine(double angle) {
    return std::sin(angle);
}

// No double is near enough to a pole for this to overflow.
double tangent(double angle) {
    return std::tan(angle);
}

double whole_part(double x) {
    return std::trunc(x) + 0.0;  // adding 0 turns -0 into 0
}

double power_of_e(double x) {
    const double result = std::exp(x);
    if (std::isinf(result)) {
        fail("arithmetic overflow: the argument of EXP is {}, but must not be above about 709.78", x);
    }
    return result;
}

double logarithm(double x) {
    if (x <= 0) {
        fail("the argument of LOG is {}, but must be above 0", x);
    }
    return std::log(x);
}

double square_root(double x) {
    if (x < 0) {
        throw RunError(fmt::format("the argument of SQR is {}, but must not be negative", x),
                       "SQR is the square root; for the square of x, write x^2");
    }
    return std::sqrt(x);
}

}  // namespace

Library maths_procedures() {
    return {
        {"ABS", procedure<absolute>({"x"})},    {"ATN", procedure<arctangent>({"x"})},
        {"COS", procedure<cosine>({"angle"})},  {"EXP", procedure<power_of_e>({"x"})},
        {"INT", procedure<whole_part>({"x"})},  {"LOG", procedure<logarithm>({"x"})},
        {"SIN", procedure<sine>({"angle"})},    {"SQR", procedure<square_root>({"x"})},
        {"TAN", procedure<tangent>({"angle"})},
    };
}

}  // namespace simrun
