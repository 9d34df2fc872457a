// What a name means inside an instance of a component, or in a statement that a range repeats.
//
// Each instance is a file of its own in the source map, and its statements are copies whose spans lie in that file.
// So every word says which instance it belongs to, and an argument keeps its caller's meaning wherever it is used.
// Each copy of a repeated statement is such a file too, and its counter is its only argument.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/graph/operand.hpp"
#include "parser/ast.hpp"
#include "source/source_map.hpp"

namespace simrun::compiler {

class Scopes {
public:
    using Names = boost::unordered_flat_set<std::string>;

    // Null `port` makes it a parameter.
    struct Argument {
        std::shared_ptr<const ast::Expression> expression;
        const ast::Word* port = nullptr;
        std::string instance;    // empty for a counter
        bool is_written = true;  // false for a number that no text holds, such as that of a counter
        // A parameter is compiled once for each kind of use, or nested ones could double at every level.
        mutable std::map<int, Operand> compiled = {};
        mutable std::optional<Value> constant = {};

        static Argument number(double value, Span span, std::string instance);
        [[nodiscard]] std::string text(const SourceMap& sources) const;
    };
    // What all instances of one component have in common.
    struct Body {
        Names globals;
        Names procedures;
    };
    struct Scope {
        std::string path;
        std::shared_ptr<const Body> body;  // null for a copy of a statement
        std::map<std::string, Argument, std::less<>> arguments;
        FileId around = 0;        // of a copy: where its other names have their meaning
        std::string choice = {};  // of an implementation: the path of the instance that chooses it

        // The keys by which an argument can be overridden. The first counts most.
        [[nodiscard]] std::vector<std::string> keys_of(const std::string& formal) const;
    };

    enum class Use { entity, transaction_parameter, procedure };
    struct Meaning {
        std::string name;                     // in full
        const Argument* parameter = nullptr;  // if the word stands for a value instead
    };

    // A name whose EQU has given an array its size or an index, so that its value can never change.
    struct Constant {
        Value value;
        Span label;
    };
    using Constants = std::map<std::string, Constant>;

    void add(FileId file, Scope scope) { scopes_.emplace(file, std::make_unique<Scope>(std::move(scope))); }
    [[nodiscard]] Meaning resolve(const ast::Word& word, Use use = Use::entity) const {
        return resolve(word.text, word.span.file, use);
    }

    // The keys of the arguments that are values: expressions, and the names among `variables`.
    [[nodiscard]] std::vector<std::string> value_arguments(const std::set<std::string>& variables) const;

    // By full name: whether the instance has blocks.
    boost::unordered_flat_map<std::string, bool> instances;
    Constants constants;

private:
    [[nodiscard]] Meaning resolve(const std::string& text, FileId file, Use use) const;

    boost::unordered_flat_map<FileId, std::unique_ptr<Scope>> scopes_;
};

}  // namespace simrun::compiler
