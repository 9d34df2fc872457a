// A study as one HTML page.
#pragma once

#include <string>
#include <vector>

#include "compiler/translator.hpp"
#include "output/data/records.hpp"
#include "output/diagram/graphviz.hpp"

namespace simrun::output {

// `messages` are the study's warnings and stops, each as whole lines.
std::string study_page(const Translation& translation, const StudyRecord& study,
                       const std::vector<std::string>& messages, int decimals, LayoutEngine& engine);

}  // namespace simrun::output
