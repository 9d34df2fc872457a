// Values over time as the page plots them. page/gauges/protocol.ts has the same shapes.
#pragma once

#include "apps/web/module/json.hpp"
#include "engine/kernel/value.hpp"
#include "output/html/series.hpp"

namespace simrun::apps {

// The latest 10,000 changes are exact. That is at most 400 kB for each series.
inline constexpr SeriesSize zoomable_size{.slices = 2048, .corners = 20'000};

// The stretch of time that the plots show.
struct TimeWindow {
    // `zoom` is null for all the time so far. It has a length, and an end unless it follows the clock.
    TimeWindow(const Json& zoom, Time now);

    [[nodiscard]] Json bounds() const { return Json::array({from, to}); }
    // The corners as they lie in memory: three reals for each.
    [[nodiscard]] Json graph_of(const Series& series) const;

    Time from = 0;
    Time to;
};

Json value_json(const Value& value);

}  // namespace simrun::apps
