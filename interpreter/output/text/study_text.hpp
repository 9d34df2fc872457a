// A study's findings for people to read.
#pragma once

#include <array>
#include <string>

#include "analysis/study/statistics.hpp"
#include "output/data/records.hpp"

namespace simrun::output {

// A small figure, or one that is known closely, gets more decimals.
// At least `decimals` decimals, and as many significant digits. NaN gives an empty text.
std::string figure(double value, int decimals);

// The mean, the deviation, and the low and high ends, with enough decimals to tell the ends from the mean.
std::array<std::string, 4> figures_of(const Estimate& estimate, int decimals);

// From here on, each function gives whole lines.
std::string text_of(const StudyRecord& study, int decimals);

// The random numbers, settings and warm-ups that the findings rest on.
std::string conditions_of(const StudyRecord& study);

// What the intervals cannot tell. Empty if there is nothing to say.
std::string caveats_of(const StudyRecord& study);

// What a search has concluded. Empty if there was none.
std::string verdict_of(const StudyRecord& study);

}  // namespace simrun::output
