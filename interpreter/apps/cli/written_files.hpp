// The data files of a model, as far as its text shows them.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/model.hpp"

namespace simrun::apps {

struct WrittenFile {
    std::string name;
    Span span;  // of the name
    bool open_has_exit;
    bool close_has_exit;
};

// Those whose name is a literal, and whose stream is surely written to.
std::vector<WrittenFile> written_files(const Model& model);

}  // namespace simrun::apps
