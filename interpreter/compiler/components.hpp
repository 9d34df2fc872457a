// Takes the definitions of components out of a model, and puts a copy of the body after each INSTANCE.
#pragma once

#include <vector>

#include "compiler/scopes.hpp"
#include "engine/graph/model.hpp"
#include "parser/ast.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

// A few components that each hold the next one twice would otherwise multiply without end.
inline constexpr std::size_t max_instance_depth = 32;
inline constexpr Count max_instances = 100'000;
inline constexpr Count max_expanded_statements = 1'000'000;
inline constexpr Count max_expanded_terms = 10'000'000;  // about 2 GB

// Returns false if the instances cannot be made, and then the items are not worth compiling.
bool expand_components(const Language& language, SourceMap& sources, std::vector<ast::Item>& items, Scopes& scopes,
                       Diagnostics& diagnostics);

}  // namespace simrun::compiler
