// Functions of one real. Angles are in radians.
#include <cmath>

#include "engine/kernel/logarithm.hpp"
#include "engine/run.hpp"
#include "stdlib-blocks/procedures/families.hpp"
#include "stdlib-blocks/procedures/procedure.hpp"
#include "stdlib-blocks/procedures/uniform_draw.hpp"

namespace simrun::stdlib {
namespace {

// Within the rate of an INTEGRATE, the solver must see the argument.
double shown(Run& run, Signal::Kind kind, double argument) {
    if (run.kinks != nullptr) {
        run.kinks->show(kind, argument);
    }
    return argument;
}

double absolute(Run& run, double x) {
    return run.kinks != nullptr ? run.kinks->sign(x, 0) * x : std::abs(x);
}

double arctangent(Run& run, double x) {
    return std::atan(shown(run, Signal::Kind::exponent, x));
}

double cosine(Run& run, double angle) {
    return std::cos(shown(run, Signal::Kind::angle, angle));
}

double sine(Run& run, double angle) {
    return std::sin(shown(run, Signal::Kind::angle, angle));
}

// No double is near enough to a pole for this to overflow.
double tangent(Run& run, double angle) {
    return std::tan(shown(run, Signal::Kind::angle, angle));
}

double whole_part(Run& run, double x) {
    return std::trunc(held_whole_part(run.kinks, x)) + 0.0;  // adding 0 turns -0 into 0
}

class WholePartOfDraw final : public Expression {
public:
    explicit WholePartOfDraw(UniformDraw draw) : draw_(std::move(draw)) {}

    double number(Run& run) const override { return draw_.whole_part(run) + 0.0; }

private:
    UniformDraw draw_;
};

ExpressionPtr compile_whole_part(std::vector<Operand> arguments) {
    if (const UniformDraw* draw = UniformDraw::behind(arguments.front())) {
        return std::make_shared<WholePartOfDraw>(*draw);
    }
    return pure_procedure<whole_part>({"x"}).compile(std::move(arguments));
}

double power_of_e(Run& run, double x) {
    const double result = std::exp(shown(run, Signal::Kind::exponent, x));
    if (std::isinf(result)) {
        fail("arithmetic overflow: the argument of EXP is {}, but must not be above about 709.78", x);
    }
    return result;
}

double checked_logarithm(double x) {
    if (x <= 0) {
        fail("the argument of LOG is {}, but must be above 0", x);
    }
    return logarithm(x);
}

double square_root(Run& run, double x) {
    x = run.kinks != nullptr ? run.kinks->radicand(x) : x;
    if (x < 0) {
        throw RunError(fmt::format("the argument of SQR is {}, but must not be negative", x),
                       "SQR is the square root; for the square of x, write x^2");
    }
    return std::sqrt(x);
}

}  // namespace

Library maths_procedures() {
    return {
        {"ABS", pure_procedure<absolute>({"x"})},    {"ATN", pure_procedure<arctangent>({"x"})},
        {"COS", pure_procedure<cosine>({"angle"})},  {"EXP", pure_procedure<power_of_e>({"x"})},
        {"INT", {{"x"}, compile_whole_part}},        {"LOG", pure_procedure<checked_logarithm>({"x"})},
        {"SIN", pure_procedure<sine>({"angle"})},    {"SQR", pure_procedure<square_root>({"x"})},
        {"TAN", pure_procedure<tangent>({"angle"})},
    };
}

}  // namespace simrun::stdlib
