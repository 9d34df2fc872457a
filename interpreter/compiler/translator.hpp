// From a model's text to a Model, with all that is wrong with it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/language.hpp"
#include "compiler/scopes.hpp"
#include "engine/graph/flow_graph.hpp"
#include "engine/graph/model.hpp"
#include "parser/ast.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

struct ModelText {
    std::string name;
    std::string text;
    std::vector<std::string> typed = {};  // commands that follow the file's own
    // Replaces the count of the file's last START, or adds one.
    std::optional<Count> start_count = {};
    // Whether START 1 is added to a model that nothing given would run.
    bool implies_start = true;
};

struct Translation {
    Model model;  // must not be run if there is an error
    Diagnostics diagnostics;
    // Nothing given would have run the model, so START 1 was added.
    bool start_implied = false;
    // For checks and diagrams: the file's statements with INCLUDEs in place, and the paths between its blocks.
    std::vector<ast::Item> items;
    FlowGraph flow{0};
    Scopes scopes;
};

bool has_errors(const Diagnostics& diagnostics);
bool has_limit(const Diagnostics& diagnostics);

Translation translate(const Environment& environment, ModelText text);

// Translates commands that are given while a session is under way. Their names go into its own `vocabulary`.
Script translate_typed(const Model& model, Vocabulary& vocabulary, std::string name, std::string text,
                       Diagnostics& diagnostics);

// Translates an expression for peek(). It may use only names that `vocabulary` has, and adds nothing to it but its
// text, so it suits any run of that model. It is not given if there is an error.
Operand translate_probe(const Model& model, Vocabulary& vocabulary, std::string name, const std::string& text,
                        Diagnostics& diagnostics);

}  // namespace simrun::compiler
