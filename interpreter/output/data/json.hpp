// Results as one JSON document, with a line end after it.
#pragma once

#include <string>

#include "output/data/records.hpp"

namespace simrun::output {

std::string json_of(const RunRecord& run);
std::string json_of(const StudyRecord& study);

}  // namespace simrun::output
