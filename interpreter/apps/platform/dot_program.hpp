// Lays graphs out by running Graphviz's program dot.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "output/diagram/graphviz.hpp"

namespace simrun::apps {

// All the layouts of one object share one limit on time.
class DotProgram final : public LayoutEngine {
public:
    std::string plain_layout(const std::string& dot) override;

private:
    std::optional<std::chrono::steady_clock::time_point> deadline_;
};

}  // namespace simrun::apps
