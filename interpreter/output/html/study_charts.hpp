// A study's estimates as pictures.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "output/data/records.hpp"

namespace simrun::output {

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
