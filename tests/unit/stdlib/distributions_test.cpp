#include <fmt/format.h>

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <functional>
#include <numbers>
#include <set>

#include "stdlib-blocks/procedures/samplers.hpp"
#include "unit/stdlib/library_test.hpp"

namespace simrun::stdlib {
namespace {

using Cdf = std::function<double(double)>;
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

double beta_cdf(double a, double b, double x) {
    return boost::math::ibeta(a, b, x, InDoubles());
}

double gamma_cdf(double shape, double x) {
    return boost::math::gamma_p(shape, x, InDoubles());
}

double normal_cdf(double z) {
    return std::erfc(-z / std::numbers::sqrt2) / 2;
}

Cdf binomial_cdf(double n, double p) {
    return [=](double k) { return k < 0 ? 0 : k >= n ? 1 : 1 - beta_cdf(k + 1, n - k, p); };
}

Cdf poisson_cdf(double mean) {
    return [=](double k) { return k < 0 ? 0 : 1 - gamma_cdf(k + 1, mean); };
}

Cdf negative_binomial_cdf(double successes, double p) {
    return [=](double k) { return k < 0 ? 0 : beta_cdf(successes, k + 1, p); };
}

// A number that translation cannot see.
class Computed : public Expression {
public:
    explicit Computed(double number) : number_(number) {}
    double number(Run& /*run*/) const override { return number_; }

private:
    double number_;
};

Argument computed(double number) {
    return {std::make_shared<Computed>(number)};
}

class Distributions : public LibraryTest {
protected:
    void expect_first_values(const std::string& name, const Arguments& arguments, const std::vector<double>& values) {
        run.random.reseed(1, 1);
        for (const double value : values) {
            EXPECT_NEAR(call(name, arguments).number(), value, 5e-7) << name;
        }
    }

    void expect_law(const std::string& name, const Arguments& arguments, const Cdf& cdf) {
        EXPECT_FALSE(call(name, arguments).is_integer()) << name;
        expect_fit(name, arguments, cdf, 0);
    }

    void expect_discrete_law(const std::string& name, const Arguments& arguments, const Cdf& cdf) {
        const double drawn = call(name, arguments).number();
        EXPECT_EQ(drawn, std::floor(drawn)) << name;
        expect_fit(name, arguments, cdf, 1);
    }

    // Either a number or a stop, and soon.
    void expect_an_end(const std::string& name, const Arguments& arguments) {
        for (int draw = 0; draw < 5; ++draw) {
            try {
                EXPECT_TRUE(std::isfinite(call(name, arguments).number())) << name;
            } catch (const RunError&) {
                return;
            }
        }
    }

private:
    // Kolmogorov and Smirnov's test at the 0.1% level, on every tenth of the sorted draws.
    // `step` is the distance to the next lower value that can be drawn.
    void expect_fit(const std::string& name, const Arguments& arguments, const Cdf& cdf, double step) {
        constexpr int count = 20'000;
        const ExpressionPtr node = compile(name, arguments);
        run.random.reseed(1, 12345);
        run.random.spare_normal(run.random[1]).reset();
        std::vector<double> draws(count);
        std::ranges::generate(draws, [&] { return node->number(run); });
        std::ranges::sort(draws);
        double distance = 0;
        for (int rank = 0; rank < count; rank += 10) {
            ASSERT_FALSE(std::isnan(cdf(draws[rank]))) << name << " cannot give " << draws[rank];
            const double below = static_cast<double>(rank) / count;
            distance = std::max({distance, below + 1.0 / count - cdf(draws[rank]), cdf(draws[rank] - step) - below});
        }
        EXPECT_LT(distance * std::sqrt(count), 1.95) << name << ", ending in " << arguments.back().constant();
    }
};

TEST_F(Distributions, GiveGpssWorldsDigits) {
    expect_first_values("EXPONENTIAL", {1, 0, 10}, {1.715407, 2.513926, 1.267079, 13.451793, 7.688346});
    expect_first_values("UNIFORM", {1, 5, 15}, {13.42366, 12.77717, 13.80991, 7.60493, 9.63553});
    expect_first_values("DUNIFORM", {1, 1, 6}, {6, 5, 6, 2, 3, 1});
    expect_first_values("POISSON", {1, 4}, {5, 2, 8, 5, 1, 7});
    expect_first_values("GAMMA", {1, 0, 2, 3}, {14.687742, 5.620638, 4.497672, 10.794737, 8.491906});
    expect_first_values("NORMAL", {1, 10, 2}, {11.102352, 10.894195, 11.098985, 9.309132, 9.851978});
}

// Stream 1 begins 0.842366, 0.777717, 0.880991, 0.260493, 0.463553, 0.083898.
TEST_F(Distributions, CountTrialsAsGpssWorldDoes) {
    expect_first_values("BINOMIAL", {1, 3, 0.8}, {1, 3});
    expect_first_values("GEOMETRIC", {1, 0.2}, {0, 1, 0, 6, 3, 11});
}

TEST_F(Distributions, DrawTheSameFromComputedArguments) {
    expect_first_values("EXPONENTIAL", {computed(1.9), "0", computed(10)}, {1.715407, 2.513926});
    expect_first_values("DUNIFORM", {1, computed(1.9), 6.9}, {6, 5, 6, 2, 3, 1});
}

TEST_F(Distributions, EvaluateArgumentsFromTheLeftAndDrawLast) {
    const double min = 0.842366;
    const double max = 1.777717;
    EXPECT_NEAR(real("UNIFORM", {1, compile("UNIFORM", {1, 0, 1}), compile("UNIFORM", {1, 1, 2})}),
                min + (max - min) * 0.880991, 1e-12);
}

TEST_F(Distributions, NormalKeepsOneSpareForAllStreams) {
    EXPECT_NEAR(real("NORMAL", {1, 10, 2}), 11.102352, 5e-7);
    EXPECT_NEAR(real("NORMAL", {101, 0, 1}), (10.894195 - 10) / 2, 5e-7);
    EXPECT_EQ(run.random[101].uniform(), RandomSource(101, run.world_faults).uniform());
}

TEST_F(Distributions, DiscreteOnesGiveIntegers) {
    EXPECT_EQ(integer("DUNIFORM", {1, -3, -3}), -3);
    EXPECT_GE(integer("BINOMIAL", {1, 5, 0.5}), 0);
    EXPECT_GE(integer("GEOMETRIC", {1, computed(0.5)}), 0);
    EXPECT_GE(integer("NEGBINOM", {1, 5, 0.5}), 0);
    EXPECT_GE(integer("POISSON", {1, 5}), 0);
}

TEST_F(Distributions, PoissonMultipliesUniformsUpToItsBound) {
    RandomSource twin(1, run.world_faults);
    double count = -1;
    for (double time = 0; time <= sample::max_exact_poisson_mean; ++count) {
        time -= std::log(twin.uniform());
    }
    EXPECT_EQ(integer("POISSON", {1, sample::max_exact_poisson_mean}), count);
    EXPECT_EQ(run.random[1].uniform(), twin.uniform());
}

TEST_F(Distributions, BinomialDrawsEachTrialUpToItsBound) {
    RandomSource twin(1, run.world_faults);
    double count = 0;
    for (Count trial = 0; trial < sample::max_exact_binomial_trials; ++trial) {
        count += twin.uniform() <= 0.3 ? 1 : 0;
    }
    EXPECT_EQ(integer("BINOMIAL", {1, static_cast<double>(sample::max_exact_binomial_trials), 0.3}), count);
}

TEST_F(Distributions, ShiftedAndScaledOnesFollowTheirLaws) {
    const auto expect = [this](const std::string& name, const Arguments& shapes, const Cdf& standard) {
        Arguments arguments = {1, 5, 2};
        arguments.insert(arguments.end(), shapes.begin(), shapes.end());
        expect_law(name, arguments, [&](double x) { return standard((x - 5) / 2); });
    };
    expect("EXPONENTIAL", {}, [](double z) { return 1 - std::exp(-z); });
    expect("EXTVALA", {}, [](double z) { return std::exp(-std::exp(-z)); });
    expect("EXTVALB", {}, [](double z) { return 1 - std::exp(-std::exp(z)); });
    expect("LAPLACE", {}, [](double z) { return z < 0 ? std::exp(z) / 2 : 1 - std::exp(-z) / 2; });
    expect("LOGISTIC", {}, [](double z) { return 1 / (1 + std::exp(-z)); });
    expect("NORMAL", {}, normal_cdf);
    for (const double a : {0.4, 1.0, 3.0}) {
        expect("GAMMA", {a}, [=](double z) { return gamma_cdf(a, z); });
        expect("LOGLAPLACE", {a}, [=](double z) { return z < 1 ? std::pow(z, a) / 2 : 1 - std::pow(z, -a) / 2; });
        expect("LOGLOGIS", {a}, [=](double z) { return 1 / (1 + std::pow(z, -a)); });
        expect("PEARSON5", {a}, [=](double z) { return 1 - gamma_cdf(a, 1 / z); });
        expect("PEARSON6", {a, 2.5}, [=](double z) { return beta_cdf(a, 2.5, z / (1 + z)); });
        expect("WEIBULL", {a}, [=](double z) { return 1 - std::exp(-std::pow(z, a)); });
    }
}

TEST_F(Distributions, OtherContinuousOnesFollowTheirLaws) {
    expect_law("BETA", {1, 2, 6, 2, 5}, [](double x) { return beta_cdf(2, 5, (x - 2) / 4); });
    expect_law("BETA", {1, 2, 6, 0.5, 0.8}, [](double x) { return beta_cdf(0.5, 0.8, (x - 2) / 4); });
    expect_law("INVWEIBULL", {1, 5, 2, 3}, [](double x) { return std::exp(-std::pow(3 * (x - 5), -2)); });
    expect_law("LOGNORMAL", {1, 5, -1, 0.5}, [](double x) { return normal_cdf((std::log(x - 5) + 1) / 0.5); });
    expect_law("PARETO", {1, 2, 3}, [](double x) { return 1 - std::pow(2 / x, 3); });
    expect_law("TRIANGULAR", {1, 2, 10, 4},
               [](double x) { return x < 4 ? (x - 2) * (x - 2) / 16 : 1 - (10 - x) * (10 - x) / 48; });
    expect_law("UNIFORM", {1, -2, 6}, [](double x) { return (x + 2) / 8; });
}

TEST_F(Distributions, InverseGaussianFollowsItsLaw) {
    for (const double shape : {1e-9, 0.5, 30.0}) {
        expect_law("INVGAUSS", {1, 0, 2, shape}, [=](double x) {
            const double root = std::sqrt(shape / x);
            return normal_cdf(root * (x / 2 - 1)) + std::exp(shape) * normal_cdf(-root * (x / 2 + 1));
        });
    }
}

TEST_F(Distributions, DiscreteOnesFollowTheirLaws) {
    expect_discrete_law("BINOMIAL", {1, 12, 0.3}, binomial_cdf(12, 0.3));
    expect_discrete_law("DUNIFORM", {1, -2, 5}, [](double k) { return (k + 3) / 8; });
    expect_discrete_law("GEOMETRIC", {1, 0.2}, negative_binomial_cdf(1, 0.2));
    expect_discrete_law("NEGBINOM", {1, 4, 0.3}, negative_binomial_cdf(4, 0.3));
    expect_discrete_law("POISSON", {1, 0.1}, poisson_cdf(0.1));
    expect_discrete_law("POISSON", {1, 30}, poisson_cdf(30));
}

TEST_F(Distributions, LawsHoldBeyondTheBounds) {
    expect_discrete_law("POISSON", {1, 701}, poisson_cdf(701));
    expect_discrete_law("POISSON", {1, 1e12}, [](double k) { return normal_cdf((k - 1e12) / 1e6); });
    expect_discrete_law("BINOMIAL", {1, 100'001, 0.3}, binomial_cdf(100'001, 0.3));
    expect_discrete_law("BINOMIAL", {1, 1e9, 3e-9}, poisson_cdf(3));
    expect_discrete_law("NEGBINOM", {1, 101, 0.9}, negative_binomial_cdf(101, 0.9));
    expect_discrete_law("GEOMETRIC", {1, 1e-20}, [](double k) { return 1 - std::exp(-k * 1e-20); });
    for (const double shape : {sample::max_exact_gamma_shape, 2 * sample::max_exact_gamma_shape, 1e20}) {
        expect_law("GAMMA", {1, 0, 1, shape}, [=](double x) { return normal_cdf((x - shape) / std::sqrt(shape)); });
    }
}

// A seed whose first state ends in these twenty bits, so that they are its first uniform, in millionths.
EntityNumber seed_before(std::uint64_t millionths, std::uint64_t high_bits) {
    constexpr std::uint64_t inverse_multiplier = 58743242;
    return static_cast<EntityNumber>((high_bits << 20 | millionths) * inverse_multiplier % RandomStream::modulus);
}

// Each draw is made where the stream's uniform is that many millionths. The rest of its digits must be uniform too.
TEST_F(Distributions, RareChancesAreRightWithinOneMillionth) {
    const auto share = [this](std::uint64_t millionths, const std::string& name, const Arguments& arguments,
                              double least) {
        constexpr int seeds = 2000;
        const ExpressionPtr node = compile(name, arguments);
        double count = 0;
        for (std::uint64_t high_bits = 1; high_bits <= seeds; ++high_bits) {
            run.random.reseed(1, seed_before(millionths, high_bits));
            count += node->number(run) >= least ? 1 : 0;
        }
        return count / seeds;
    };
    constexpr double five_errors = 0.056;
    EXPECT_NEAR(share(0, "BINOMIAL", {1, 1, 3e-7}, 1), 0.3, five_errors);
    EXPECT_EQ(share(10, "BINOMIAL", {1, 1, 1e-5}, 1), 0);
    EXPECT_NEAR(share(999'999, "BINOMIAL", {1, 1, 1 - 3e-7}, 1), 0.7, five_errors);
    EXPECT_NEAR(share(999'999, "POISSON", {1, 3e-7}, 1), 0.3, five_errors);
    EXPECT_NEAR(share(0, "GEOMETRIC", {1, 1 - 3e-7}, 1), 0.3, five_errors);
    EXPECT_NEAR(share(999'999, "GEOMETRIC", {1, 3e-7}, 1), 0.7, five_errors);
    EXPECT_NEAR(share(5, "DUNIFORM", {1, 0, 9'999'999}, 57), 0.3, five_errors);
    EXPECT_NEAR(share(0, "PARETO", {1, 1, 1}, 1 / 3e-7), 0.3, five_errors);
    EXPECT_EQ(share(0, "POISSON", {1, 500}, 350), 1);
    EXPECT_EQ(host.faults.size(), 1);
}

TEST_F(Distributions, BetaWithTinyShapesGivesItsEnds) {
    std::set<double> seen;
    for (int draw = 0; draw < 100; ++draw) {
        seen.insert(real("BETA", {1, 2, 6, 1e-9, 1e-9}));
    }
    EXPECT_EQ(seen, (std::set<double>{2, 6}));
}

TEST_F(Distributions, NoArgumentHangsOrGivesInfinity) {
    const std::vector<double> extremes = {-1.7e308, 5e-324, 1e-300, 0.5, 1 - 1e-16, 1, 1 + 3e-16, 9e15, 1.7e308};
    int distributions = 0;
    for (const auto& [name, procedure] : library()) {
        if (procedure.parameters.empty() || procedure.parameters[0].name != "stream" ||
            std::set<std::string>{"OPEN", "CLOSE", "READ", "WRITE", "SEEK"}.contains(name)) {
            continue;
        }
        ++distributions;
        const auto combinations = static_cast<std::size_t>(std::pow(extremes.size(), procedure.parameters.size() - 1));
        for (std::size_t combination = 0; combination < combinations; ++combination) {
            Arguments arguments = {1};
            for (std::size_t rest = combination; arguments.size() < procedure.parameters.size();
                 rest /= extremes.size()) {
                arguments.emplace_back(extremes[rest % extremes.size()]);
            }
            expect_an_end(name, arguments);
        }
    }
    EXPECT_EQ(distributions, 24);
}

TEST_F(Distributions, StopsNameTheParameterAndItsValue) {
    EXPECT_EQ(stop("EXPONENTIAL", {1, 0, 0}), "the scale of EXPONENTIAL is 0, but must be above 0");
    EXPECT_EQ(stop("EXPONENTIAL", {1, 0, computed(-2.5)}), "the scale of EXPONENTIAL is -2.5, but must be above 0");
    EXPECT_EQ(stop("NORMAL", {0, 0, 1}), "the stream of NORMAL is 0, but must be from 1 to 2147483646");
    EXPECT_EQ(stop("NORMAL", {2147483647, 0, 1}),
              "the stream of NORMAL is 2147483647, but must be from 1 to 2147483646");
    EXPECT_EQ(stop("UNIFORM", {1, 3, 3}), "the max of UNIFORM is 3, but must be above the min, 3");
    EXPECT_EQ(stop("DUNIFORM", {1, 3, 2}), "the max of DUNIFORM is 2, but must be at least the min, 3");
    EXPECT_EQ(stop("DUNIFORM", {1, -1e20, 2}), "the min of DUNIFORM is -1e+20, but must be from -2^53 to 2^53");
    EXPECT_EQ(stop("DUNIFORM", {1, 0, 1e20}), "the max of DUNIFORM is 1e+20, but must be at most 2^53");
    EXPECT_EQ(stop("TRIANGULAR", {1, 2, 4, 10}),
              "the mode of TRIANGULAR is 10, but must be above the min, 2, and below the max, 4");
    EXPECT_EQ(stop("GEOMETRIC", {1, 1}), "the probability of GEOMETRIC is 1, but must be above 0 and below 1");
    EXPECT_EQ(stop("BINOMIAL", {1, 0.5, 0.5}), "the trial count of BINOMIAL is 0.5, but must be 1 or more");
    EXPECT_EQ(stop("NEGBINOM", {1, 1e20, 0.5}), "the success count of NEGBINOM is 1e+20, but must be at most 2^53");
    EXPECT_EQ(run.random[1].uniform(), 0.842366) << "a stop draws nothing";
    EXPECT_EQ(stop("LOGNORMAL", {1, 0, 1000, 1}),
              "arithmetic overflow: LOGNORMAL(1, 0, 1000, 1) drew a value that is too large");
}

TEST_F(Distributions, EveryParameterThatCannotBeZeroIsChecked) {
    const std::map<std::string, Arguments> valid = {
        {"BETA", {1, 0, 1, 1, 1}},     {"BINOMIAL", {1, 1, 0.5}},   {"EXPONENTIAL", {1, 0, 1}},
        {"EXTVALA", {1, 0, 1}},        {"EXTVALB", {1, 0, 1}},      {"GAMMA", {1, 0, 1, 1}},
        {"GEOMETRIC", {1, 0.5}},       {"INVGAUSS", {1, 0, 1, 1}},  {"INVWEIBULL", {1, 0, 1, 1}},
        {"LAPLACE", {1, 0, 1}},        {"LOGISTIC", {1, 0, 1}},     {"LOGLAPLACE", {1, 0, 1, 1}},
        {"LOGLOGIS", {1, 0, 1, 1}},    {"LOGNORMAL", {1, 0, 0, 1}}, {"NEGBINOM", {1, 1, 0.5}},
        {"NORMAL", {1, 0, 1}},         {"PARETO", {1, 1, 1}},       {"PEARSON5", {1, 0, 1, 1}},
        {"PEARSON6", {1, 0, 1, 1, 1}}, {"POISSON", {1, 1}},         {"TRIANGULAR", {1, 0, 2, 1}},
        {"UNIFORM", {1, 0, 1}},        {"WEIBULL", {1, 0, 1, 1}},   {"DUNIFORM", {1, 0, 0}}};
    for (const auto& [name, arguments] : valid) {
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            Arguments changed = arguments;
            changed[index] = 0;
            const std::string blame =
                fmt::format("the {} of {} is 0,", library().at(name).parameters[index].name, name);
            EXPECT_TRUE(stop(name, changed).starts_with(arguments[index].constant() == 0 ? "no stop" : blame)) << blame;
        }
    }
}

}  // namespace
}  // namespace simrun::stdlib
