// A study as one HTML page.
#pragma once

#include <string>
#include <vector>

#include "output/data/records.hpp"
#include "output/diagram/graphviz.hpp"
#include "session/session.hpp"

namespace simrun::output {

// `messages` are the study's warnings and errors, each as whole lines.
std::string study_page(const Program& model, const StudyRecord& study, const std::vector<std::string>& messages,
                       int decimals, LayoutEngine& engine);

}  // namespace simrun::output
