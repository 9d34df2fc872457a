// FUNCTION: a value that a list of points gives for an argument.
#include <algorithm>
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

namespace simrun::stdlib {
namespace {

// How GPSS World samples a FUNCTION whose argument is a random number: by Walker's alias method, and not by looking
// the number up among the points. The order in which cells are paired decides the digits.
class AliasTable {
public:
    // The probability of each cell.
    explicit AliasTable(const std::vector<double>& masses);

    // Both draws always happen, in this order.
    std::uint32_t sample(RandomStream& stream) const {
        const double u = stream.uniform();
        const std::uint32_t index = stream.below(static_cast<std::uint32_t>(cells_.size()));
        const Cell& cell = cells_[index];
        bool stays = u < cell.cutoff;
        if (cell.is_rare) [[unlikely]] {
            stays = stream.choose(stays, stream.refined(u) < cell.cutoff);
        }
        return stays ? index : cell.alias;
    }

private:
    struct Cell {
        double cutoff;
        std::uint32_t alias;
        bool is_rare;
    };

    std::vector<Cell> cells_;
};

// A weight that starts at exactly 1 is light, but one that falls to exactly 1 stays heavy.
AliasTable::AliasTable(const std::vector<double>& masses) {
    std::vector<double> weights;
    std::deque<std::uint32_t> light;
    std::deque<std::uint32_t> heavy;
    for (std::uint32_t index = 0; index < masses.size(); ++index) {
        weights.push_back(static_cast<double>(masses.size()) * masses[index]);
        cells_.push_back({1, index, weights.back() < 0.5 && RandomStream::is_rare(weights.back())});
        (weights.back() <= 1 ? light : heavy).push_back(index);
    }
    while (!light.empty() && !heavy.empty()) {
        const std::uint32_t receiver = light.front();
        const std::uint32_t donor = heavy.front();
        light.pop_front();
        cells_[receiver].cutoff = weights[receiver];
        cells_[receiver].alias = donor;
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
    Choice(Ys ys, Choose choose, MeanRule mean)
        : ys_(std::move(ys)), choose_(std::move(choose)), mean_(std::move(mean)) {}

    double number(Run& run) const override { return ys_[choose_(run)].number(run); }
    Value value(Run& run) const override { return ys_[choose_(run)].value(run); }

    std::optional<Mean> mean(Means& means) const override { return mean_ ? mean_(means) : std::nullopt; }

private:
    Ys ys_;
    Choose choose_;
    MeanRule mean_;
};

template <class Choose>
Operand choice(const Ys& ys, Choose choose, MeanRule mean = {}) {
    return {std::make_shared<Choice<Choose>>(ys, std::move(choose), std::move(mean))};
}

// The first point at or beyond the argument. If there is none, the number of points.
std::size_t point_for(Run& run, const Xs& xs, double argument) {
    return run.kinks != nullptr ? run.kinks->interval(xs, argument)
                                : std::lower_bound(xs.begin(), xs.end(), argument) - xs.begin();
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
        if (stream.is_given()) {
            return make_random(xs);
        }
        if (type == 'C') {
            return make_continuous(xs);
        }
        return choice(ys, [xs, argument = argument](Run& run) {
            return std::min(point_for(run, xs, argument.number(run)), xs.size() - 1);
        });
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
        return choice(ys, [places, argument = argument](Run& run) {
            return places.check(held_whole_part(run.kinks, argument.number(run))) - 1;
        });
    }

    [[nodiscard]] Operand make_continuous(const Xs& xs) const {
        return node([xs, ys = ys, argument = argument](Run& run) {
            const double x = argument.number(run);
            const std::size_t upper = point_for(run, xs, x);
            if (upper == 0 || upper == xs.size()) {
                return (upper == 0 ? ys.front() : ys.back()).number(run);
            }
            const double y0 = ys[upper - 1].number(run);
            const double y1 = ys[upper].number(run);
            return finite(y0 + (y1 - y0) * (x - xs[upper - 1]) / (xs[upper] - xs[upper - 1]));
        });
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
                mean_over(masses));
        }
        masses.erase(masses.begin());
        masses.push_back(1 - xs.back());
        return node(
            [table = AliasTable(masses), ys = ys, stream = stream](Run& run) {
                RandomStream& random = run.random[stream(run)];
                const std::size_t cell = table.sample(random);
                const double millionths = random.millionths();
                const double y0 = ys[cell].number(run);
                return cell + 1 == ys.size() ? y0 : finite(y0 + (ys[cell + 1].number(run) - y0) / 1e6 * millionths);
            },
            false, mean_over(masses));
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

template <class Evaluate>
Xs values_of(const std::vector<Operand>& operands, Evaluate evaluate) {
    Xs values(operands.size());
    std::transform(operands.begin(), operands.end(), values.begin(), evaluate);
    return values;
}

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
        };
    }
    try {
        const ExpressionPtr made = make(values_of(xs, std::mem_fn(&Operand::constant)));
        operands.define_as(made);
        return [function, made](Controller& session) { function.define(session.run()).definition = made; };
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
