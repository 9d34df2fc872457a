// An entity that needs no definition comes to exist under any name, so a wrong name is silently a second entity.
// This finds the pairs of names that cannot be told apart by reading the model.
#pragma once

#include <map>
#include <string_view>
#include <utility>

#include "compile/symbols.hpp"
#include "source/diagnostic.hpp"

namespace simrun {

class NamedEntities {
public:
    // `only_reads` is true in an SNA.
    void add(NameId name, std::string_view noun, Span span, bool only_reads);

    void report(const Symbols& symbols, Diagnostics& diagnostics) const;

private:
    struct Mention {
        Span first;
        bool is_only_read;
    };

    void report_look_alikes(const Symbols& symbols, Diagnostics& diagnostics) const;
    void report_missing_globals(const Symbols& symbols, Diagnostics& diagnostics) const;

    std::map<std::pair<NameId, std::string_view>, Mention> mentions_;
};

}  // namespace simrun
