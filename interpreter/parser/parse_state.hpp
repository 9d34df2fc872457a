// The state of the parser in one text. The grammar and the code that explains errors share it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "parser/parser.hpp"
#include "source/diagnostic.hpp"
#include "source/text.hpp"

namespace simrun::parser::syntax {

// What may stand between two tokens.
enum class Spacing {
    none,    // in an operand, which a space ends
    spaces,  // in parentheses and bare expressions
    lines,   // in PLUS: spaces, line ends and comments
};

struct ParseState {
    std::string_view text;
    FileId file;
    const SyntaxRules& rules;
    Spacing spacing = Spacing::none;
    int depth = 0;                     // of the open parentheses, signs and PLUS statements
    const VerbShape* shape = nullptr;  // of the statement being read

    // `part` is a view into the text.
    [[nodiscard]] Span span(std::string_view part) const {
        const auto begin = static_cast<std::uint32_t>(part.data() - text.data());
        return {file, begin, begin + static_cast<std::uint32_t>(part.size())};
    }

    [[nodiscard]] ast::Word word(std::string_view part) const { return {to_upper(part), span(part)}; }

    [[nodiscard]] Diagnostic error(std::string_view part, std::string message, std::string help = {}) const {
        return error(Code::syntax_error, part, std::move(message), std::move(help));
    }
    [[nodiscard]] Diagnostic error(Code code, std::string_view part, std::string message, std::string help = {}) const {
        return make_error(code, span(part), std::move(message), std::move(help));
    }
    [[nodiscard]] Diagnostic warning(Code code, std::string_view part, std::string message, std::string help) const {
        return make_warning(code, span(part), std::move(message), std::move(help));
    }

    // The diagnostic, with the fix that puts `replacement` in place of `part`.
    [[nodiscard]] Diagnostic fixed(Diagnostic diagnostic, std::string_view part, std::string_view replacement) const {
        return with_fix(std::move(diagnostic), Fix{span(part), std::string(replacement)});
    }
    // The same, in place of the text that the diagnostic marks. There is no fix if there is no replacement.
    [[nodiscard]] Diagnostic fixed(Diagnostic diagnostic, std::optional<std::string_view> replacement) const {
        if (replacement) {
            diagnostic.fix = Fix{*diagnostic.span, std::string(*replacement)};
        }
        return diagnostic;
    }

    // Null unless `name`, in any letter case, is a verb.
    [[nodiscard]] const VerbShape* find_verb(std::string_view name) const {
        const auto found = rules.verbs.find(to_upper(name));
        return found == rules.verbs.end() ? nullptr : &found->second;
    }

    [[nodiscard]] char multiplication_sign() const { return rules.star_multiplies ? '*' : '#'; }
    [[nodiscard]] char indirection_sign() const { return rules.star_multiplies ? '#' : '*'; }
};

// Thrown to give up on the statement being read.
struct SyntaxError {
    Diagnostic diagnostic;
};

}  // namespace simrun::parser::syntax
