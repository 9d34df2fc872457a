// Recognises an SNA in any of its written forms: AC1, Q7, Q$Dock, Q*3, *3, MX1(2,3).
#pragma once

#include <optional>
#include <span>
#include <string>

#include "compiler/language.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

struct WrittenSna {
    std::string sna_class;
    const Attribute* attribute = nullptr;  // null if there is no such class
    ast::Word specifier = {};              // a name or digits
    bool indirect = false;
    std::span<const ast::Expression> indices = {};
};

std::optional<WrittenSna> as_sna(const Language& language, const ast::Word& word);
std::optional<WrittenSna> as_sna(const Language& language, const ast::Expression& expression);

}  // namespace simrun::compiler
