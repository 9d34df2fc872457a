// The grammar of tokens: names, numbers, strings, keywords and signs. A token that does not match consumes nothing,
// so that an error is reported where the last good token ends.
#pragma once

#include <span>

#include "parser/ast.hpp"
#include "parser/grammar/toolkit.hpp"

namespace simrun::parser::syntax {

// The text that measure(reading, text ahead) picks out, unless that is empty.
template <typename Measure>
struct Token : Recogniser<Token<Measure>> {
    Measure measure;
    std::string_view phrase;

    template <typename AnyContext, typename... Unused>
    bool parse(Iterator& first, Iterator last, const AnyContext& context, Unused&&... /*unused*/) const {
        const std::string_view found = measure(reading_of(context), text_ahead(first, last, context));
        first = found.empty() ? first : found.data() + found.size();
        return !found.empty();
    }
};

template <typename Measure>
constexpr Token<Measure> token(std::string_view phrase, Measure measure) {
    return {{}, measure, phrase};
}

constexpr auto keyword(std::string_view word) {
    return token(word, [word](const Reading&, std::string_view text) {
        return text.substr(0, starts_with_keyword(text, word) ? word.size() : 0);
    });
}

constexpr auto sign(std::string_view phrase, char wanted) {
    return token(phrase, [wanted](const Reading&, std::string_view text) {
        return text.substr(0, text.starts_with(wanted) ? 1 : 0);
    });
}

inline constexpr auto any_name =
    token("a name", [](const Reading&, std::string_view text) { return leading_name(text); });

inline constexpr auto digits =
    token("digits", [](const Reading&, std::string_view text) { return leading_digits(text); });

inline constexpr auto blanks =
    -token("a blank", [](const Reading&, std::string_view text) { return before(after_blanks(text), text); });

inline constexpr auto indirection_sign = token("*", [](const Reading& reading, std::string_view text) {
    return text.substr(0, text.starts_with(reading.indirection_sign()) ? 1 : 0);
});

inline constexpr auto statement_end =
    when([](const Reading&, std::string_view text) { return at_statement_end(text); });

template <typename Operator>
struct Spelling {
    std::string_view text;
    Operator meaning;
};

// The first operator in a table that is spelt like the text ahead. A # in the table is the multiplication sign.
template <typename Operator>
struct OneOf : x3::parser<OneOf<Operator>> {
    using attribute_type = Operator;
    static constexpr bool has_attribute = true;
    std::span<const Spelling<Operator>> table;

    template <typename Node>
    bool parse(Iterator& first, Iterator last, const Context& context, Node& /*node*/, Operator& meaning) const {
        const std::string_view text = text_ahead(first, last, context);
        const bool multiplies = text.starts_with(reading_of(context).multiplication_sign());
        for (const Spelling<Operator>& spelling : table) {
            if (spelling.text == "#" ? multiplies : starts_with_spelling(text, spelling.text)) {
                first = text.data() + spelling.text.size();
                meaning = spelling.meaning;
                return true;
            }
        }
        return false;
    }
};

inline constexpr x3::rule<struct NameId, ast::Word> name = "a name";
inline constexpr x3::rule<struct ParameterNumberId, ast::Word> parameter_number = "a parameter number";
inline constexpr x3::rule<struct NumberId, ast::Number> number = "a number";
inline constexpr x3::rule<struct StringId, ast::String> string = "a string";

using NameRule = std::remove_const_t<decltype(name)>;
using ParameterNumberRule = std::remove_const_t<decltype(parameter_number)>;
using NumberRule = std::remove_const_t<decltype(number)>;
using StringRule = std::remove_const_t<decltype(string)>;
BOOST_SPIRIT_DECLARE(NameRule, ParameterNumberRule, NumberRule, StringRule)

}  // namespace simrun::parser::syntax

template <typename Measure>
struct boost::spirit::x3::get_info<simrun::parser::syntax::Token<Measure>> {
    std::string operator()(const simrun::parser::syntax::Token<Measure>& token) const {
        return std::string(token.phrase);
    }
};
