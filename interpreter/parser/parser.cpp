// Walks the text line by line, hands each statement to its grammar, and goes on after an error.
#include "parser/parser.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "parser/errors/errors.hpp"
#include "parser/grammar/grammar.hpp"
#include "parser/lexer.hpp"
#include "parser/parse_state.hpp"
#include "parser/scanner.hpp"

namespace simrun::parser {
namespace syntax {
namespace {

// A text with this many errors is probably not a model, and a user would not read more.
constexpr std::size_t max_errors = 200;

class Parser {
public:
    Parser(std::string_view text, FileId file, const SyntaxRules& rules, Diagnostics& diagnostics)
        : state_{text, file, rules}, rest_(text), diagnostics_(diagnostics) {}

    std::vector<Stretch> find_stretches() {
        lexer_.emplace(state_);
        parse_all();
        return lexer_->finish(rest_);
    }

    std::vector<ast::Item> parse_all() {
        for (skip_comments(); !rest_.empty() && !has_too_many_errors(); skip_comments()) {
            if (starts_procedure(state_, rest_)) {
                parse_procedure();
            } else {
                parse_statement();
            }
        }
        if (!rest_.empty()) {
            diagnostics_.push_back(make_note(Code::too_many_messages, {},
                                             "stopped reading after " + std::to_string(max_errors) + " errors"));
        }
        return std::move(items_);
    }

    // The text is read as a statement with an empty verb, so its errors are explained like those in any operand.
    std::optional<ast::Expression> parse_only_expression() {
        static const VerbShape shape{.bare_expression = true};
        state_.shape = &shape;
        const std::string_view line = after_spaces(take_line());
        ast::Statement statement;
        statement.verb = state_.word(line.substr(0, 0));
        std::optional<Diagnostic> diagnostic;
        try {
            read_bare_expression(state_, line, statement);
        } catch (SyntaxError& error) {
            diagnostic = std::move(error.diagnostic);
        }
        report_line(statement, line, std::move(diagnostic));
        if (statement.damaged) {
            return {};
        }
        std::optional<ast::Expression>& value = statement.operands.front().value;
        if (!value || statement.trailing_words || rest_.find_first_not_of(" \t\r\n") != std::string_view::npos) {
            report(state_.error(without_trailing_spaces(line), "this is not one expression"));
            return {};
        }
        return std::move(value);
    }

private:
    [[nodiscard]] bool has_too_many_errors() const { return errors_ >= max_errors; }

    void report(Diagnostic diagnostic) {
        if (!has_too_many_errors()) {
            errors_ += diagnostic.severity == Severity::warning ? 0 : 1;
            diagnostics_.push_back(std::move(diagnostic));
        }
    }

    void warn(std::optional<Diagnostic> diagnostic) {
        if (diagnostic) {
            diagnostic->severity = Severity::warning;
            report(std::move(*diagnostic));
        }
    }

    // Moves to the content of the next line that has any.
    void skip_comments() {
        while (!rest_.empty()) {
            rest_ = after_line_number(rest_);
            if (rest_.starts_with("/*")) {
                skip_block_comment();
            } else if (is_empty_or_comment(rest_)) {
                warn(find_unusual_line_break(state_, take_line()));
            } else {
                return;
            }
        }
    }

    void skip_block_comment() {
        const auto rest = after_block_comment(rest_);
        if (!rest) {
            report(explain_unclosed_comment(state_, rest_));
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
        return holds_points(state_, rest_);
    }

    void parse_statement() {
        const std::string_view line = take_line();
        ast::Statement statement;
        std::optional<Diagnostic> diagnostic;
        try {
            if (!read_statement(state_, line, statement)) {
                skip_line(line, explain_unknown_line(state_, line));
                return;
            }
        } catch (SyntaxError& error) {
            if (statement.verb.text.empty()) {
                const std::string_view verb = leading_name(after_spaces(after(leading_reference(line), line)));
                skip_line(line, {std::move(error.diagnostic), leading_name(line), verb});
                return;
            }
            diagnostic = std::move(error.diagnostic);
        }
        report_line(statement, line, std::move(diagnostic));
        if (lexer_) {
            lexer_->add_statement(line, statement);
        }
        if (state_.shape->points_follow) {
            parse_points(statement);
        }
        items_.emplace_back(std::move(statement));
    }

    // Reports the grammar's error, if there is one, or a better explanation of it. Also warns of valid lines.
    void report_line(ast::Statement& statement, std::string_view line, std::optional<Diagnostic> diagnostic) {
        statement.damaged = diagnostic.has_value();
        if (auto notation = find_foreign_notation(state_, statement, line)) {
            diagnostic = std::move(notation);
        }
        if (diagnostic && diagnostic->severity >= Severity::error) {
            report(std::move(*diagnostic));
            statement.damaged = true;
            statement.span = statement.verb.span;
            statement.trailing_words.reset();
        } else {
            warn(std::move(diagnostic));
            check_comment(statement, line);
        }
    }

    // Warns if a pasted character has turned part of the model into a comment.
    void check_comment(const ast::Statement& statement, std::string_view line) {
        const std::uint32_t end = statement.span.end;
        if (statement.trailing_words) {
            warn(find_pasted_character(state_, state_.text.substr(end - 1, statement.trailing_words->begin - end + 2)));
        }
        warn(find_unusual_line_break(state_, line.substr(end - state_.span(line).begin)));
    }

    void parse_points(ast::Statement& function) {
        while (!has_too_many_errors() && at_points()) {
            std::string_view line = take_line();
            try {
                line = read_points(state_, line, function);
            } catch (SyntaxError& error) {
                report(std::move(error.diagnostic));
                function.damaged = true;
            }
            if (lexer_) {
                lexer_->add(Stretch::Kind::points, line);
            }
        }
        if (auto diagnostic = function.damaged ? std::nullopt : check_point_count(state_, function)) {
            report(std::move(*diagnostic));
            function.damaged = true;
        }
    }

    void skip_line(std::string_view line, UnknownLine unknown) {
        const bool is_error = unknown.diagnostic.severity == Severity::error;
        const bool may_be_title = items_.empty() && line.find_first_of(",0123456789") == std::string_view::npos;
        if (may_be_title && unknown.diagnostic.code == Code::misspelt_verb) {
            unknown.diagnostic.notes.push_back({{}, "if this line is a title, start it with ;"});
        }
        report(std::move(unknown.diagnostic));
        if (lexer_) {
            lexer_->add_statement(line, damaged_statement(unknown, line));
        }
        if (!unknown.label.empty() || !unknown.verb.empty()) {
            items_.emplace_back(damaged_statement(unknown, line));
        }
        // The line may have been meant as a FUNCTION, and then its points need no error of their own.
        while (is_error && at_points() && leading_name(rest_).empty()) {
            const std::string_view points = take_line();
            if (lexer_) {
                lexer_->add(Stretch::Kind::points, points);
            }
        }
    }

    [[nodiscard]] ast::Statement damaged_statement(const UnknownLine& unknown, std::string_view line) const {
        ast::Statement statement;
        if (!unknown.label.empty()) {
            statement.label = state_.word(unknown.label);
        }
        statement.verb = state_.word(unknown.verb.empty() ? line.substr(0, 0) : unknown.verb);
        statement.span = statement.verb.span;
        statement.damaged = true;
        return statement;
    }

    void parse_procedure() {
        const std::string_view start = rest_;
        ast::Procedure procedure;
        try {
            read_procedure(state_, rest_, procedure);
        } catch (SyntaxError& error) {
            procedure.damaged = true;
            recover_in_procedure(std::move(error.diagnostic));
        }
        if (lexer_) {
            lexer_->add(Stretch::Kind::procedure, before(rest_, start));
        }
        const bool damaged = procedure.damaged;
        if (!procedure.name.text.empty()) {
            items_.emplace_back(std::move(procedure));
        }
        rest_ = after_spaces(rest_);
        if (!rest_.starts_with("/*") && !starts_procedure(state_, rest_)) {
            const std::string_view remainder = without_trailing_spaces(take_line());
            if (!damaged && !is_empty_or_comment(remainder)) {
                report(state_.warning(Code::misread_text, remainder,
                                      "this text after the end of the procedure is taken as a comment",
                                      "several statements go between BEGIN and END; a comment goes between /* and */"));
            }
        }
    }

    // Reports `first` and any errors in the statements after it, and moves to the end of the procedure.
    void recover_in_procedure(Diagnostic first) {
        const ProcedureExtent extent = find_procedure_extent(state_, rest_);
        const std::uint32_t end = state_.span(extent.text).end;
        const bool unclosed = !extent.unclosed_begin.empty();
        rest_ = after(extent.text, rest_);
        for (std::optional<Diagnostic> next = std::move(first); next && !has_too_many_errors();) {
            const std::uint32_t position = next->span.value_or(Span{}).begin;
            if (unclosed && position >= end) {
                break;  // the grammar ran on into the model, because the END is missing
            }
            const bool is_last = next->severity == Severity::limit || position >= end;
            report(std::move(*next));
            if (is_last) {
                return;
            }
            next = first_error_in(after_plus_statement(state_.text.substr(position, end - position)));
        }
        if (unclosed) {
            report(state_.error(extent.unclosed_begin, "this BEGIN has no END", "add END; after its last statement"));
        }
    }

    std::optional<Diagnostic> first_error_in(std::string_view text) {
        try {
            check_rest_of_procedure(state_, text);
            return {};
        } catch (SyntaxError& error) {
            return std::move(error.diagnostic);
        }
    }

    ParseState state_;
    std::string_view rest_;
    Diagnostics& diagnostics_;
    std::size_t errors_ = 0;
    std::vector<ast::Item> items_;
    std::optional<Lexer> lexer_;  // only for an editor
};

}  // namespace
}  // namespace syntax

std::vector<ast::Item> parse(std::string_view text, FileId file, const SyntaxRules& rules, Diagnostics& diagnostics) {
    return syntax::Parser(text, file, rules, diagnostics).parse_all();
}

std::vector<Stretch> find_stretches(std::string_view text, FileId file, const SyntaxRules& rules) {
    Diagnostics ignored;
    return syntax::Parser(text, file, rules, ignored).find_stretches();
}

std::optional<ast::Expression> parse_expression(std::string_view text, FileId file, const SyntaxRules& rules,
                                                Diagnostics& diagnostics) {
    return syntax::Parser(text, file, rules, diagnostics).parse_only_expression();
}

}  // namespace simrun::parser
