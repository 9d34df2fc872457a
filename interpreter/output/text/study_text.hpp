// A study's findings for people to read. Each function gives whole lines.
#pragma once

#include <string>

#include "output/data/records.hpp"

namespace simrun::output {

std::string text_of(const StudyRecord& study, int decimals);

// The random numbers, settings and warm-ups that the findings rest on.
std::string conditions_of(const StudyRecord& study);

// What the intervals cannot tell. Empty if there is nothing to say.
std::string doubts_of(const StudyRecord& study);

// What a search has concluded. Empty if there was none.
std::string verdict_of(const StudyRecord& study);

}  // namespace simrun::output
