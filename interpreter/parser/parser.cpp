// Walks the text line by line, hands each statement to its grammar, and picks up again after an error.
#include "parser/parser.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "parser/errors/mistakes.hpp"
#include "parser/errors/notation_mistakes.hpp"
#include "parser/errors/pasted_characters.hpp"
#include "parser/errors/plus_recovery.hpp"
#include "parser/errors/point_mistakes.hpp"
#include "parser/errors/stray_lines.hpp"
#include "parser/grammar/characters.hpp"
#include "parser/grammar/lines.hpp"
#include "parser/grammar/plus.hpp"
#include "parser/grammar/statements.hpp"
#include "parser/reading.hpp"

namespace simrun::parser {
namespace syntax {
namespace {

// A text with this many errors is hardly a model, and nobody would read further.
constexpr std::size_t max_errors = 200;

class Parser {
public:
    Parser(std::string_view text, FileId file, const Dialect& dialect, Diagnostics& diagnostics)
        : reading_{text, file, dialect}, rest_(text), diagnostics_(diagnostics) {}

    std::vector<ast::Item> parse_all() {
        for (skip_comments(); !rest_.empty() && !exhausted(); skip_comments()) {
            if (starts_procedure(reading_, rest_)) {
                parse_procedure();
            } else {
                parse_statement();
            }
        }
        if (!rest_.empty()) {
            diagnostics_.push_back({.severity = Severity::note,
                                    .message = "stopped reading after " + std::to_string(max_errors) + " errors"});
        }
        return std::move(items_);
    }

    // The text is read as a statement with an empty verb, so its errors are explained like those in any operand.
    std::optional<ast::Expression> parse_only_expression() {
        const VerbShape shape{.bare_expression = true};
        reading_.shape = &shape;
        const std::string_view line = after_blanks(take_line());
        ast::Statement statement;
        statement.verb = reading_.word(line.substr(0, 0));
        std::optional<Diagnostic> mistake;
        try {
            read_bare_expression(reading_, line, statement);
        } catch (SyntaxError& error) {
            mistake = std::move(error.diagnostic);
        }
        report_line(statement, line, std::move(mistake));
        if (statement.damaged) {
            return {};
        }
        std::optional<ast::Expression>& value = statement.operands.front().value;
        if (!value || statement.trailing_words || rest_.find_first_not_of(" \t\r\n") != std::string_view::npos) {
            report(reading_.error(without_trailing_blanks(line), "this is not one expression"));
            return {};
        }
        return std::move(value);
    }

private:
    [[nodiscard]] bool exhausted() const { return errors_ >= max_errors; }

    void report(Diagnostic diagnostic) {
        if (!exhausted()) {
            errors_ += diagnostic.severity == Severity::warning ? 0 : 1;
            diagnostics_.push_back(std::move(diagnostic));
        }
    }

    void warn(std::optional<Diagnostic> doubt) {
        if (doubt) {
            doubt->severity = Severity::warning;
            report(std::move(*doubt));
        }
    }

    // Moves to the content of the next line that has any.
    void skip_comments() {
        while (!rest_.empty()) {
            rest_ = after_line_number(rest_);
            if (rest_.starts_with("/*")) {
                skip_block_comment();
            } else if (is_empty_or_comment(rest_)) {
                warn(find_false_line_end(reading_, take_line()));
            } else {
                return;
            }
        }
    }

    void skip_block_comment() {
        const auto rest = after_block_comment(rest_);
        if (!rest) {
            report(explain_unclosed_comment(reading_, rest_));
        }
        rest_ = rest.value_or(rest_.substr(rest_.size()));
    }

    std::string_view take_line() {
        const std::string_view line = first_line(rest_);
        rest_ = after_line(rest_);
        return line;
    }

    bool at_points() {
        skip_comments();
        return holds_points(reading_, rest_);
    }

    void parse_statement() {
        const std::string_view line = take_line();
        ast::Statement statement;
        std::optional<Diagnostic> mistake;
        try {
            if (!read_statement(reading_, line, statement)) {
                parse_stray_line(line);
                return;
            }
        } catch (SyntaxError& error) {
            mistake = std::move(error.diagnostic);
        }
        report_line(statement, line, std::move(mistake));
        if (reading_.shape->points_follow) {
            parse_points(statement);
        }
        items_.emplace_back(std::move(statement));
    }

    // Reports the grammar's error, if there is one, or a better explanation of it. Also warns of valid lines.
    void report_line(ast::Statement& statement, std::string_view line, std::optional<Diagnostic> mistake) {
        statement.damaged = mistake.has_value();
        if (auto notation = find_foreign_notation(reading_, statement, line)) {
            mistake = std::move(notation);
        }
        if (mistake && mistake->severity >= Severity::error) {
            report(std::move(*mistake));
            statement.damaged = true;
            statement.span = statement.verb.span;
            statement.trailing_words.reset();
        } else {
            warn(std::move(mistake));
            check_comment(statement, line);
        }
    }

    // What looks like more of the model must not pass for a comment.
    void check_comment(const ast::Statement& statement, std::string_view line) {
        const std::uint32_t end = statement.span.end;
        if (statement.trailing_words) {
            warn(find_pasted_character(reading_,
                                       reading_.text.substr(end - 1, statement.trailing_words->begin - end + 2)));
        }
        warn(find_false_line_end(reading_, line.substr(end - reading_.span(line).begin)));
    }

    void parse_points(ast::Statement& function) {
        while (!exhausted() && at_points()) {
            try {
                read_points(reading_, take_line(), function);
            } catch (SyntaxError& error) {
                report(std::move(error.diagnostic));
                function.damaged = true;
            }
        }
        if (auto mistake = function.damaged ? std::nullopt : check_point_count(reading_, function)) {
            report(std::move(*mistake));
            function.damaged = true;
        }
    }

    void parse_stray_line(std::string_view line) {
        StrayLine stray = explain_stray_line(reading_, line);
        const bool is_error = stray.diagnostic.severity == Severity::error;
        const bool may_be_title = items_.empty() && line.find_first_of(",0123456789") == std::string_view::npos;
        if (may_be_title && stray.diagnostic.help.starts_with("did you mean")) {
            stray.diagnostic.notes.push_back({{}, "if this line is a title, start it with ;"});
        }
        report(std::move(stray.diagnostic));
        if (!stray.label.empty() || !stray.verb.empty()) {
            items_.emplace_back(damaged_statement(stray, line));
        }
        // The line may have been meant as a FUNCTION, and then its points are no new mistake.
        while (is_error && at_points() && leading_name(rest_).empty()) {
            take_line();
        }
    }

    [[nodiscard]] ast::Statement damaged_statement(const StrayLine& stray, std::string_view line) const {
        ast::Statement statement;
        if (!stray.label.empty()) {
            statement.label = reading_.word(stray.label);
        }
        statement.verb = reading_.word(stray.verb.empty() ? line.substr(0, 0) : stray.verb);
        statement.span = statement.verb.span;
        statement.damaged = true;
        return statement;
    }

    void parse_procedure() {
        ast::Procedure procedure;
        try {
            read_procedure(reading_, rest_, procedure);
        } catch (SyntaxError& error) {
            procedure.damaged = true;
            recover_in_procedure(std::move(error.diagnostic));
        }
        const bool damaged = procedure.damaged;
        if (!procedure.name.text.empty()) {
            items_.emplace_back(std::move(procedure));
        }
        rest_ = after_blanks(rest_);
        if (!rest_.starts_with("/*") && !starts_procedure(reading_, rest_)) {
            const std::string_view remainder = without_trailing_blanks(take_line());
            if (!damaged && !is_empty_or_comment(remainder)) {
                warn(reading_.error(remainder, "this text after the end of the procedure is taken as a comment",
                                    "several statements go between BEGIN and END; a comment goes between /* and */"));
            }
        }
    }

    // Reports `first` and any errors in the statements after it, and moves to the end of the procedure.
    void recover_in_procedure(Diagnostic first) {
        const ProcedureExtent extent = find_procedure_extent(reading_, rest_);
        const std::uint32_t end = reading_.span(extent.text).end;
        const bool unclosed = !extent.unclosed_begin.empty();
        rest_ = after(extent.text, rest_);
        for (std::optional<Diagnostic> next = std::move(first); next && !exhausted();) {
            const std::uint32_t position = next->span.value_or(Span{}).begin;
            if (unclosed && position >= end) {
                break;  // the grammar ran on into the model, for want of the END
            }
            const bool hopeless = next->severity == Severity::limit || position >= end;
            report(std::move(*next));
            if (hopeless) {
                return;
            }
            next = first_error_in(after_plus_statement(reading_.text.substr(position, end - position)));
        }
        if (unclosed) {
            report(reading_.error(extent.unclosed_begin, "this BEGIN has no END", "add END; after its last statement"));
        }
    }

    std::optional<Diagnostic> first_error_in(std::string_view remains) {
        try {
            check_procedure_remains(reading_, remains);
            return {};
        } catch (SyntaxError& error) {
            return std::move(error.diagnostic);
        }
    }

    Reading reading_;
    std::string_view rest_;
    Diagnostics& diagnostics_;
    std::size_t errors_ = 0;
    std::vector<ast::Item> items_;
};

}  // namespace
}  // namespace syntax

std::vector<ast::Item> parse(std::string_view text, FileId file, const Dialect& dialect, Diagnostics& diagnostics) {
    return syntax::Parser(text, file, dialect, diagnostics).parse_all();
}

std::optional<ast::Expression> parse_expression(std::string_view text, FileId file, const Dialect& dialect,
                                                Diagnostics& diagnostics) {
    return syntax::Parser(text, file, dialect, diagnostics).parse_only_expression();
}

}  // namespace simrun::parser
