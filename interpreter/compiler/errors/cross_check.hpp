// The checks that need the whole model: names that are used but never defined, misspelt names, and errors in a net.
//
// GPSS World notices an undefined name only when a transaction reaches it, so a working model may have one in a block
// that is never entered. It is therefore an error only in a block that is sure to be reached, and otherwise a warning.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/graph/flow_graph.hpp"
#include "engine/graph/model.hpp"
#include "engine/graph/reference.hpp"
#include "engine/graph/symbols.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

struct Context;

// A name in arithmetic, which must have been given a value.
inline constexpr EntityKind value_kind{"value", "EQU"};
// A name where a time or an amount is meant. Without a value it yields its system number, which is legal but useless.
inline constexpr EntityKind quantity_kind{"quantity", "EQU"};

// An entity that needs no definition is created by its first use, so a misspelt name silently makes a second entity.
// This finds the pairs of names that were probably meant to be one.
class NamedEntities {
public:
    // `only_reads` is true in an SNA.
    void add(NameId name, std::string_view noun, Span span, bool only_reads);
    // A block may change any entity of this kind.
    void add_computed(std::string_view noun) { computed_.insert(noun); }

    using NameTest = std::function<bool(NameId)>;
    void report(const Vocabulary& vocabulary, const NameTest& has_value, Diagnostics& diagnostics) const;

private:
    struct Mention {
        Span first;
        bool is_only_read;
    };

    void report_look_alikes(const Vocabulary& vocabulary, Diagnostics& diagnostics) const;
    void report_missing_globals(const Symbols& symbols, Diagnostics& diagnostics) const;
    void report_misspelt_reads(const Vocabulary& vocabulary, const NameTest& has_value, Diagnostics& diagnostics) const;

    std::set<std::string_view> computed_;
    std::map<std::pair<NameId, std::string_view>, Mention> mentions_;
};

class CrossCheck {
public:
    // While it is true, the entities that are used are only read.
    bool in_sna = false;

    // `needed_by` is the block that always evaluates it, or else no_block.
    void use(NameId name, EntityKind kind, Span span, BlockNumber needed_by);
    // An entity whose number is computed during the run.
    void use_computed(EntityKind kind) {
        if (!in_sna) {
            named_.add_computed(kind.noun);
        }
    }
    // An error that matters only if the run evaluates that expression. report() decides its severity.
    void defer_error(Diagnostic diagnostic, BlockNumber needed_by) {
        deferred_errors_.emplace_back(std::move(diagnostic), needed_by);
    }
    [[nodiscard]] std::size_t deferred_error_count() const { return deferred_errors_.size(); }

    void define(NameId name, EntityKind kind) { defined_.insert({name, kind.noun}); }
    // A name with a value of its own can stand for anything.
    void assign(NameId name) { define(name, value_kind); }
    [[nodiscard]] bool has_value(NameId name) const { return is_defined(name, value_kind); }
    // DoCommand can define anything.
    void trust_all_names() { trusts_all_names_ = true; }

    void report(Context& context) const;

private:
    struct Use {
        NameId name;
        EntityKind kind;
        Span span;
        BlockNumber needed_by;
    };

    [[nodiscard]] bool is_defined(NameId name, EntityKind kind) const { return defined_.contains({name, kind.noun}); }
    [[nodiscard]] Diagnostic explain(const Use& use, Context& context) const;
    // Gives the diagnostic a better help, if the model has something that the name may have been meant as.
    void suggest(const Use& use, Context& context, Diagnostic& diagnostic) const;

    std::vector<Use> uses_;
    std::vector<std::pair<Diagnostic, BlockNumber>> deferred_errors_;
    boost::unordered_flat_set<std::pair<NameId, std::string_view>> defined_;
    NamedEntities named_;
    bool trusts_all_names_ = false;
};

// Reports what is wrong with the net as a whole, once all of it has been declared.
void check_net(Context& context);

}  // namespace simrun::compiler
