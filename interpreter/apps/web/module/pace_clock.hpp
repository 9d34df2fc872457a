// Real time as a paced model sees it in the page: it stands still during a pause, and leaps over a wait when told to.
#pragma once

#include <optional>

#include "apps/platform/system_clock.hpp"

namespace simrun::apps {

class PaceClock final : public WallClock {
public:
    [[nodiscard]] double seconds() const override { return held_at_.value_or(real_.seconds()) + lead_; }
    // A worker cannot sleep.
    void sleep(double seconds) const override { lead_ += seconds; }

    void hold() { held_at_ = held_at_.value_or(real_.seconds()); }
    void release() {
        lead_ = seconds() - real_.seconds();
        held_at_.reset();
    }

private:
    SystemClock real_;
    mutable double lead_ = 0;
    std::optional<double> held_at_;
};

}  // namespace simrun::apps
