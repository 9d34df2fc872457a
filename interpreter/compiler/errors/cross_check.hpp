// Finds what a model uses but defines nowhere, once all of it has been read.
//
// GPSS World notices such a mistake only when a transaction runs into it, so a model with a report may have one in a
// corner that nobody visits. It is therefore an error only in a block that is sure to be reached, and else a warning.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/errors/named_entities.hpp"
#include "engine/graph/flow_graph.hpp"
#include "engine/graph/reference.hpp"
#include "engine/graph/symbols.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

// A name in arithmetic, which must have been given a value.
inline constexpr EntityKind value_kind{"value", "EQU"};
// A name where a time or an amount is meant. Without a value it yields its system number, which is legal but absurd.
inline constexpr EntityKind quantity_kind{"quantity", "EQU"};

class CrossCheck {
public:
    // While it is true, the entities that are used are only read.
    bool in_sna = false;

    // `needed_by` is the block that always evaluates it, or else no_block.
    void use(NameId name, EntityKind kind, Span span, BlockNumber needed_by);
    // An entity whose number only the run will tell.
    void use_computed(EntityKind kind) {
        if (!in_sna) {
            named_.add_computed(kind.noun);
        }
    }
    // A mistake that will stop the run if it is ever evaluated.
    void doubt(Diagnostic diagnostic, BlockNumber needed_by);

    [[nodiscard]] std::size_t doubt_count() const { return doubts_.size(); }

    void define(NameId name, EntityKind kind) { defined_.insert({name, kind.noun}); }
    // A name with a value of its own can stand for anything.
    void assign(NameId name) { define(name, value_kind); }
    [[nodiscard]] bool has_value(NameId name) const { return is_defined(name, value_kind); }
    // DoCommand can define anything.
    void trust_all_names() { trusting_ = true; }

    void report(const Symbols& symbols, const FlowGraph& flow, Diagnostics& diagnostics) const;

private:
    struct Use {
        NameId name;
        EntityKind kind;
        Span span;
        BlockNumber needed_by;
    };

    [[nodiscard]] bool is_defined(NameId name, EntityKind kind) const { return defined_.contains({name, kind.noun}); }
    [[nodiscard]] Diagnostic explain(const Use& use, const Symbols& symbols) const;
    [[nodiscard]] std::optional<std::string> suggest(const Use& use, const Symbols& symbols) const;

    std::vector<Use> uses_;
    std::vector<std::pair<Diagnostic, BlockNumber>> doubts_;
    boost::unordered_flat_set<std::pair<NameId, std::string_view>> defined_;
    NamedEntities named_;
    bool trusting_ = false;
};

struct Context;

// Reports what is wrong with the net as a whole, once all of it has been declared.
void check_net(Context& context);

}  // namespace simrun::compiler
