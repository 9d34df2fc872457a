#include "output/html/series.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace simrun::output {

void Series::Slice::merge(const Slice& other) {
    least = std::min(least, other.least);
    greatest = std::max(greatest, other.greatest);
    area += other.area;
    duration += other.duration;
}

void Series::slide(Time now, double value) {
    if (!std::isfinite(now)) {
        return;
    }
    while (now >= width_ * slice_count) {
        widen();
    }
    const Time from = std::exchange(since_, now);
    const double first = std::exchange(value_, value);
    if (!std::isfinite(value - first)) {
        return;
    }
    const auto at = [&](Time time) {
        return time < now ? first + (value - first) * ((time - from) / (now - from)) : value;
    };
    for (auto index = static_cast<std::size_t>(from / width_); index < slice_count && index * width_ <= now; ++index) {
        const Time begin = std::max(from, index * width_);
        const Time end = std::min(now, (index + 1) * width_);
        // A value that ends on a slice's bound has no part in the next slice.
        if (begin < end || from == now) {
            const double a = at(begin);
            const double b = at(end);
            slices_[index].merge({std::min(a, b), std::max(a, b), (a + b) / 2 * (end - begin), end - begin});
        }
    }
}

void Series::widen() {
    std::vector<Slice> wider(slice_count);
    for (std::size_t index = 0; index < slice_count; ++index) {
        wider[index / 2].merge(slices_[index]);
    }
    slices_ = std::move(wider);
    width_ *= 2;
}

Series::Slice Series::whole() const {
    Slice all;
    for (const Slice& slice : slices_) {
        all.merge(slice);
    }
    return all;
}

}  // namespace simrun::output
