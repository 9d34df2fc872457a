// From a model's text to a Model, with all that is wrong with it.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/components/arrays.hpp"
#include "compiler/components/scopes.hpp"
#include "compiler/language.hpp"
#include "compiler/overrides.hpp"
#include "compiler/reader.hpp"
#include "engine/graph/model.hpp"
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
    // What messages show in place of a file's name, for `typed` and for `start_count`.
    std::string typed_origin = "command";
    std::string start_origin = "start";
    // Translation uses those of constants and of instances' arguments. A run takes the others from its Settings.
    Overrides overrides = {};
};

// A model, with what is needed to translate more text for it. It must not be run if a diagnostic is an error.
struct Program : Model {
    Environment environment;
    Diagnostics diagnostics;
    // Nothing given would have run the model, so START 1 was added.
    bool start_implied = false;
    Arrays arrays;
    Scopes::Constants constants;
    // The keys in `settable` whose values are built in, so that only another translation can change them.
    std::set<std::string> structural;
    // What it was made from. The text itself is the first of the sources.
    ModelText origin;
    std::shared_ptr<IncludedFiles> included;
};

bool has_errors(const Diagnostics& diagnostics);
bool has_limit(const Diagnostics& diagnostics);

Program translate(const Environment& environment, ModelText text);

// Whether a run of the model can honour these overrides. If not, it needs retranslate().
bool is_built_for(const Program& model, const Overrides& overrides);
// The same texts, which must have no error, with other overrides. It reads no file, and any thread may call it.
Program retranslate(const Program& model, const Overrides& overrides);

// Translates commands that are given while a session is under way. Their names go into its own `vocabulary`.
Script translate_typed(const Program& model, Vocabulary& vocabulary, std::string name, std::string text,
                       Diagnostics& diagnostics);

// Whether typed commands begin a run of their own, with a START or a CONDUCT.
bool begins_a_run(const Program& model, std::string text);

// Translates an expression for peek(). It may use only names that `vocabulary` has, and adds nothing to it but its
// text, so it suits any run of that model. It is not given if there is an error.
Operand translate_probe(const Program& model, Vocabulary& vocabulary, std::string name, const std::string& text,
                        Diagnostics& diagnostics);

}  // namespace simrun::compiler
