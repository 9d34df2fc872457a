// A model's source on a page, with an id for each line.
#pragma once

#include <string>

#include "engine/graph/model.hpp"

namespace simrun::output {

// The model's file, and each other that holds something of the diagram.
std::string listing(const Model& model);

// The id of the line on which `span` begins.
std::string line_anchor(const SourceMap& sources, Span span);

}  // namespace simrun::output
