#include "parser/grammar/tokens.hpp"

#include <charconv>
#include <system_error>

#include "parser/errors/mistakes.hpp"

namespace simrun::parser::syntax {
namespace {

void take_word(const Reading& reading, std::string_view text, ast::Word& word) {
    word = reading.word(text);
}

void take_number(const Reading& reading, std::string_view text, ast::Number& result) {
    if (std::from_chars(text.data(), text.data() + text.size(), result.value).ec != std::errc()) {
        throw SyntaxError{
            reading.error(text, "this number is out of range", "a number's size must lie between 1E-308 and 1E308")};
    }
    result.whole = leading_digits(text).size() == text.size();
}

void take_string(const Reading& reading, std::string_view text, ast::String& result) {
    if (const std::string_view byte = find_undecodable(text); !byte.empty()) {
        throw SyntaxError{explain_undecodable(reading, byte)};
    }
    for (std::size_t index = 1; index + 1 < text.size(); index += text[index] == '"' ? 2 : 1) {
        result.text += text[index];
    }
}

constexpr auto mantissa = (digits >> -('.' >> -digits)) | ('.' >> digits);
constexpr auto exponent = (x3::lit('E') | 'e') >> -(x3::lit('+') | '-') >> digits;

// Two quotes in a row stand for one, so a string is one or more quoted pieces with nothing between them.
constexpr auto quoted_piece = '"' >> *(~x3::lit('"') - '\n') >> '"';
constexpr auto pieces = +quoted_piece >> !x3::lit('"');

constexpr auto name_def = matched_text(take_word)[any_name];
constexpr auto parameter_number_def = matched_text(take_word)[digits];
constexpr auto number_def = matched_text(take_number)[x3::lexeme[mantissa >> -exponent]];
constexpr auto string_def =
    matched_text(take_string)[&x3::lit('"') >> (x3::lexeme[pieces] | reject(explain_unclosed_string))];

}  // namespace

BOOST_SPIRIT_DEFINE(name, parameter_number, number, string)
BOOST_SPIRIT_INSTANTIATE(NameRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(ParameterNumberRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(NumberRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(StringRule, Iterator, Context)

}  // namespace simrun::parser::syntax
