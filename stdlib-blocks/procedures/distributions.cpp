// The 24 distributions as procedures: evaluate the arguments, check them, and only then draw.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>

#include "engine/run.hpp"
#include "stdlib-blocks/procedures/distribution.hpp"
#include "stdlib-blocks/procedures/families.hpp"
#include "stdlib-blocks/procedures/samplers.hpp"
#include "stdlib-blocks/procedures/uniform_draw.hpp"

namespace simrun::stdlib {
namespace {

template <auto sampler, std::size_t arity, std::size_t... index>
double call_sampler(Run& run, const std::array<double, arity>& arguments, std::index_sequence<index...> /*indices*/) {
    RandomStream& stream = run.random[static_cast<EntityNumber>(arguments[0])];
    if constexpr (requires { sampler(stream, arguments[index + 1]...); }) {
        return sampler(stream, arguments[index + 1]...);
    } else {
        return sampler(stream, run.random.spare_normal(stream), arguments[index + 1]...);
    }
}

template <auto sampler, std::size_t arity>
double draw(Run& run, const Distribution& distribution, const std::array<double, arity>& arguments) {
    const double result = call_sampler<sampler>(run, arguments, std::make_index_sequence<arity - 1>());
    if (!std::isfinite(result)) {
        distribution.fail_overflow(arguments);
    }
    return result;
}

// A call whose arguments were known, and found valid, at translation. Most calls are.
template <auto sampler, class Base, std::size_t arity>
class ConstantDraw final : public Base {
public:
    ConstantDraw(Distribution distribution, const std::array<double, arity>& arguments)
        : arguments_(arguments), distribution_(std::move(distribution)) {}

    double number(Run& run) const override { return draw<sampler>(run, distribution_, arguments_); }

private:
    std::array<double, arity> arguments_;
    Distribution distribution_;
};

template <auto sampler, class Base, std::size_t arity>
class ComputedDraw final : public Base {
public:
    ComputedDraw(Distribution distribution, std::vector<Operand> operands)
        : operands_(std::move(operands)), distribution_(std::move(distribution)) {}

    double number(Run& run) const override {
        std::array<double, arity> arguments;
        for (std::size_t index = 0; index < arity; ++index) {
            arguments[index] = operands_[index].number(run);
        }
        if (!distribution_.accepts(arguments)) {
            distribution_.fail_invalid(arguments);
        }
        return draw<sampler>(run, distribution_, arguments);
    }

private:
    std::vector<Operand> operands_;
    Distribution distribution_;
};

// An invalid constant gets the checking node, since the call may never be reached.
template <auto sampler, class Base, std::size_t arity>
ExpressionPtr compile_draw(const Distribution& distribution, std::vector<Operand> operands) {
    std::array<double, arity> constants{};
    std::ranges::transform(operands, constants.begin(), &Operand::constant);
    if (std::ranges::all_of(operands, &Operand::is_constant) && distribution.accepts(constants)) {
        return std::make_shared<ConstantDraw<sampler, Base, arity>>(distribution, constants);
    }
    return std::make_shared<ComputedDraw<sampler, Base, arity>>(distribution, std::move(operands));
}

// The commonest of all operands: Exponential() with known arguments, which need no check at each draw.
class ExponentialDraw final : public Expression {
public:
    // With arguments up to this, no result can overflow.
    static constexpr double largest_argument = 1e300;

    ExponentialDraw(EntityNumber stream, double locate, double scale)
        : stream_(stream), locate_(locate), scale_(scale) {}

    double number(Run& run) const override { return sample::exponential(run.random[stream_], locate_, scale_); }

private:
    EntityNumber stream_;
    double locate_;
    double scale_;
};

ExpressionPtr compile_exponential(const Distribution& distribution, std::vector<Operand> operands) {
    const std::array known{operands[0].constant(), operands[1].constant(), operands[2].constant()};
    const auto [stream, least, spread] = known;
    if (std::ranges::all_of(operands, &Operand::is_constant) && distribution.accepts(known) &&
        std::abs(least) + spread <= ExponentialDraw::largest_argument) {
        return std::make_shared<ExponentialDraw>(static_cast<EntityNumber>(stream), least, spread);
    }
    return std::make_shared<ComputedDraw<sample::exponential, Expression, 3>>(distribution, std::move(operands));
}

ExpressionPtr compile_uniform(const Distribution& distribution, std::vector<Operand> operands) {
    const std::array known{operands[0].constant(), operands[1].constant(), operands[2].constant()};
    const auto [stream, least, most] = known;
    if (std::ranges::all_of(operands, &Operand::is_constant) && distribution.accepts(known) &&
        std::isfinite(most - least)) {
        return std::make_shared<UniformDraw>(static_cast<EntityNumber>(stream), least, most);
    }
    return std::make_shared<ComputedDraw<sample::uniform, Expression, 3>>(distribution, std::move(operands));
}

using Compiler = ExpressionPtr (*)(const Distribution&, std::vector<Operand>);

Library::value_type entry(std::string_view name, std::vector<Distribution::Parameter> parameters, Compiler compiler) {
    const Distribution distribution(name, std::move(parameters));
    const auto compile = [distribution, compiler](std::vector<Operand> operands) {
        return compiler(distribution, std::move(operands));
    };
    return {std::string(name), {distribution.parameter_names(), compile}};
}

template <auto sampler, class... Parameters>
Library::value_type continuous(std::string_view name, Parameters... parameters) {
    return entry(name, {parameters...}, compile_draw<sampler, Expression, 1 + sizeof...(parameters)>);
}

template <auto sampler, class... Parameters>
Library::value_type discrete(std::string_view name, Parameters... parameters) {
    return entry(name, {parameters...}, compile_draw<sampler, IntegerExpression, 1 + sizeof...(parameters)>);
}

using Parameter = Distribution::Parameter;

constexpr Parameter locate{"locate", Domain::real};
constexpr Parameter scale{"scale", Domain::positive};
constexpr Parameter shape{"shape", Domain::positive};
constexpr Parameter shape1{"shape1", Domain::positive};
constexpr Parameter shape2{"shape2", Domain::positive};
constexpr Parameter min{"min", Domain::real};
constexpr Parameter max{"max", Domain::above_min};
constexpr Parameter probability{"probability", Domain::probability};

}  // namespace

Library distribution_procedures() {
    return {
        continuous<sample::beta>("BETA", min, max, shape1, shape2),
        discrete<sample::binomial>("BINOMIAL", Parameter{"trial count", Domain::count}, probability),
        discrete<sample::discrete_uniform>("DUNIFORM", Parameter{"min", Domain::whole},
                                           Parameter{"max", Domain::whole_from_min}),
        entry("EXPONENTIAL", {locate, scale}, compile_exponential),
        continuous<sample::largest_extreme>("EXTVALA", locate, scale),
        continuous<sample::smallest_extreme>("EXTVALB", locate, scale),
        continuous<sample::gamma>("GAMMA", locate, scale, shape),
        discrete<sample::geometric>("GEOMETRIC", probability),
        continuous<sample::inverse_gaussian>("INVGAUSS", locate, scale, shape),
        continuous<sample::inverse_weibull>("INVWEIBULL", locate, scale, shape),
        continuous<sample::laplace>("LAPLACE", locate, scale),
        continuous<sample::logistic>("LOGISTIC", locate, scale),
        continuous<sample::log_laplace>("LOGLAPLACE", locate, scale, shape),
        continuous<sample::log_logistic>("LOGLOGIS", locate, scale, shape),
        continuous<sample::log_normal>("LOGNORMAL", locate, Parameter{"mu", Domain::real},
                                       Parameter{"sigma", Domain::positive}),
        discrete<sample::negative_binomial>("NEGBINOM", Parameter{"success count", Domain::count}, probability),
        continuous<sample::normal>("NORMAL", Parameter{"mean", Domain::real},
                                   Parameter{"standard deviation", Domain::positive}),
        continuous<sample::pareto>("PARETO", Parameter{"least value", Domain::positive},
                                   Parameter{"exponent", Domain::positive}),
        continuous<sample::pearson5>("PEARSON5", locate, scale, shape),
        continuous<sample::pearson6>("PEARSON6", locate, scale, shape1, shape2),
        discrete<sample::poisson>("POISSON", Parameter{"mean", Domain::positive}),
        continuous<sample::triangular>("TRIANGULAR", min, max, Parameter{"mode", Domain::between_min_and_max}),
        entry("UNIFORM", {min, max}, compile_uniform),
        continuous<sample::weibull>("WEIBULL", locate, scale, shape),
    };
}

}  // namespace simrun::stdlib
