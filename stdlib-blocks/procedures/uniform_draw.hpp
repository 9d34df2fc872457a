// Uniform() with known arguments. It is how a model tosses a coin or picks a number, so comparisons and Int recognise
// it.
#pragma once

#include <cmath>
#include <optional>

#include "engine/graph/operand.hpp"
#include "engine/run.hpp"
#include "stdlib-blocks/procedures/samplers.hpp"

namespace simrun::stdlib {

class UniformDraw final : public Expression {
public:
    UniformDraw(EntityNumber stream, double min, double max) : stream_(stream), min_(min), max_(max) {}

    // Null unless the operand is such a draw.
    static const UniformDraw* behind(const Operand& operand) {
        return dynamic_cast<const UniformDraw*>(operand.expression().get());
    }

    double number(Run& run) const override {
        RandomStream& stream = run.random[stream_];
        const double drawn = sample::uniform(stream, min_, max_);
        // A fraction may be kept for a later comparison, or go into a Log. An exact 0 is wrong for both.
        return drawn == 0 && is_fraction() ? stream.choose(0.0, stream.refined(0)) : drawn;
    }

    // Int of the draw: the other way to write DUniform.
    double whole_part(Run& run) const {
        const double drawn = number(run);
        if (!sample::are_too_many(max_ - min_)) {
            return std::trunc(drawn);
        }
        RandomStream& stream = run.random[stream_];
        return stream.choose(std::trunc(drawn), std::trunc(refined(stream, drawn)));
    }

    // holds(drawn), where `holds` compares with `bound`. Near an end of the range, the draw's digits may not settle it.
    template <class Holds>
    bool settle(Run& run, double drawn, double bound, Holds holds) const {
        const double chance = (bound - min_) / (max_ - min_);
        if (chance <= 0 || chance >= 1 || !RandomStream::is_rare(chance)) {
            return holds(drawn);
        }
        RandomStream& stream = run.random[stream_];
        return stream.choose(holds(drawn), holds(refined(stream, drawn)));
    }

private:
    [[nodiscard]] bool is_fraction() const { return min_ == 0 && max_ == 1; }
    double refined(RandomStream& stream, double drawn) const {
        const bool is_refined_already = is_fraction() && drawn > 0 && drawn < 1e-6;
        return is_refined_already ? drawn : min_ + (max_ - min_) * stream.refined((drawn - min_) / (max_ - min_));
    }

    EntityNumber stream_;
    double min_;
    double max_;
};

// A comparison with such a draw on one of its sides.
class Toss {
public:
    // Nothing, if neither side is one.
    static std::optional<Toss> between(const Operand& left, const Operand& right) {
        const UniformDraw* on_left = UniformDraw::behind(left);
        const UniformDraw* draw = on_left != nullptr ? on_left : UniformDraw::behind(right);
        return draw != nullptr ? std::optional(Toss(*draw, on_left != nullptr)) : std::nullopt;
    }

    template <class Compare>
    [[gnu::noinline]] bool holds(Run& run, double left, double right, Compare compare) const {
        return is_on_left_ ? draw_.settle(run, left, right, [&](double drawn) { return compare(drawn, right); })
                           : draw_.settle(run, right, left, [&](double drawn) { return compare(left, drawn); });
    }

private:
    Toss(UniformDraw draw, bool is_on_left) : draw_(std::move(draw)), is_on_left_(is_on_left) {}

    UniformDraw draw_;
    bool is_on_left_;
};

}  // namespace simrun::stdlib
