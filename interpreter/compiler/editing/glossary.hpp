// The names of a model and of the files that it includes: where each is defined, and where it can be used.
// Definitions are taken from the lexemes, so a line with an error still has one. Their kinds come from the translation.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/editing/text.hpp"

namespace simrun::compiler::editing {

struct Definition {
    enum class Kind {
        statement,  // by its label
        component,
        procedure,
        parameter,  // of a component
        local,      // an argument, a temporary or a label in a procedure
        first_use,  // of an entity that needs no definition
    };

    Kind kind = Kind::statement;
    std::string name;  // in upper case
    Span span;
    std::optional<Span> scope = {};  // the component or procedure that it belongs to
    const Verb* verb = nullptr;      // null if the line could not be read

    std::vector<std::string> parameters = {};  // of a component or procedure, as written
    Span body = {};                            // of a component
    std::set<std::string> globals = {};        // of a component
    std::string component = {};                // of an instance
    std::set<std::string_view> nouns = {};     // of a first use
};

class Glossary {
public:
    explicit Glossary(const Program& model);

    [[nodiscard]] const Text& text(FileId file) const { return texts_.at(file); }
    [[nodiscard]] std::string_view written(const Definition& definition) const {
        return sources_.text(definition.span);
    }

    // What a name that starts with `path`, such as LINE1. or nothing, may be at the cursor. The innermost come first.
    [[nodiscard]] std::vector<const Definition*> visible(Cursor cursor, std::string_view path = {}) const;
    // Null if there is none of that name, which is in upper case.
    [[nodiscard]] const Definition* find(Definition::Kind kind, std::string_view name, Cursor cursor) const;

    // Whether it can stand where that kind of entity is expected, or a value if `noun` is empty.
    [[nodiscard]] bool fits(const Definition& definition, std::string_view noun) const;
    // "storage", "procedure" and the like.
    [[nodiscard]] std::string describe(const Definition& definition) const;

private:
    void add_text(const Text& text);
    void add_statement(const Text& text, const Stretch& stretch, std::optional<std::size_t>& open_component);
    void add_parameters(const Text& text, const Stretch& stretch, std::size_t component);
    void add_procedure(const Text& text, const Stretch& stretch, std::optional<Span> scope);
    void add_first_uses(const Program& model);
    [[nodiscard]] const Definition* component_around(Cursor cursor) const;
    [[nodiscard]] std::set<std::string_view> nouns_of(const Definition& definition) const;

    const SourceMap& sources_;
    std::map<std::string, FileId> files_;  // the first of each name, which is not an instance
    std::map<FileId, Text> texts_;
    std::vector<Definition> definitions_;
    std::vector<std::size_t> components_;                           // places in definitions_
    std::map<std::string, std::set<std::string_view>> defined_as_;  // by the last part of a name
};

// The Line1. of Line1.Oven, or nothing.
inline std::string_view path_of(std::string_view name) {
    return name.substr(0, name.rfind('.') + 1);
}

}  // namespace simrun::compiler::editing
