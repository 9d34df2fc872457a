// The values of a model's names. A name has one value, and that is the number of every entity that it names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "engine/kernel/types.hpp"
#include "engine/kernel/value.hpp"

namespace simrun::engine {

using NameId = std::uint32_t;
inline constexpr NameId no_name = std::numeric_limits<NameId>::max();

// What translation knows of a name.
struct DeclaredName {
    std::string text;
    BlockNumber labelled_block = no_block;
};

// A name that is no label takes the next system number when it is first needed at run time, not when it is first
// written. The report's rows are sorted by these numbers.
class Names {
public:
    enum class Source : std::uint8_t { none, system, user, label };

    // While true, no name takes a number: one that has none yields a number that nothing has.
    bool frozen = false;

    // `declared` must outlive its use, and extend any earlier list. Reports list its first `listed` names.
    void declare(const std::vector<DeclaredName>& declared, std::size_t listed);

    // For a typed line that failed: reports leave out the names that it brought, until they get a value.
    void unlist_newest();
    [[nodiscard]] bool is_listed(NameId name) const { return !names_[name].unlisted || source(name) != Source::none; }

    [[nodiscard]] std::size_t size() const { return listed_; }
    [[nodiscard]] const std::string& text(NameId name) const { return (*declared_)[name].text; }
    [[nodiscard]] Source source(NameId name) const { return names_[name].source; }
    // UNSPECIFIED if it has not been needed yet.
    [[nodiscard]] const Value& peek(NameId name) const { return names_[name].value; }

    const Value& value(NameId name) {
        return names_[name].source == Source::none ? assign_system_number(name) : names_[name].value;
    }

    // True for a user variable whose value is a number, and can be read with no more ado.
    [[nodiscard]] bool is_plain(NameId name) const { return names_[name].is_plain; }
    // True if it changes as time passes, so that peek() may give its value at another time.
    [[nodiscard]] bool is_continuous(NameId name) const { return names_[name].is_continuous; }
    void set_continuous(NameId name, bool is_continuous) {
        names_[name].is_continuous = is_continuous;
        classify(names_[name]);
    }

    // Its value as the number of an entity, or 0 if that needs a conversion or a new system number.
    [[nodiscard]] EntityNumber entity_number(NameId name) const { return names_[name].entity_number; }

    // Makes it a user variable.
    void assign(NameId name, Value value) { set(names_[name], std::move(value), Source::user); }

    // Uses up a number without giving it to a name.
    EntityNumber take_system_number();

    // The name that was given this system number, or else an empty string.
    [[nodiscard]] std::string name_numbered(EntityNumber number) const;
    // The same, or else the number itself. For messages.
    [[nodiscard]] std::string name_or_number(EntityNumber number) const;

private:
    struct Name {
        Value value;
        EntityNumber entity_number = 0;
        Source source = Source::none;
        bool unlisted = false;
        bool is_continuous = false;
        bool is_plain = false;
    };

    static void set(Name& name, Value value, Source source) {
        name.entity_number = value.is_integer() ? static_cast<EntityNumber>(value.number()) : 0;
        name.value = std::move(value);
        name.source = source;
        classify(name);
    }
    static void classify(Name& name) {
        name.is_plain = name.source == Source::user && name.value.is_number() && !name.is_continuous;
    }

    const Value& assign_system_number(NameId name);

    Value number_of_nothing_ = Value::integer(std::numeric_limits<EntityNumber>::max());
    std::size_t listed_ = 0;
    std::size_t first_newest_ = 0;
    const std::vector<DeclaredName>* declared_ = nullptr;
    std::vector<Name> names_;
    std::vector<NameId> numbered_;  // by system number, from the first
};

}  // namespace simrun::engine
