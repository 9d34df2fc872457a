// A study's estimates as tables that sort, with each interval drawn beside its numbers.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "output/data/records.hpp"

namespace simrun::output {

// A row for each of these measures, in a study of one scenario.
std::string measures_table(const StudyRecord& study, std::span<const std::size_t> measures, int decimals);

// A row for each scenario.
std::string scenarios_table(const StudyRecord& study, std::size_t measure, int decimals);

// A row for each scenario but the first: how it differs from its neighbour.
std::string differences_table(const StudyRecord& study, std::size_t measure, int decimals);

}  // namespace simrun::output
