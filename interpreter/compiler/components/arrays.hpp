// The arrays of a model, and their members. A member is an ordinary name, whose text ends in an index: JOINT[3].
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <optional>
#include <string>

#include "engine/kernel/types.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

// All names here are full ones. A name that no range defines, such as that of a queue, may have any index.
class Arrays {
public:
    void add_range(const std::string& array, Count first, Count last, Span span);
    void add_label(const std::string& name, bool is_matrix);

    [[nodiscard]] bool is_matrix(const std::string& name) const { return matrices_.contains(name); }
    // Nothing if each index in the name is that of a member.
    [[nodiscard]] std::optional<Diagnostic> check(const std::string& name, Span span) const;

private:
    struct Range {
        Count first;
        Count last;
        Span span;
    };

    boost::unordered_flat_map<std::string, Range> ranges_;  // the first of each array
    boost::unordered_flat_set<std::string> members_;
    boost::unordered_flat_set<std::string> matrices_;
};

}  // namespace simrun::compiler
