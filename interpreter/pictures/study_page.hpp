// A study as one HTML page.
#pragma once

#include <string>
#include <vector>

#include "compile/translator.hpp"
#include "formats/records.hpp"

namespace simrun {

// `messages` are the study's warnings and stops, each as whole lines.
std::string study_page(const Translation& translation, const StudyRecord& study,
                       const std::vector<std::string>& messages, int decimals);

}  // namespace simrun
