// The names that translation has met. Only a run knows their values.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/run.hpp"

namespace simrun::engine {

class Symbols {
public:
    NameId intern(const std::string& text);
    // no_name if it has not been met.
    [[nodiscard]] NameId find(const std::string& text) const;
    [[nodiscard]] const std::vector<DeclaredName>& names() const { return names_; }
    [[nodiscard]] const std::string& text(NameId name) const { return names_[name].text; }

    void forget_names_from(std::size_t count);

    void label(NameId name, BlockNumber block) { names_[name].labelled_block = block; }
    [[nodiscard]] BlockNumber labelled_block(NameId name) const { return names_[name].labelled_block; }

    struct Heading {
        std::optional<std::size_t> argument_count;  // unknown if the definition has an error
    };
    void declare_procedure(NameId name, Heading heading) { procedures_[name] = heading; }
    // Null unless the model defines a procedure of that name.
    [[nodiscard]] const Heading* procedure(NameId name) const;

    // All operands that name one entity in the same way share a slot.
    Slot slot_for_name(std::string_view kind, NameId name) { return slot(kind, -1 - std::int64_t{name}); }
    Slot slot_for_number(std::string_view kind, EntityNumber number) { return slot(kind, number); }
    [[nodiscard]] std::size_t slot_count() const { return slots_.size() + 1; }
    // From now on, an entity that has no slot yet gets slot 0, and is looked up at every use.
    void stop_adding_slots() { slots_closed_ = true; }

private:
    Slot slot(std::string_view kind, std::int64_t key);

    std::vector<DeclaredName> names_;
    boost::unordered_flat_map<std::string, NameId> ids_;
    boost::unordered_flat_map<NameId, Heading> procedures_;
    boost::unordered_flat_map<std::pair<std::string_view, std::int64_t>, Slot> slots_;
    bool slots_closed_ = false;
};

}  // namespace simrun::engine
