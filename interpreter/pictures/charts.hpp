// Charts, each an HTML figure with an SVG in it. The page's style sheet colours them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pictures/recorder.hpp"
#include "report/result.hpp"

namespace simrun {

std::string histogram(const TableRow& table, int decimals);

// The mean of each slice as a line, in a band from its least to its greatest value.
std::string time_chart(std::string_view title, const Series& series);

// A row for each facility, the darker the busier.
std::string timeline(const std::vector<Recorder::Track<Facility>>& facilities, Time end);

}  // namespace simrun
