// How full a facility, queue, storage or user chain has been during the measuring period.
#pragma once

#include <algorithm>

#include "engine/kernel/types.hpp"

namespace simrun::engine {

// An average over nothing is reported as 0.
inline double ratio(double amount, double divisor) {
    return divisor == 0 ? 0 : amount / divisor;
}

// The area under the content is kept as GPSS World keeps it: times of leaving minus times of entering. Adding up
// content times duration would differ in the last bits, which can change a rounded figure in the report.
class Occupancy {
public:
    void enter(Count units, Time now) {
        entries_ += units;
        return_to(units, now);
    }

    // As enter(), but it counts no entry.
    void return_to(Count units, Time now) {
        content_ += units;
        sum_ -= static_cast<double>(units) * now;
        maximum_ = std::max(maximum_, content_);
    }

    void leave(Count units, Time now) {
        content_ -= units;
        sum_ += static_cast<double>(units) * now;
    }

    // One takes another's place.
    void count_entry() { ++entries_; }

    // Those present count as entries of the new period.
    void reset(Time now) {
        entries_ = maximum_ = content_;
        sum_ = -static_cast<double>(content_) * now;
    }

    [[nodiscard]] Count content() const { return content_; }
    [[nodiscard]] Count entries() const { return entries_; }
    [[nodiscard]] Count maximum() const { return maximum_; }
    [[nodiscard]] double area(Time now) const { return sum_ + static_cast<double>(content_) * now; }
    [[nodiscard]] double average_content(Time now, Time period) const { return ratio(area(now), period); }
    // Stays still in progress count for as long as they have lasted.
    [[nodiscard]] double average_time(Time now) const { return ratio(area(now), static_cast<double>(entries_)); }

private:
    Count content_ = 0;
    double sum_ = 0;
    Count entries_ = 0;
    Count maximum_ = 0;
};

}  // namespace simrun::engine
