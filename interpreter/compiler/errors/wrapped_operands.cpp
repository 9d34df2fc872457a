// A number at the start of a line is a line number, or a page number. After a statement that lacks an operand, it is
// more likely that operand.
#include <fmt/core.h>

#include <charconv>
#include <optional>

#include "compiler/errors/misreadings.hpp"
#include "compiler/script_compiler.hpp"
#include "parser/grammar/characters.hpp"
#include "parser/grammar/lines.hpp"

namespace simrun::compiler {
namespace {

// `line` starts with no blank.
std::string_view line_number_of(std::string_view line) {
    return syntax::before(syntax::after_line_number(line), line).substr(0, line.find_first_not_of("0123456789."));
}

std::optional<double> value_of_line_number(std::string_view line) {
    const std::string_view digits = line_number_of(line);
    double value = 0;
    return std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc() ? std::optional(value)
                                                                                                  : std::nullopt;
}

// The next line that is not empty, from its first word on.
std::string_view next_filled_line(std::string_view text) {
    do {
        text = syntax::after_blanks(syntax::after_line(text));
    } while (text.starts_with('\n'));
    return text;
}

bool is_numbered_in_order(std::string_view above, std::string_view line) {
    const auto earlier = value_of_line_number(above);
    const auto own = value_of_line_number(line);
    const auto later = value_of_line_number(next_filled_line(line));
    return (earlier || later) && (!earlier || earlier < own) && (!later || own < later);
}

bool is_page_number(std::string_view line) {
    return syntax::first_line(line).find('\f') != std::string_view::npos || syntax::after_line(line).starts_with('\f');
}

// What starts `line` and is ignored there: a number, or the *3 that reads as a comment.
std::string_view ignored_operand(std::string_view above, std::string_view line) {
    if (line.starts_with('*')) {
        const std::string_view digits = syntax::leading_digits(line.substr(1));
        const bool is_alone =
            !digits.empty() && syntax::at_statement_end(syntax::after_blanks(syntax::after(digits, line)));
        return line.substr(0, is_alone ? digits.size() + 1 : 0);
    }
    return is_numbered_in_order(above, line) || is_page_number(line) ? line.substr(0, 0) : line_number_of(line);
}

}  // namespace

void warn_of_wrapped_operands(Context& context, std::span<const ast::Item> items) {
    const SourceMap& sources = context.vocabulary.sources;
    for (const ast::Item& item : items) {
        const Verb* verb = verb_of(*context.environment.language, item);
        if (verb == nullptr) {
            continue;
        }
        const auto& statement = std::get<ast::Statement>(item);
        if (statement.damaged || statement.operands.size() >= verb->signature.operands.size()) {
            continue;
        }
        const std::string_view text = sources.text(statement.span.file);
        const std::string_view rest = syntax::first_line(text.substr(statement.span.end));
        const bool is_open = statement.operands.empty() || syntax::without_trailing_blanks(rest).ends_with(',');
        if (!is_open || statement.trailing_words || rest.find(';') != std::string_view::npos) {
            continue;
        }
        const std::string_view above = syntax::after_blanks(text.substr(sources.first_line(statement.span).begin));
        if (const std::string_view operand = ignored_operand(above, next_filled_line(above)); !operand.empty()) {
            const auto begin = static_cast<std::uint32_t>(syntax::before(operand, text).size());
            context.warn({statement.span.file, begin, begin + static_cast<std::uint32_t>(operand.size())},
                         fmt::format("this {} is read as a {}, and not as an operand of the {} above", operand,
                                     operand.starts_with('*') ? "comment" : "line number", statement.verb.text),
                         "move it to the end of that line, or delete it");
        }
    }
}

}  // namespace simrun::compiler
