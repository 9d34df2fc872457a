// The values that must be known before the run: the bounds of a range, and indices.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "compiler/components/scopes.hpp"
#include "compiler/language.hpp"
#include "compiler/overrides.hpp"
#include "parser/ast.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

// Such a value is made of numbers, counters, the arguments of instances, and names that have an EQU above. A name that
// is used in this way is added to Scopes::constants.
class Constants {
public:
    static constexpr Count largest_index = 1'000'000'000;

    // For a typed text, which can make no name a constant.
    Constants(const Language& language, Scopes& scopes, Diagnostics& diagnostics)
        : language_(language), scopes_(scopes), diagnostics_(diagnostics) {}
    // `items` is the model, as it grows during expansion. An override of a constant is written into its EQU there.
    Constants(const Language& language, Scopes& scopes, Diagnostics& diagnostics, std::vector<ast::Item>& items,
              const Overrides& overrides)
        : language_(language), scopes_(scopes), diagnostics_(diagnostics), items_(&items), overrides_(&overrides) {}

    // It may be an EQU.
    void note_last_item();

    // A whole number from `least` up. Nothing if it has reported an error.
    std::optional<Count> index(const ast::Expression& expression, Count least = 0);

private:
    // `above` is the number of the items whose EQU may be used.
    Value evaluate(const ast::Expression& expression, std::size_t above);
    Operand fold(const ast::Expression& expression, std::size_t above);
    Value value_of(const ast::Word& word, std::size_t above);

    const Language& language_;
    Scopes& scopes_;
    Diagnostics& diagnostics_;
    std::vector<ast::Item>* items_ = nullptr;
    const Overrides* overrides_ = nullptr;
    boost::unordered_flat_map<std::string, std::size_t> definitions_;  // the item of each name's first EQU
    int depth_ = 0;
};

// Reports an error if `name`, which is given a value at `span`, is a constant that has its EQU elsewhere.
void refuse_to_change_constant(const Scopes::Constants& constants, const std::string& name, Span span,
                               Diagnostics& diagnostics);

}  // namespace simrun::compiler
