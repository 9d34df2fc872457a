// Turns the syntax of an expression into a tree of nodes, once, so that a run never looks at text.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/context.hpp"
#include "compiler/sna.hpp"
#include "engine/graph/operand.hpp"
#include "engine/graph/plus_code.hpp"
#include "engine/graph/reference.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

// The names that are private to a procedure, with their places in its Frame.
struct Locals {
    std::map<std::string, std::size_t> variables;
    std::map<std::string, std::size_t> matrices;
};

// What a name that was never given a value does in some place.
enum class Unvalued {
    identifies,  // yields its system number, as it may name an entity
    misleads,    // the same, but a time or an amount was meant, so there is a warning
    is_error,    // in arithmetic
    shows,       // yields UNSPECIFIED
};

class Emitter;

class ExpressionCompiler {
public:
    explicit ExpressionCompiler(Context& context, const Locals* locals = nullptr, Emitter* emitter = nullptr)
        : context_(context), locals_(locals), emitter_(emitter) {}

    Operand compile(const ast::Expression& expression, Unvalued unvalued = Unvalued::identifies);
    std::vector<Operand> compile_all(std::span<const ast::Expression> expressions, Unvalued unvalued);

    Specifier specifier(const ast::Expression& expression, EntityKind kind);
    // A name, or digits.
    Specifier specifier(const ast::Word& word, EntityKind kind);
    // The entity that an SNA reads.
    Specifier specifier(const WrittenSna& sna, Span span);

    CellRef cell(const WrittenSna& sna, Span span);
    CellRef cell(const ast::Word& matrix, std::span<const ast::Expression> indices);

    // Reports an error unless the word is free to be given a value, or a definition of this kind.
    NameId definable_name(const ast::Word& word, Scopes::Use use = Scopes::Use::entity,
                          std::string_view kind = Definitions::user_variable);
    // The place of a local variable in the Frame.
    [[nodiscard]] std::optional<std::size_t> local(const std::string& name) const;

    [[nodiscard]] Context& context() const { return context_; }
    // For an expression that its caller evaluates many times, and so cannot be made into a procedure's instructions.
    [[nodiscard]] ExpressionCompiler without_emitter() const { return ExpressionCompiler(context_, locals_); }
    // The name of a block, a place or a transition. no_name after an error.
    NameId site(const ast::Expression& expression);
    // Null outside a procedure.
    [[nodiscard]] Emitter* emitter() const { return emitter_; }

private:
    [[nodiscard]] std::optional<WrittenSna> sna_in(const ast::Expression& expression) const;
    Operand compile_node(const ast::Expression& expression, Unvalued unvalued);
    Operand compile_sna(const WrittenSna& sna, Span span);
    Operand compile_name(const ast::Word& word, Unvalued unvalued, Scopes::Use use = Scopes::Use::entity);
    Operand compile_argument(const Scopes::Argument& argument, Unvalued unvalued);
    Operand compile_chain(const ast::Chain& chain);
    Specifier numbered(Operand number, EntityKind kind);
    void note_entity(NameId name, EntityKind kind);
    void note_indirect(const WrittenSna& sna, Span span);

    Context& context_;
    const Locals* locals_;
    Emitter* emitter_;
};

}  // namespace simrun::compiler
