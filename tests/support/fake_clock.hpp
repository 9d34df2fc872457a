// Real time that passes only when the test says so, or when somebody sleeps.
#pragma once

#include "engine/settings.hpp"

namespace simrun::test {

struct FakeClock final : engine::WallClock {
    [[nodiscard]] double seconds() const override { return now; }
    void sleep(double seconds) const override {
        now += seconds;
        slept += seconds;
    }

    mutable double now = 1000;
    mutable double slept = 0;
};

}  // namespace simrun::test
