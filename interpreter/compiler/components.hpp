// Components: their expansion, and what a name means inside an instance.
//
// Each instance is a file of its own in the source map, and its statements are copies whose spans lie in that file.
// So every word says which instance it belongs to, and an argument keeps its caller's meaning wherever it is used.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compiler/language.hpp"
#include "engine/graph/model.hpp"
#include "parser/ast.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

class Scopes {
public:
    using Names = boost::unordered_flat_set<std::string>;

    // Null `port` makes it a parameter.
    struct Argument {
        std::shared_ptr<const ast::Expression> expression;
        const ast::Word* port = nullptr;
        std::string instance;
        // A parameter is compiled once for each kind of use, or nested ones could double at every level.
        mutable std::map<int, Operand> compiled = {};
    };
    // What all instances of one component have in common.
    struct Body {
        Names globals;
        Names procedures;
    };
    struct Scope {
        std::string path;
        std::shared_ptr<const Body> body;
        std::map<std::string, Argument, std::less<>> arguments;
    };

    enum class Use { entity, transaction_parameter, procedure };
    struct Meaning {
        std::string name;                     // in full
        const Argument* parameter = nullptr;  // if the word stands for a value instead
    };

    void add(FileId file, Scope scope) { scopes_.emplace(file, std::make_unique<Scope>(std::move(scope))); }
    [[nodiscard]] Meaning resolve(const ast::Word& word, Use use = Use::entity) const;

    // By full name: whether the instance has blocks.
    boost::unordered_flat_map<std::string, bool> instances;

private:
    boost::unordered_flat_map<FileId, std::unique_ptr<Scope>> scopes_;
};

// A few components that each hold the next one twice would otherwise multiply without end.
inline constexpr std::size_t max_instance_depth = 32;
inline constexpr Count max_instances = 100'000;
inline constexpr Count max_expanded_statements = 1'000'000;
inline constexpr Count max_expanded_terms = 10'000'000;  // about 2 GB

// Takes the definitions of components out of the items, and puts a copy of the body after each INSTANCE.
// Returns false if the instances cannot be made, and then the items are not worth compiling.
bool expand_components(const Language& language, Model& model, std::vector<ast::Item>& items, Scopes& scopes,
                       Diagnostics& diagnostics);

}  // namespace simrun::compiler
