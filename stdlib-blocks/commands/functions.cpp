// FUNCTION: a value that a list of points gives for an argument.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <deque>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/operands.hpp"
#include "engine/graph/node.hpp"
#include "engine/graph/traced_error.hpp"
#include "engine/kernel/random.hpp"
#include "stdlib-blocks/commands/commands.hpp"
#include "stdlib-blocks/commands/curves.hpp"

namespace simrun::stdlib {
namespace {

// How GPSS World samples a FUNCTION whose argument is a random number: by Walker's alias method, and not by looking
// the number up among the points. The order in which cells are paired decides the digits.
class AliasTable {
public:
    // The probability of each cell.
    explicit AliasTable(const std::vector<double>& masses);

    // Both draws always happen, in this order.
    [[gnu::always_inline]] std::uint32_t sample(RandomStream& stream) const {
        RandomSource& source = stream.source();
        const double drawn = source.millionths();
        const Cell& cell = cells_[source.below(outcomes_)];
        const bool stays = cell.is_rare ? stays_rarely(stream, cell, drawn / 1e6) : drawn < cell.in_millionths;
        return cell.alias_and_own[stays ? 1 : 0];  // a branch here could not be predicted
    }

private:
    struct Cell {
        double cutoff;
        std::array<std::uint32_t, 2> alias_and_own;
        bool is_rare;
        double in_millionths = 1e6;  // the cutoff, so that a draw need not wait for a division
    };

    static double cutoff_in_millionths(double cutoff);
    [[gnu::cold, gnu::noinline]] static bool stays_rarely(RandomStream& stream, const Cell& cell, double u) {
        return stream.choose(u < cell.cutoff, stream.refined(u) < cell.cutoff);
    }

    Outcomes outcomes_;
    std::vector<Cell> cells_;
};

// The product is rounded. A whole number must be below it exactly when a millionth of that number is below the cutoff.
double AliasTable::cutoff_in_millionths(double cutoff) {
    const double product = cutoff * 1e6;
    const double nearest = std::round(product);
    return nearest / 1e6 < cutoff ? std::max(product, std::nextafter(nearest, 2e6)) : std::min(product, nearest);
}

// A weight that starts at exactly 1 is light, but one that falls to exactly 1 stays heavy.
AliasTable::AliasTable(const std::vector<double>& masses) : outcomes_(static_cast<std::uint32_t>(masses.size())) {
    std::vector<double> weights;
    std::deque<std::uint32_t> light;
    std::deque<std::uint32_t> heavy;
    for (std::uint32_t index = 0; index < masses.size(); ++index) {
        const double weight = weights.emplace_back(static_cast<double>(masses.size()) * masses[index]);
        cells_.push_back({1, {index, index}, weight > 0 && weight < 0.5 && RandomStream::is_rare(weight)});
        (weight <= 1 ? light : heavy).push_back(index);
    }
    while (!light.empty() && !heavy.empty()) {
        const std::uint32_t receiver = light.front();
        const std::uint32_t donor = heavy.front();
        light.pop_front();
        cells_[receiver].cutoff = weights[receiver];
        cells_[receiver].in_millionths = cutoff_in_millionths(weights[receiver]);
        cells_[receiver].alias_and_own.front() = donor;
        weights[donor] -= 1 - weights[receiver];
        if (weights[donor] < 1) {
            heavy.pop_front();
            light.push_front(donor);
        }
    }
}

using Xs = std::vector<double>;
using Ys = std::vector<Operand>;

// Only the chosen y is evaluated.
template <class Choose>
class Choice final : public Expression {
public:
    Choice(Ys ys, Choose choose, InputRule inputs, MeanRule mean)
        : ys_(std::move(ys)), choose_(std::move(choose)), inputs_(std::move(inputs)), mean_(std::move(mean)) {}

    double number(Run& run) const override { return ys_[choose_(run)].number(run); }
    Value value(Run& run) const override { return ys_[choose_(run)].value(run); }

    void list_inputs(Run& run, Inputs& inputs, Sense sense) const override {
        inputs_ ? inputs_(*this, run, inputs, sense) : Expression::list_inputs(run, inputs, sense);
    }
    std::optional<Mean> mean(Means& means) const override { return mean_ ? mean_(means) : std::nullopt; }

private:
    Ys ys_;
    Choose choose_;
    InputRule inputs_;
    MeanRule mean_;
};

template <class Choose>
Operand choice(const Ys& ys, Choose choose, InputRule inputs, MeanRule mean = {}) {
    return {std::make_shared<Choice<Choose>>(ys, std::move(choose), std::move(inputs), std::move(mean))};
}

// The first point at or beyond the argument. If there is none, the number of points.
[[gnu::always_inline]] inline std::size_t point_for(Run& run, const Xs& xs, double argument) {
    if (run.kinks != nullptr) [[unlikely]] {
        return run.kinks->interval(xs, argument);
    }
    // As std::lower_bound, but with no branch on the argument, which is often random.
    std::size_t first = 0;
    for (std::size_t count = xs.size(); count > 1; count -= count / 2) {
        first += xs[first + count / 2 - 1] < argument ? count / 2 : 0;
    }
    return first + (xs[first] < argument ? 1 : 0);
}

// A random FUNCTION of type C whose ys are all numbers. This is how most models draw their times.
// Knowing each stretch in advance saves a division, and a quarter of the instructions.
class TabulatedDraw final : public Expression {
public:
    // Null if a y must be computed, or is so large that a draw might overflow.
    static ExpressionPtr make(const Specifier& stream, const Xs& masses, const Ys& ys, MeanRule mean) {
        const auto is_plain = [](const Operand& y) { return y.is_constant() && std::abs(y.constant()) < 1e300; };
        return std::ranges::all_of(ys, is_plain) ? std::make_shared<TabulatedDraw>(stream, masses, ys, std::move(mean))
                                                 : nullptr;
    }

    TabulatedDraw(Specifier stream, const Xs& masses, const Ys& ys, MeanRule mean)
        : stream_(std::move(stream)), table_(masses), mean_(std::move(mean)) {
        for (std::size_t cell = 0; cell < ys.size(); ++cell) {
            const double next = ys[std::min(cell + 1, ys.size() - 1)].constant();
            stretches_.push_back({ys[cell].constant(), (next - ys[cell].constant()) / 1e6});
        }
    }

    double number(Run& run) const override {
        RandomStream& random = run.random[stream_(run)];
        const Stretch& stretch = stretches_[table_.sample(random)];
        return stretch.from + stretch.millionth * random.source().millionths();
    }
    std::optional<Mean> mean(Means& means) const override { return mean_(means); }

private:
    struct Stretch {
        double from;
        double millionth;  // of its length
    };

    Specifier stream_;
    AliasTable table_;
    std::vector<Stretch> stretches_;
    MeanRule mean_;
};

template <class Evaluate>
Xs values_of(const std::vector<Operand>& operands, Evaluate evaluate) {
    Xs values(operands.size());
    std::transform(operands.begin(), operands.end(), values.begin(), evaluate);
    return values;
}

// What a FUNCTION statement says. Its x values may be names, and are then known only when it is performed.
struct Definition {
    char type;
    Operand argument;
    Specifier stream;  // given if the argument is a random number
    Ys ys;

    [[nodiscard]] Operand make(const Xs& xs) const {
        if (const auto fall = std::is_sorted_until(xs.begin(), xs.end()); fall != xs.end()) {
            fail("the x values of a function must not decrease, but {:g} comes after {:g}", *fall, *(fall - 1));
        }
        if (type == 'L' || type == 'M') {
            return make_list(xs);
        }
        if (const CurveType* smooth = curve_type(type)) {
            return make_smooth(*smooth, xs);
        }
        if (stream.is_given()) {
            return make_random(xs);
        }
        if (type == 'C') {
            return make_continuous(xs);
        }
        return choice(
            ys,
            [xs, argument = argument](Run& run) {
                return std::min(point_for(run, xs, argument.number(run)), xs.size() - 1);
            },
            inputs());
    }

    // The xs must have passed make().
    [[nodiscard]] Function::ReadyValues ready_values(const Xs& xs) const {
        constexpr std::size_t most_for_each_point = 16;
        const ParameterRead* read = ParameterRead::behind(argument);
        if (read == nullptr || type == 'C' || curve_type(type) != nullptr ||
            !std::ranges::all_of(ys, &Operand::is_constant)) {
            return {};
        }
        std::vector<Value> values;
        for (std::size_t x = 1; static_cast<double>(x) <= xs.back() && x <= most_for_each_point * xs.size(); ++x) {
            values.push_back(ys[std::ranges::lower_bound(xs, x) - xs.begin()].constant_value());
        }
        return {read->parameter().slot(), std::move(values)};
    }

    // A y that is computed may not have been evaluated yet, so its inputs cannot be listed.
    [[nodiscard]] InputRule inputs() const {
        return std::ranges::all_of(ys, &Operand::is_constant) ? inputs_of(argument) : InputRule();
    }

    [[nodiscard]] Operand make_list(const Xs& xs) const {
        if (stream.is_given()) {
            throw RunError("a list function cannot have a random argument", "use type D or E");
        }
        for (std::size_t i = 0; i < xs.size(); ++i) {
            if (xs[i] != static_cast<double>(i + 1)) {
                fail("the x values of a list function must be 1, 2, 3 and so on, but number {} is {:g}", i + 1, xs[i]);
            }
        }
        const IntegerOperand::Range places{"the argument of the list function", 1, static_cast<Count>(xs.size())};
        return choice(
            ys,
            [places, argument = argument](Run& run) {
                return places.check(held_whole_part(run.kinks, argument.number(run))) - 1;
            },
            inputs());
    }

    [[nodiscard]] Operand make_continuous(const Xs& xs) const {
        return node(
            [xs, ys = ys, argument = argument](Run& run) {
                const double x = argument.number(run);
                const std::size_t upper = point_for(run, xs, x);
                if (upper == 0 || upper == xs.size()) {
                    return (upper == 0 ? ys.front() : ys.back()).number(run);
                }
                const double y0 = ys[upper - 1].number(run);
                const double y1 = ys[upper].number(run);
                return finite(y0 + (y1 - y0) * (x - xs[upper - 1]) / (xs[upper] - xs[upper - 1]));
            },
            inputs());
    }

    // If a y must be computed, the curve is made anew at each reading.
    [[nodiscard]] Operand make_smooth(const CurveType& smooth, const Xs& xs) const {
        if (stream.is_given()) {
            throw RunError(fmt::format("a function of type {} cannot have a random argument", type),
                           "use type C, or the argument (Uniform(1,0,1))");
        }
        const Xs joints = smooth.joints(xs);
        const auto known = std::ranges::all_of(ys, &Operand::is_constant)
                               ? smooth.through(xs, values_of(ys, std::mem_fn(&Operand::constant)))
                               : nullptr;
        return node(
            [smooth, xs, joints, known, ys = ys, argument = argument](Run& run) {
                const double x = argument.number(run);
                const std::size_t piece = point_for(run, joints, x);
                if (piece == 0 || piece == joints.size()) {
                    return (piece == 0 ? ys.front() : ys.back()).number(run);
                }
                const auto computed = [&](const Operand& y) { return finite(y.number(run)); };
                return finite(known != nullptr ? known->at(x, piece)
                                               : smooth.through(xs, values_of(ys, computed))->at(x, piece));
            },
            inputs());
    }

    // There are as many cells as points. For type C a cell is the stretch from its point to the next, and the last
    // has whatever is missing from 1, even if that is nothing.
    [[nodiscard]] Operand make_random(const Xs& xs) const {
        check_probabilities(xs);
        Xs masses(xs.size());
        std::adjacent_difference(xs.begin(), xs.end(), masses.begin());
        if (type != 'C') {
            return choice(
                ys,
                [table = AliasTable(masses), stream = stream](Run& run) {
                    return table.sample(run.random[stream(run)]);
                },
                {}, mean_over(masses));
        }
        masses.erase(masses.begin());
        masses.push_back(1 - xs.back());
        if (ExpressionPtr tabulated = TabulatedDraw::make(stream, masses, ys, mean_over(masses))) {
            return tabulated;
        }
        return node(
            [table = AliasTable(masses), ys = ys, stream = stream](Run& run) {
                RandomStream& random = run.random[stream(run)];
                const std::size_t cell = table.sample(random);
                const double millionths = random.source().millionths();
                const double y0 = ys[cell].number(run);
                return cell + 1 == ys.size() ? y0 : finite(y0 + (ys[cell + 1].number(run) - y0) / 1e6 * millionths);
            },
            {}, mean_over(masses));
    }

    // A cell of type C is uniform from its y to the next.
    [[nodiscard]] MeanRule mean_over(const Xs& masses) const {
        return [masses, ys = ys, reach = type == 'C' ? 1U : 0U](Means& means) -> std::optional<Mean> {
            double sum = 0;
            for (std::size_t cell = 0; cell < ys.size(); ++cell) {
                const std::optional<Mean> from = means.of(ys[cell]);
                const std::optional<Mean> to = means.of(ys[std::min(cell + reach, ys.size() - 1)]);
                if (!from || !to) {
                    return std::nullopt;
                }
                sum += masses[cell] * (from->value + to->value) / 2;
            }
            return Mean{sum, true};
        };
    }

    void check_probabilities(const Xs& xs) const {
        const char* help = "with a random argument, each x is the probability of its y and all before it";
        if (xs.front() < 0 || xs.back() > 1) {
            throw RunError("the x values of a random function must be from 0 to 1", help);
        }
        if (type == 'C' && xs.front() != 0) {
            throw RunError(fmt::format("a random function of type C must start at x = 0, not {:g}", xs.front()), help);
        }
        if (type != 'C' && xs.back() != 1) {
            throw RunError(fmt::format("a random function of type {} must end at x = 1, not {:g}", type, xs.back()),
                           help);
        }
    }
};

Command define_function(Operands& operands) {
    const Ref<Function> function = operands.defined<Function>();
    const bool random = operands.sna_class('A') == "RN";
    Definition definition{operands.word('B').c_str()[0],
                          random ? Operand() : operands.quantity('A'),
                          random ? operands.sna_specifier('A') : Specifier(),
                          {}};
    std::vector<Operand> xs;
    for (Operands::Point& point : operands.points()) {
        xs.push_back(std::move(point.x));
        definition.ys.push_back(std::move(point.y));
    }
    if (xs.empty()) {
        operands.error('B', "a function needs at least one point");
        return {};
    }
    const auto make = [definition, span = operands.span('A'), where = "in function " + operands.label()](const Xs& at) {
        return with_trail(definition.make(at), span, where);
    };
    if (!std::all_of(xs.begin(), xs.end(), std::mem_fn(&Operand::is_constant))) {
        return [function, xs, make](Controller& session) {
            Function& defined = function.define(session.run());
            defined.definition = make(values_of(xs, [&](const Operand& x) { return x.number(session.run()); }));
            defined.ready = {};
        };
    }
    try {
        const Xs known = values_of(xs, std::mem_fn(&Operand::constant));
        const TrailedPtr made = make(known);
        operands.define_as({made});
        return [function, made, ready = definition.ready_values(known)](Controller& session) {
            Function& defined = function.define(session.run());
            defined.definition = made;
            defined.ready = ready;
        };
    } catch (const RunError& mistake) {
        operands.error('B', mistake.what(), mistake.help());
        return {};
    }
}

}  // namespace

void add_function_command(Language& language) {
    language.add_command(
        {.verb = "FUNCTION", .operands = {"argument", "type and count"}, .needs_label = true, .points_follow = true},
        define_function);
}

}  // namespace simrun::stdlib
