// The options for pictures.
#pragma once

#include <string>
#include <vector>

#include "namespaces.hpp"

namespace CLI {
class App;
}

namespace simrun::apps {

struct PageOptions {
    std::vector<std::string> plots;
    std::string diagram;  // empty unless only the diagram is wanted
};

void add_page_options(CLI::App& app, PageOptions& options);

}  // namespace simrun::apps
