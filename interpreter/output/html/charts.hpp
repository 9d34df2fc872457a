// Charts, each an HTML figure with an SVG in it. The page's style sheet colours them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "output/data/records.hpp"
#include "output/html/series.hpp"
#include "session/result.hpp"

namespace simrun::output {

// ---- Of a run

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

// ---- Of a study

// The least and the greatest of some means and their intervals.
struct Spread {
    double low;
    double high;
};
Spread spread_of(std::span<const Estimate> estimates);

// "2.125 ± 0.260", or less if there are too few values.
std::string with_margin(const Estimate& estimate, int decimals);

// A small picture for a table's cell: the interval as a line, and the mean as a dot.
std::string interval_mark(const Estimate& estimate, Spread scale);

// A measure against the swept name that has most values. The next such name has a curve for each of its values, and
// the others a chart for each of their combinations.
std::string response_curves(const StudyRecord& study, std::size_t measure, int decimals);

}  // namespace simrun::output
