#include "parser/errors/point_mistakes.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdint>

#include "parser/errors/mistakes.hpp"
#include "parser/grammar/characters.hpp"

namespace simrun::parser::syntax {
namespace {

constexpr std::string_view pairs_help =
    "pairs are written as in 0,0/0.5,10/1,20, and an expression among them needs brackets";

// The 4 of D4.
std::optional<std::uint64_t> promised_point_count(const ast::Operand& operand) {
    const auto* word = operand.value ? std::get_if<ast::Word>(&operand.value->node) : nullptr;
    if (word == nullptr || !starts_with_any(word->text, "CDELM")) {
        return {};
    }
    std::uint64_t count = 0;
    const char* const end = word->text.data() + word->text.size();
    const auto result = std::from_chars(word->text.data() + 1, end, count);
    return result.ec == std::errc() && result.ptr == end && count > 0 ? std::optional(count) : std::nullopt;
}

std::string count_of_pairs(std::uint64_t count) {
    return fmt::format("{} x,y {}", count, count == 1 ? "pair" : "pairs");
}

}  // namespace

Diagnostic explain_lone_x(const Reading& reading, std::string_view text) {
    if (auto diagnostic = explain_character(reading, text)) {
        return std::move(*diagnostic);
    }
    return reading.error(culprit(text), fmt::format("expected a comma between x and y, but found {}", describe(text)),
                         std::string(pairs_help));
}

Diagnostic explain_after_point(const Reading& reading, std::string_view text) {
    const std::string_view next = after_blanks(text);
    if (auto diagnostic = explain_character(reading, next)) {
        return std::move(*diagnostic);
    }
    if (at_decimal_comma(reading, next)) {
        return reading.error(next.substr(0, 1), "this x,y pair has a second comma",
                             fmt::format("{}, and put / between pairs", decimal_point_help));
    }
    return reading.error(culprit(next), fmt::format("expected / after an x,y pair, but found {}", describe(next)),
                         std::string(pairs_help));
}

std::optional<Diagnostic> check_point_count(const Reading& reading, const ast::Statement& function) {
    const bool has_operand = function.operands.size() >= 2;
    const Span span = has_operand ? function.operands[1].span : function.span;
    const std::string_view written = reading.text.substr(span.begin, span.end - span.begin);
    const auto promised = has_operand ? promised_point_count(function.operands[1]) : std::nullopt;
    if (!promised) {
        return reading.error(written, "operand B must give the function's type and its number of points",
                             "write one of the Latin letters C, D, E, L and M and then the number, as in RN1,D4");
    }
    const std::size_t found = function.points.size();
    if (found == *promised) {
        return {};
    }
    return reading.error(written,
                         fmt::format("{} calls for {}, but {} {}", to_upper(written), count_of_pairs(*promised), found,
                                     found == 1 ? "follows" : "follow"),
                         found == 0
                             ? "put the pairs on the next line, as in 0,0/0.5,10/1,20"
                             : fmt::format("correct the pairs, or write {}{}", to_upper(written).front(), found));
}

}  // namespace simrun::parser::syntax
