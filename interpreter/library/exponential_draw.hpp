// The commonest of all operands: Exponential() with known arguments. GENERATE and ADVANCE draw it without a call.
#pragma once

#include <optional>

#include "entities/operand.hpp"
#include "entities/run.hpp"
#include "library/samplers.hpp"

namespace simrun {

class ExponentialDraw final : public Expression {
public:
    // With arguments up to this, no result can overflow.
    static constexpr double largest_argument = 1e300;

    ExponentialDraw(EntityNumber stream, double locate, double scale)
        : stream_(stream), locate_(locate), scale_(scale) {}

    // A copy, if the operand is such a draw and cannot be negative.
    static std::optional<ExponentialDraw> behind(const Operand& operand) {
        const auto* draw = dynamic_cast<const ExponentialDraw*>(operand.expression().get());
        return draw != nullptr && draw->locate_ >= 0 && draw->scale_ >= 0 ? std::optional(*draw) : std::nullopt;
    }

    double number(Run& run) const override { return sample::exponential(run.random[stream_], locate_, scale_); }

private:
    EntityNumber stream_;
    double locate_;
    double scale_;
};

}  // namespace simrun
