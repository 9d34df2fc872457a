// What the parts of one translation share.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "compiler/components/scopes.hpp"
#include "compiler/errors/cross_check.hpp"
#include "compiler/language.hpp"
#include "engine/graph/flow_graph.hpp"
#include "engine/graph/model.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

// What a statement asks for in one of its operands. An editor finds that out by translating the statement on its own.
struct Expectation {
    char letter = 'A';
    std::string_view noun = {};  // of the entity, or empty for any value
    std::set<std::string> keywords = {};
    bool takes_only_keywords = false;
};

struct Context {
    const Environment& environment;
    Vocabulary& vocabulary;
    Diagnostics& diagnostics;
    BlockNumber block_count;
    FlowGraph flow{block_count};
    CrossCheck cross_check = {};
    std::set<std::string> settable = {};
    Scopes scopes = {};
    NetPlan net = {};
    Outline outline = {};
    // For the checks on a net: labels of lines that could not be read, and the names that must be those of a block, a
    // place or a transition.
    std::set<NameId> damaged = {};
    std::vector<WrittenName> sites = {};
    // What has been given a rate since the last run, and where.
    std::map<std::string, Span> new_rates = {};
    // The block that always evaluates what is being compiled, or else no_block.
    BlockNumber needed_by = no_block;
    std::optional<Span> open_ended_start = {};
    // What the operands of the present statement do.
    bool tells_transactions_apart = false;
    std::vector<NameId> new_tokens = {};
    Expectation* expectation = nullptr;

    [[nodiscard]] char multiplication_sign() const { return environment.star_multiplies ? '*' : '#'; }
    [[nodiscard]] const Language& language() const { return *environment.language; }
    [[nodiscard]] Symbols& symbols() const { return vocabulary.symbols; }

    // The name that the word stands for where it is written. A parameter of an instance is an error.
    NameId name_of(const ast::Word& word, Scopes::Use use = Scopes::Use::entity, std::string_view noun = "name");
    NameUse& use_of(NameId name);
    // For a name that means nothing: the help, if it is an array without its index. Otherwise `usual`.
    [[nodiscard]] std::string help_for(const std::string& name, std::string usual = {}) const;

    void error(Span span, std::string message, std::string help = {}, Code code = Code::operand_error) {
        diagnostics.push_back(make_error(code, span, std::move(message), std::move(help)));
    }
    void warn(Span span, std::string message, std::string help = {}, Code code = Code::suspicious_operand) {
        diagnostics.push_back(make_warning(code, span, std::move(message), std::move(help)));
    }
};

}  // namespace simrun::compiler
