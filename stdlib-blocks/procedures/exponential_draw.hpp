// The commonest of all operands: Exponential() with known arguments, which need no check at each draw.
// GENERATE and ADVANCE recognise it, and draw with no call. That spares 20 instructions.
#pragma once

#include <optional>

#include "engine/run.hpp"
#include "stdlib-blocks/procedures/samplers.hpp"

namespace simrun::stdlib {

class ExponentialDraw final : public Expression {
public:
    // With arguments up to this, no result can overflow.
    static constexpr double largest_argument = 1e300;

    ExponentialDraw() = default;
    ExponentialDraw(EntityNumber stream, double locate, double scale)
        : stream_(stream), locate_(locate), scale_(scale) {}

    [[nodiscard]] double least() const { return locate_; }

    [[gnu::always_inline]] double number(Run& run) const override {
        return sample::exponential(run.random[stream_], locate_, scale_);
    }
    std::optional<Mean> mean(Means& /*means*/) const override { return Mean{locate_ + scale_, true}; }

private:
    EntityNumber stream_ = 1;
    double locate_ = 0;
    double scale_ = 1;
};

}  // namespace simrun::stdlib
