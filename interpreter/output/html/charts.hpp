// Charts, each an HTML figure with an SVG in it. The page's style sheet colours them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "output/html/series.hpp"
#include "session/result.hpp"

namespace simrun::output {

std::string histogram(const TableRow& table, int decimals);

// The mean of each slice as a line, in a band from its least to its greatest value.
// If it `counts`, only whole numbers are marked.
std::string time_chart(std::string_view title, const Series& series, bool counts);

struct TimelineRow {
    std::string_view name;
    const Series* series;  // of 0 and 1
};

// Nothing if there are no rows.
std::string timeline(std::string_view title, const std::vector<TimelineRow>& rows, Time end);

}  // namespace simrun::output
