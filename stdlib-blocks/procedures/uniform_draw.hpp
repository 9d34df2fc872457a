// Uniform() with known arguments. It is how a model tosses a coin or picks a number, so comparisons and Int recognise
// it.
#pragma once

#include <cmath>
#include <functional>
#include <optional>

#include "engine/graph/operand.hpp"
#include "engine/run.hpp"
#include "stdlib-blocks/procedures/samplers.hpp"

namespace simrun::stdlib {

class UniformDraw final : public CoarseDraw {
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
        return drawn == 0 && is_fraction() ? instead_of_zero(stream) : drawn;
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

    std::optional<Mean> mean(Means& /*means*/) const override { return Mean{(min_ + max_) / 2, true}; }

    // Only near an end of the range are the draw's digits too few.
    bool decide(Run& run, double drawn, double bound, const std::function<bool(double)>& holds) const override {
        const double chance = (bound - min_) / (max_ - min_);
        if (chance <= 0 || chance >= 1 || !RandomStream::is_rare(chance)) {
            return holds(drawn);
        }
        RandomStream& stream = run.random[stream_];
        return stream.choose(holds(drawn), holds(refined(stream, drawn)));
    }

private:
    [[gnu::cold, gnu::noinline]] static double instead_of_zero(RandomStream& stream) {
        return stream.choose(0.0, stream.refined(0));
    }
    [[nodiscard]] bool is_fraction() const { return min_ == 0 && max_ == 1; }
    double refined(RandomStream& stream, double drawn) const {
        const bool is_refined_already = is_fraction() && drawn > 0 && drawn < 1e-6;
        return is_refined_already ? drawn : min_ + (max_ - min_) * stream.refined((drawn - min_) / (max_ - min_));
    }

    EntityNumber stream_;
    double min_;
    double max_;
};

}  // namespace simrun::stdlib
