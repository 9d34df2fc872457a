// One text of a model, cut up as the parser reads it, and the role of each of its lexemes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/editing/editing.hpp"
#include "compiler/language.hpp"
#include "parser/stretch.hpp"

namespace simrun::compiler::editing {

// A span holds the positions at both of its ends, since a cursor stands between characters.
inline bool holds(Span span, Cursor cursor) {
    return span.file == cursor.file && span.begin <= cursor.offset && cursor.offset <= span.end;
}

Role role_of(const Verb& verb);

class Text {
public:
    Text(const Environment& environment, std::string_view text, FileId file);

    [[nodiscard]] const Environment& environment() const { return environment_; }
    [[nodiscard]] const std::vector<Stretch>& stretches() const { return stretches_; }
    // Null among spaces and empty lines.
    [[nodiscard]] const Stretch* stretch_at(std::uint32_t offset) const;

    [[nodiscard]] std::string_view written(Span span) const { return text_.substr(span.begin, span.end - span.begin); }
    // These take the index of a lexeme. Beyond either end of the stretch, they give nothing.
    [[nodiscard]] std::string word(const Stretch& stretch, std::size_t index) const;
    [[nodiscard]] char sign(const Stretch& stretch, std::size_t index) const;
    // What comes before a name or the cursor, without its subscripts: PART. in Part[K].Heat. Often empty.
    [[nodiscard]] std::string path_before(const Stretch& stretch, std::size_t index) const;
    // For the $ or * of an SNA: what kind of entity is named after it. Empty for any other lexeme.
    [[nodiscard]] std::string_view noun_after(const Stretch& stretch, std::size_t index) const;

    [[nodiscard]] Role role(const Stretch& stretch, std::size_t index) const;

private:
    [[nodiscard]] Role role_of_name(const Stretch& stretch, std::size_t index) const;
    [[nodiscard]] char indirection_sign() const { return environment_.star_multiplies ? '#' : '*'; }

    const Environment& environment_;
    std::string_view text_;
    std::vector<Stretch> stretches_;
};

// The index of the verb, or the number of lexemes if there is none.
std::size_t verb_index(const Stretch& stretch);

}  // namespace simrun::compiler::editing
