// Single entries of the language reference, which is built into the program.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "namespaces.hpp"

namespace simrun::output {

// The pages of docs/reference, and the names of their files. The build generates these functions.
std::vector<std::string_view> reference_pages();
std::vector<std::string_view> reference_page_names();

// A section whose heading is in capitals is the entry of the verbs that it lists. A row of a table that starts with a
// word in backticks is the entry of that procedure or SNA. A word may have several: OPEN is a block and a procedure.
struct ReferenceEntry {
    enum class Kind { verb, procedure, sna };

    Kind kind = Kind::verb;
    std::string word;  // as the page spells it
    std::string_view page;
    std::string heading;             // of its section
    std::vector<std::string> lines;  // of the section; or a table's headings and then the row

    // All of these are Markdown.
    // One sentence.
    [[nodiscard]] std::string summary() const;
    // The entry without its examples.
    [[nodiscard]] std::string text() const;
    // What the table of operands says of this one, such as A. Empty if it says nothing.
    struct Operand {
        std::string meaning;
        std::string if_omitted;
    };
    [[nodiscard]] Operand operand(std::string_view name) const;
};

// By word, in upper case.
using Reference = std::multimap<std::string, ReferenceEntry, std::less<>>;

Reference read_reference();

// Null if there is none.
const ReferenceEntry* find_entry(const Reference& reference, ReferenceEntry::Kind kind, std::string_view word);

// The entries for a block, command, SNA or library procedure, in any letter case. Empty if there is none.
std::string explain(std::string_view word);

// A word with an entry that is spelt much like this one.
std::optional<std::string> closest_explained_word(std::string_view word);

}  // namespace simrun::output
