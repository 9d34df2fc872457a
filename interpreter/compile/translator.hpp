// From a model's text to a Model, with all that is wrong with it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compile/model.hpp"
#include "source/diagnostic.hpp"

namespace simrun {

struct ModelText {
    std::string name;
    std::string text;
    std::vector<std::string> typed = {};  // commands that follow the file's own
    // Replaces the count of the file's last START, or adds one.
    std::optional<Count> start_count = {};
};

struct Translation {
    Model model;  // must not be run if there is an error
    Diagnostics diagnostics;
    // Nothing given would have run the model, so START 1 was added.
    bool start_implied = false;
};

bool has_errors(const Diagnostics& diagnostics);

Translation translate(const Environment& environment, ModelText text);

// Translates commands that are given while a session is under way. Their names go into its own `vocabulary`.
Script translate_typed(const Model& model, Vocabulary& vocabulary, std::string name, std::string text,
                       Diagnostics& diagnostics);

}  // namespace simrun
