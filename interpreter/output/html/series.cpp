#include "output/html/series.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace simrun::output {
namespace {

bool is_same_level(double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b));
}

// The corners of one column: how the graph comes in, how far it reaches, and how it goes out.
void add_column(std::span<const Series::Corner> column, std::vector<Series::Corner>& graph) {
    if (column.size() <= 4) {
        graph.insert(graph.end(), column.begin(), column.end());
        return;
    }
    double least = Series::unknown;
    double greatest = Series::unknown;
    for (const Series::Corner& corner : column) {
        least = std::fmin(least, corner.least);
        greatest = std::fmax(greatest, corner.greatest);
    }
    graph.insert(
        graph.end(),
        {column.front(), {column.front().time, least, greatest}, {column.back().time, least, greatest}, column.back()});
}

}  // namespace

void Series::slide(Time now, double value) {
    if (!std::isfinite(now)) {
        return;
    }
    while (now >= width_ * slices_.size()) {
        widen();
    }
    const Time from = std::exchange(since_, now);
    const double first = std::exchange(value_, value);
    if (most_corners_ > 0) {
        keep({from, first});
        keep({now, value});
    } else {
        open_ = static_cast<std::size_t>(now / width_);
        open_until_ = (open_ + 1) * width_;
    }
    if (!std::isfinite(value - first)) {
        return;
    }
    const auto at = [&](Time time) {
        return time < now ? first + (value - first) * ((time - from) / (now - from)) : value;
    };
    for (auto index = static_cast<std::size_t>(from / width_); index < slices_.size() && index * width_ <= now;
         ++index) {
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
    std::vector<Slice> wider(slices_.size());
    for (std::size_t index = 0; index < slices_.size(); ++index) {
        wider[index / 2].merge(slices_[index]);
    }
    slices_ = std::move(wider);
    width_ *= 2;
}

// A level stretch needs only its two ends.
void Series::keep(Point point) {
    const std::size_t count = latest_.size();
    if (count > 0 && is_same_level(latest_.back().value, point.value) &&
        (latest_.back().time == point.time || (count > 1 && is_same_level(latest_[count - 2].value, point.value)))) {
        latest_.back().time = point.time;
        return;
    }
    if (count == most_corners_) {
        latest_.pop_front();
    }
    latest_.push_back(point);
}

// The slices stand in for the corners that are no longer kept.
std::vector<Series::Corner> Series::corners_between(Time from, Time to) const {
    std::vector<Corner> corners;
    const Time exact_from = latest_.empty() ? since_ : latest_.front().time;
    for (std::size_t index = 0; index < slices_.size() && index * width_ < std::min(to, exact_from); ++index) {
        const Slice& slice = slices_[index];
        const Time end = std::min((index + 1) * width_, exact_from);
        if (end > from) {
            const double least = slice.is_known() ? slice.least : unknown;
            const double greatest = slice.is_known() ? slice.greatest : unknown;
            corners.insert(corners.end(), {{index * width_, least, greatest}, {end, least, greatest}});
        }
    }
    auto point = std::partition_point(latest_.begin(), latest_.end(), [&](Point each) { return each.time < from; });
    if (point != latest_.begin()) {
        --point;
    }
    for (; point != latest_.end() && (corners.empty() || corners.back().time <= to); ++point) {
        corners.push_back({point->time, point->value, point->value});
    }
    return corners;
}

std::vector<Series::Corner> Series::graph(Time from, Time to, std::size_t columns) const {
    const std::vector<Corner> corners = corners_between(from, to);
    const auto column_of = [&](const Corner& corner) {
        return to > from ? std::floor((corner.time - from) / (to - from) * columns) : 0;
    };
    std::vector<Corner> thinned;
    for (auto first = corners.begin(); first != corners.end();) {
        const double column = column_of(*first);
        const auto last =
            std::find_if(first + 1, corners.end(), [&](const Corner& each) { return column_of(each) > column; });
        add_column({first, last}, thinned);
        first = last;
    }
    return thinned;
}

Series::Slice Series::whole() const {
    Slice all;
    for (const Slice& slice : slices_) {
        all.merge(slice);
    }
    return all;
}

}  // namespace simrun::output
