// A study's figures for people to read. A small one, or one that is known closely, gets more decimals.
#pragma once

#include <array>
#include <string>

#include "analysis/study/statistics.hpp"

namespace simrun::output {

// At least `decimals` decimals, and as many significant digits. What is no number gives an empty text.
std::string figure(double value, int decimals);

// The mean, the deviation, and the low and high ends, with enough decimals to tell the ends from the mean.
std::array<std::string, 4> figures_of(const Estimate& estimate, int decimals);

}  // namespace simrun::output
