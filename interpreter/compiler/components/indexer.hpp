// Works out the subscripts of names: Joint[K-1] becomes JOINT[2]. So the rest of the compiler sees only plain words.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/components/arrays.hpp"
#include "compiler/components/constants.hpp"
#include "compiler/components/scopes.hpp"
#include "parser/ast.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

class Indexer {
public:
    // With `last` just below `first`, it is empty.
    struct Range {
        Count first;
        Count last;

        [[nodiscard]] Count size() const { return last - first + 1; }
    };

    Indexer(const Scopes& scopes, Constants& constants, const Arrays& arrays, Diagnostics& diagnostics)
        : scopes_(scopes), constants_(constants), arrays_(arrays), diagnostics_(diagnostics) {}

    void resolve(std::vector<ast::Item>& items);
    void resolve(ast::Item& item);
    void resolve(ast::Expression& expression);

    // Works out the subscripts of the word that come before its first range, and gives that range. The word must have
    // one. Nothing if it has reported an error.
    std::optional<Range> first_range(ast::Word& word);

    // A member may be used above the line that defines it, so this comes last. False if there has been any error.
    bool check_members();

    [[nodiscard]] bool has_failed() const { return failed_; }

private:
    struct Use {
        std::string name;
        Span span;
    };

    template <class Part>
    void resolve_all_in(Part& part);
    void resolve(ast::Statement& statement);
    void resolve(ast::Procedure& procedure);
    void resolve(ast::Word& word);
    bool resolve_first_index(ast::Word& word);
    std::optional<Count> value_of(ast::Expression& index, Count least = 0);
    [[nodiscard]] bool is_cell(const ast::Word& word) const;
    void error(Span span, std::string message, std::string help);

    const Scopes& scopes_;
    Constants& constants_;
    const Arrays& arrays_;
    Diagnostics& diagnostics_;
    std::set<std::string> locals_;  // of the procedure that is being resolved
    std::vector<Use> uses_;
    bool failed_ = false;
};

bool has_range(const ast::Word& word);

// Puts a number in place of the word's first subscript.
void set_first_index(ast::Word& word, Count index);

}  // namespace simrun::compiler
