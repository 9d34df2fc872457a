// A value over time, in a fixed amount of memory. Time from 0 is cut into equal slices, each of which keeps the least,
// the greatest and the mean value. When the slices run out, neighbours merge, so no peak is ever lost.
// For a plot that can be zoomed, the latest corners of its graph are kept exactly too.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <limits>
#include <utility>
#include <vector>

#include "engine/kernel/types.hpp"

namespace simrun::output {

struct SeriesSize {
    std::size_t slices = 400;
    std::size_t corners = 0;  // a jump has two
};

class Series {
public:
    static constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

    struct Slice {
        double least = std::numeric_limits<double>::infinity();
        double greatest = -std::numeric_limits<double>::infinity();
        double area = 0;
        Time duration = 0;  // for which the value was known

        void merge(const Slice& other) {
            least = std::min(least, other.least);
            greatest = std::max(greatest, other.greatest);
            area += other.area;
            duration += other.duration;
        }
        [[nodiscard]] bool is_known() const { return least <= greatest; }
        [[nodiscard]] double mean() const { return duration > 0 ? area / duration : least; }
    };

    // Straight lines from one to the next bound the value. The two bounds are equal where it is known exactly.
    struct Corner {
        Time time;
        double least;
        double greatest;
    };

    explicit Series(double initial, SeriesSize size = {})
        : slices_(size.slices), most_corners_(size.corners), value_(initial) {}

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
    void extend(Time now) {
        if (now < open_until_ && !std::isnan(value_)) [[likely]] {
            const Time duration = now - std::exchange(since_, now);
            slices_[open_].merge({value_, value_, value_ * duration, duration});
        } else {
            slide(now, value_);
        }
    }

    [[nodiscard]] const std::vector<Slice>& slices() const { return slices_; }
    [[nodiscard]] Time slice_width() const { return width_; }
    [[nodiscard]] Time end() const { return since_; }
    [[nodiscard]] Slice whole() const;
    // The graph between two times, with at most four corners for each of so many equal columns, and a few beyond them.
    [[nodiscard]] std::vector<Corner> graph(Time from, Time to, std::size_t columns) const;

private:
    struct Point {
        Time time;
        double value;
    };

    void widen();
    void keep(Point point);
    [[nodiscard]] std::vector<Corner> corners_between(Time from, Time to) const;

    std::vector<Slice> slices_;
    std::deque<Point> latest_;
    std::size_t most_corners_;
    Time width_ = 0x1p-60;  // a power of two, so that the slices' bounds are exact
    Time since_ = 0;
    // The slice that `since_` is in, and its end. That is 0 if corners are kept.
    std::size_t open_ = 0;
    Time open_until_ = 0;
    double value_;
};

}  // namespace simrun::output
