#include "apps/web/module/graphs.hpp"

#include <algorithm>
#include <string>

#include "apps/web/module/packed.hpp"

namespace simrun::apps {

TimeWindow::TimeWindow(const Json& zoom, Time now) : to(now) {
    if (!zoom.is_null()) {
        const Time length = zoom.at("length");
        const Time end = zoom.value("end", now);
        // A step back or a CLEAR may have left the chosen end in the future.
        to = std::min(std::max(end, length), now);
        from = std::max(0.0, to - length);
    }
}

Json TimeWindow::graph_of(const Series& series) const {
    constexpr std::size_t columns = 400;
    return packed(series.graph(from, to, columns));
}

Json value_json(const Value& value) {
    constexpr std::size_t most_bytes = 200;
    if (value.is_string()) {
        const std::string text = value.text();
        return text.size() > most_bytes ? text.substr(0, most_bytes) + "..." : text;
    }
    return value.is_number() ? Json(value.number()) : Json();
}

}  // namespace simrun::apps
