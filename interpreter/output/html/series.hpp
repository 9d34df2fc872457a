// A value over time, in a fixed amount of memory. Time from 0 is cut into equal slices, each of which keeps the least,
// the greatest and the mean value. When the slices run out, neighbours merge, so no peak is ever lost.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

#include "engine/kernel/types.hpp"

namespace simrun::output {

class Series {
public:
    static constexpr std::size_t slice_count = 400;
    static constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

    struct Slice {
        double least = std::numeric_limits<double>::infinity();
        double greatest = -std::numeric_limits<double>::infinity();
        double area = 0;
        Time duration = 0;  // for which the value was known

        void merge(const Slice& other);
        [[nodiscard]] bool is_known() const { return least <= greatest; }
        [[nodiscard]] double mean() const { return duration > 0 ? area / duration : least; }
    };

    explicit Series(double initial) : value_(initial) {}

    // The value has stood still until `now`, and jumps.
    void step(Time now, double value) {
        if (value != value_) {
            extend(now);
            value_ = value;
        }
    }
    // The value has moved evenly since it was last given.
    void slide(Time now, double value);
    // Brings the slices up to `now`.
    void extend(Time now) { slide(now, value_); }

    [[nodiscard]] const std::vector<Slice>& slices() const { return slices_; }
    [[nodiscard]] Time slice_width() const { return width_; }
    [[nodiscard]] Time end() const { return since_; }
    [[nodiscard]] Slice whole() const;

private:
    void widen();

    std::vector<Slice> slices_ = std::vector<Slice>(slice_count);
    Time width_ = 0x1p-60;  // a power of two, so that the slices' bounds are exact
    Time since_ = 0;
    double value_;
};

}  // namespace simrun::output
