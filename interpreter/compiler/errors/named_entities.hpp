// An entity that needs no definition comes to exist under any name, so a wrong name is silently a second entity.
// This finds the pairs of names that cannot be told apart by reading the model.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "engine/graph/symbols.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

class NamedEntities {
public:
    // `only_reads` is true in an SNA.
    void add(NameId name, std::string_view noun, Span span, bool only_reads);
    // A block may change any entity of this kind.
    void add_computed(std::string_view noun) { computed_.insert(noun); }

    using NameTest = std::function<bool(NameId)>;
    void report(const Symbols& symbols, const NameTest& has_value, Diagnostics& diagnostics) const;

private:
    struct Mention {
        Span first;
        bool is_only_read;
    };

    void report_look_alikes(const Symbols& symbols, Diagnostics& diagnostics) const;
    void report_missing_globals(const Symbols& symbols, Diagnostics& diagnostics) const;
    void report_misspelt_reads(const Symbols& symbols, const NameTest& has_value, Diagnostics& diagnostics) const;

    std::set<std::string_view> computed_;
    std::map<std::pair<NameId, std::string_view>, Mention> mentions_;
};

}  // namespace simrun::compiler
