// The 24 distributions as procedures: evaluate the arguments, check them, and only then draw.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/graph/means.hpp"
#include "engine/kernel/random.hpp"
#include "engine/kernel/run_error.hpp"
#include "engine/run.hpp"
#include "stdlib-blocks/procedures/exponential_draw.hpp"
#include "stdlib-blocks/procedures/families.hpp"
#include "stdlib-blocks/procedures/samplers.hpp"
#include "stdlib-blocks/procedures/uniform_draw.hpp"

namespace simrun::stdlib {
namespace {

// Where a whole number is needed, a fraction is dropped.
enum class Domain {
    stream,
    real,
    positive,
    probability,
    count,
    whole,
    // These compare with the first parameters after the stream, which are the min and the max.
    above_min,
    whole_from_min,
    between_min_and_max,
};

// The arguments of one call. The stream is the first.
using DistributionArguments = std::span<const double>;

// The mean of the draws. It must be linear in the arguments, as it is also used on their means.
using MeanFormula = double (*)(DistributionArguments);

// A distribution's parameters, and the values that each may take.
class Distribution {
public:
    struct Parameter {
        std::string_view name;
        Domain domain;
    };

    // `parameters` are those after the stream. `mean` may be null.
    Distribution(std::string_view name, std::vector<Parameter> parameters, MeanFormula mean);

    [[nodiscard]] std::vector<std::string> parameter_names() const;

    [[nodiscard]] std::optional<Mean> mean(DistributionArguments arguments) const {
        return mean_ != nullptr ? std::optional(Mean{mean_(arguments), true}) : std::nullopt;
    }

    [[nodiscard]] bool accepts(DistributionArguments arguments) const {
        return first_invalid(arguments) == arguments.size();
    }
    [[noreturn]] void fail_invalid(DistributionArguments arguments) const;
    [[noreturn]] void fail_overflow(DistributionArguments arguments) const;

private:
    static constexpr std::size_t min_index = 1;
    static constexpr std::size_t max_index = 2;
    // Beyond 2^53 a real cannot hold every whole number exactly.
    static constexpr double largest_whole = 9007199254740992.0;

    [[nodiscard, gnu::noinline]] std::size_t first_invalid(DistributionArguments arguments) const {
        std::size_t index = 0;
        while (index < arguments.size() && contains(parameters_[index].domain, arguments[index], arguments)) {
            ++index;
        }
        return index;
    }

    static bool contains(Domain domain, double value, DistributionArguments arguments) {
        switch (domain) {
        case Domain::stream:
            return value >= 1 && value < RandomStream::modulus;
        case Domain::real:
            return true;
        case Domain::positive:
            return value > 0;
        case Domain::probability:
            return value > 0 && value < 1;
        case Domain::count:
            return value >= 1 && value <= largest_whole;
        case Domain::whole:
            return std::abs(value) <= largest_whole;
        case Domain::above_min:
            return value > arguments[min_index];
        case Domain::whole_from_min:
            return std::trunc(value) >= std::trunc(arguments[min_index]) && value <= largest_whole;
        case Domain::between_min_and_max:
            return value > arguments[min_index] && value < arguments[max_index];
        }
        return false;
    }

    static std::string requirement(Domain domain, double value, DistributionArguments arguments);
    [[nodiscard]] std::string usage() const;

    std::string_view name_;
    std::vector<Parameter> parameters_;
    MeanFormula mean_;
};

Distribution::Distribution(std::string_view name, std::vector<Parameter> parameters, MeanFormula mean)
    : name_(name), parameters_(std::move(parameters)), mean_(mean) {
    parameters_.insert(parameters_.begin(), {"stream", Domain::stream});
}

std::vector<std::string> Distribution::parameter_names() const {
    std::vector<std::string> names;
    names.reserve(parameters_.size());
    for (const Parameter& parameter : parameters_) {
        names.emplace_back(parameter.name);
    }
    return names;
}

std::string Distribution::requirement(Domain domain, double value, DistributionArguments arguments) {
    switch (domain) {
    case Domain::stream:
        return fmt::format("from 1 to {}", RandomStream::modulus - 1);
    case Domain::probability:
        return "above 0 and below 1";
    case Domain::count:
        return value < 1 ? "1 or more" : "at most 2^53";
    case Domain::whole:
        return "from -2^53 to 2^53";
    case Domain::above_min:
        return fmt::format("above the min, {}", arguments[min_index]);
    case Domain::whole_from_min:
        return value > largest_whole ? "at most 2^53" : fmt::format("at least the min, {}", arguments[min_index]);
    case Domain::between_min_and_max:
        return fmt::format("above the min, {}, and below the max, {}", arguments[min_index], arguments[max_index]);
    default:
        return "above 0";
    }
}

// The usual mistake is to give the arguments in another program's order.
std::string Distribution::usage() const {
    return fmt::format("the arguments are {}({})", name_, fmt::join(parameter_names(), ", "));
}

void Distribution::fail_invalid(DistributionArguments arguments) const {
    const std::size_t index = first_invalid(arguments);
    const auto [parameter, domain] = parameters_[index];
    throw RunError(fmt::format("the {} of {} is {}, but must be {}", parameter, name_, arguments[index],
                               requirement(domain, arguments[index], arguments)),
                   usage());
}

void Distribution::fail_overflow(DistributionArguments arguments) const {
    throw RunError(
        fmt::format("arithmetic overflow: {}({}) drew a value that is too large", name_, fmt::join(arguments, ", ")),
        usage());
}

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
    std::optional<Mean> mean(Means& /*means*/) const override { return distribution_.mean(arguments_); }

private:
    std::array<double, arity> arguments_;
    Distribution distribution_;
};

template <auto sampler, class Base, std::size_t arity>
class ComputedDraw : public Base {
public:
    ComputedDraw(Distribution distribution, std::vector<Operand> operands) : distribution_(std::move(distribution)) {
        std::ranges::move(operands, operands_.begin());
    }

    double number(Run& run) const override {
        std::array<double, arity> arguments;
        for (std::size_t index = 0; index < arity; ++index) {
            arguments[index] = operands_[index].number(run);
        }
        return check_and_draw(run, arguments);
    }

    std::optional<Mean> mean(Means& means) const override {
        std::array<double, arity> arguments{};
        for (std::size_t index = 1; index < arity; ++index) {
            const std::optional<Mean> argument = means.of(operands_[index]);
            if (!argument) {
                return std::nullopt;
            }
            arguments[index] = argument->value;
        }
        return distribution_.mean(arguments);
    }

protected:
    double check_and_draw(Run& run, const std::array<double, arity>& arguments) const {
        if (!distribution_.accepts(arguments)) {
            distribution_.fail_invalid(arguments);
        }
        return draw<sampler>(run, distribution_, arguments);
    }

    std::array<Operand, arity> operands_;

private:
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

// Exponential() with arguments that are computed, most often from names that have an EQU.
// Its own check takes 15 instructions, and the general one 85.
class ComputedExponentialDraw final : public ComputedDraw<sample::exponential, Expression, 3> {
public:
    using ComputedDraw::ComputedDraw;

    double number(Run& run) const override {
        const double stream = operands_[0].number(run);
        const double locate = operands_[1].number(run);
        const double scale = operands_[2].number(run);
        if (stream >= 1 && stream < RandomStream::modulus && scale > 0 &&
            std::abs(locate) + scale <= ExponentialDraw::largest_argument) [[likely]] {
            return sample::exponential(run.random[static_cast<EntityNumber>(stream)], locate, scale);
        }
        return check_and_draw(run, {stream, locate, scale});
    }
};

ExpressionPtr compile_exponential(const Distribution& distribution, std::vector<Operand> operands) {
    const std::array known{operands[0].constant(), operands[1].constant(), operands[2].constant()};
    const auto [stream, least, spread] = known;
    if (std::ranges::all_of(operands, &Operand::is_constant) && distribution.accepts(known) &&
        std::abs(least) + spread <= ExponentialDraw::largest_argument) {
        return std::make_shared<ExponentialDraw>(static_cast<EntityNumber>(stream), least, spread);
    }
    return std::make_shared<ComputedExponentialDraw>(distribution, std::move(operands));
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

Library::value_type entry(std::string_view name, std::vector<Distribution::Parameter> parameters, Compiler compiler,
                          MeanFormula mean) {
    const Distribution distribution(name, std::move(parameters), mean);
    const auto compile = [distribution, compiler](std::vector<Operand> operands) {
        return compiler(distribution, std::move(operands));
    };
    LibraryProcedure procedure{{}, compile};
    for (const std::string& each : distribution.parameter_names()) {
        procedure.parameters.emplace_back(each.c_str(), LibraryProcedure::Parameter::Type::quantity);
    }
    return {std::string(name), std::move(procedure)};
}

template <auto sampler, MeanFormula mean = nullptr, class... Parameters>
Library::value_type continuous(std::string_view name, Parameters... parameters) {
    return entry(name, {parameters...}, compile_draw<sampler, Expression, 1 + sizeof...(parameters)>, mean);
}

template <auto sampler, MeanFormula mean = nullptr, class... Parameters>
Library::value_type discrete(std::string_view name, Parameters... parameters) {
    return entry(name, {parameters...}, compile_draw<sampler, IntegerExpression, 1 + sizeof...(parameters)>, mean);
}

double first_argument(DistributionArguments arguments) {
    return arguments[1];
}

double sum_of_arguments(DistributionArguments arguments) {
    return std::accumulate(arguments.begin() + 1, arguments.end(), 0.0);
}

double average_argument(DistributionArguments arguments) {
    return sum_of_arguments(arguments) / static_cast<double>(arguments.size() - 1);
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
        discrete<sample::discrete_uniform, average_argument>("DUNIFORM", Parameter{"min", Domain::whole},
                                                             Parameter{"max", Domain::whole_from_min}),
        entry("EXPONENTIAL", {locate, scale}, compile_exponential, sum_of_arguments),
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
        continuous<sample::normal, first_argument>("NORMAL", Parameter{"mean", Domain::real},
                                                   Parameter{"standard deviation", Domain::positive}),
        continuous<sample::pareto>("PARETO", Parameter{"least value", Domain::positive},
                                   Parameter{"exponent", Domain::positive}),
        continuous<sample::pearson5>("PEARSON5", locate, scale, shape),
        continuous<sample::pearson6>("PEARSON6", locate, scale, shape1, shape2),
        discrete<sample::poisson, first_argument>("POISSON", Parameter{"mean", Domain::positive}),
        continuous<sample::triangular, average_argument>("TRIANGULAR", min, max,
                                                         Parameter{"mode", Domain::between_min_and_max}),
        entry("UNIFORM", {min, max}, compile_uniform, average_argument),
        continuous<sample::weibull>("WEIBULL", locate, scale, shape),
    };
}

}  // namespace simrun::stdlib
