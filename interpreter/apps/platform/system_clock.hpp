// The machine's own clock.
#pragma once

#include <chrono>
#include <thread>

#include "engine/settings.hpp"

namespace simrun::apps {

class SystemClock final : public WallClock {
public:
    [[nodiscard]] double seconds() const override {
        return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    }
    void sleep(double seconds) const override { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }
};

}  // namespace simrun::apps
