// A model as the checks see it: its statements by block number, and what is certain about its names.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/translator.hpp"

namespace simrun::analysis {

// Null if it is omitted.
const ast::Expression* operand_of(const ast::Statement& statement, char letter);
// The operand if it is a word but no SNA, or else an empty text.
std::string_view name_in(const ast::Statement& statement, char letter);
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

using ExpressionVisitor = std::function<void(const ast::Expression&)>;
// Visits the expression and all that is nested in it.
void for_each_part(const ast::Expression& expression, const ExpressionVisitor& visit);

// The long-run mean of an operand.
struct Mean {
    double value = 0;
    bool varies = false;
};

class Outline {
public:
    explicit Outline(const Translation& translation);

    // False if the model has a statement whose effects the checks do not know. block() must not be used then.
    [[nodiscard]] bool is_complete() const { return complete_; }

    [[nodiscard]] const Model& model() const { return translation_.model; }
    [[nodiscard]] const FlowGraph& flow() const { return translation_.flow; }
    [[nodiscard]] std::string_view text(Span span) const { return model().vocabulary.sources.text(span); }

    [[nodiscard]] const std::vector<const ast::Statement*>& statements() const { return statements_; }
    [[nodiscard]] BlockNumber block_count() const { return model().block_count(); }
    [[nodiscard]] const ast::Statement& block(BlockNumber number) const { return *blocks_[number]; }
    [[nodiscard]] std::string_view verb(BlockNumber number) const { return block(number).verb.text; }
    [[nodiscard]] bool is_reachable(BlockNumber number) const { return reach_[number] != FlowGraph::Reach::never; }
    [[nodiscard]] bool has_verb(std::string_view verb) const { return verbs_.contains(verb); }
    [[nodiscard]] bool calls(std::string_view procedure) const { return called_.contains(procedure); }

    // Every expression of the model and its procedures, nested ones too.
    void for_each_expression(const ExpressionVisitor& visit) const;

    // Whether an EQU or a procedure gives this name a value.
    [[nodiscard]] bool is_variable(const std::string& name) const;
    // The command that defines this name, if there is just one and nothing can change it. Or else null.
    [[nodiscard]] const ast::Statement* definition(std::string_view verb, const std::string& name) const;

    // The block that an operand names, the next block if it is omitted, and no_block if it is computed.
    [[nodiscard]] BlockNumber destination(BlockNumber from, char letter) const;
    // A key that is the same for all ways to write the entity in operand A. Empty if the entity is computed.
    [[nodiscard]] std::string entity(const ast::Statement& statement) const;
    [[nodiscard]] std::optional<Mean> mean(const ast::Expression& expression) const { return mean(expression, 0); }

private:
    void add_statement(const ast::Statement& statement);
    void add_plus(const ast::plus::Statement& statement);
    void place_blocks();

    [[nodiscard]] std::optional<Mean> mean(const ast::Expression& expression, int depth) const;
    [[nodiscard]] std::optional<Mean> mean_of_chain(const ast::Chain& chain, int depth) const;
    [[nodiscard]] std::optional<Mean> mean_of_draw(const ast::Call& call, int depth) const;

    const Translation& translation_;
    std::vector<FlowGraph::Reach> reach_;
    std::vector<const ast::Statement*> statements_;
    std::vector<const ast::Statement*> blocks_;
    std::vector<const ast::Expression*> expressions_;
    std::set<std::string, std::less<>> verbs_;
    std::set<std::string, std::less<>> called_;
    std::set<std::string, std::less<>> procedures_;
    std::set<std::string> changing_;  // names that a procedure or an INTEGRATE sets
    std::map<std::pair<std::string_view, std::string>, const ast::Statement*> definitions_;  // null if repeated
    bool complete_ = true;
};

}  // namespace simrun::analysis
