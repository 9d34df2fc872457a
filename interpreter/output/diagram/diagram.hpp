// A model's diagram: its blocks, its net and its instances.
#pragma once

#include <string>
#include <string_view>

#include "engine/graph/model.hpp"
#include "output/diagram/graphviz.hpp"
#include "session/result.hpp"

namespace simrun::output {

// For Graphviz, in its own shapes. Nothing is folded: an instance is a cluster.
std::string diagram_as_dot(const Model& model);

// A file of its own, with each instance's level below the model's. Throws LayoutError.
std::string diagram_as_svg(const Model& model, LayoutEngine& engine);

inline std::string_view diagram_title(const Model& model) {
    return model.net.places.empty() ? "Block diagram" : "Diagram";
}

// For a page: instances fold, and each part links to its line and shows its counts if there is a `result`.
// It is a remark if there can be no diagram, and empty if there is nothing to draw.
std::string diagram_for_page(const Model& model, const Result* result, LayoutEngine& engine);

}  // namespace simrun::output
