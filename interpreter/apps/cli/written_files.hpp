// The files that a model will write, as far as its text shows them.
#pragma once

#include <string>
#include <vector>

#include "compiler/translator.hpp"

namespace simrun::apps {

struct WrittenFile {
    std::string name;
    Span span;  // of the name
    bool open_has_exit;
    bool close_has_exit;
};

// Those whose name is a literal, and whose stream is surely written to.
std::vector<WrittenFile> written_files(const Translation& translation);

// Null unless the expression is just a string, in any number of brackets.
const ast::String* string_in(const ast::Expression& expression);

}  // namespace simrun::apps
