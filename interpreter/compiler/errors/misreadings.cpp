#include "compiler/errors/misreadings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "compiler/operands.hpp"
#include "compiler/script_compiler.hpp"
#include "compiler/translator.hpp"
#include "compiler/world_fault_message.hpp"
#include "engine/entities/storage.hpp"
#include "parser/scanner.hpp"
#include "source/number.hpp"

namespace simrun::compiler {

// ---- A space after a comma

namespace {

// Nothing if there is no space between a comma and a value.
std::optional<ast::Statement> with_spaces_as_operands(const SourceMap& sources, const ast::Statement& statement) {
    std::optional<ast::Statement> read;
    for (std::size_t index = statement.operands.size(); index-- > 1;) {
        const Span span = statement.operands[index].span;
        if (statement.operands[index].value && sources.text(span.file)[span.begin - 1] != ',') {
            ast::Statement& changed = read ? *read : read.emplace(statement);
            changed.operands.insert(changed.operands.begin() + static_cast<std::ptrdiff_t>(index),
                                    {.value = {}, .span = {span.file, span.begin, span.begin}});
        }
    }
    return read;
}

// Only the verb knows which of its operands go together, so the statement is translated on its own as a trial.
bool is_valid_alone(const Environment& environment, const SourceMap& sources, const ast::Statement& statement,
                    const Verb& verb) {
    Vocabulary vocabulary;
    vocabulary.sources = sources;
    Diagnostics found;
    Context trial{environment, vocabulary, found, 1};
    report_failed_constant(trial, statement.span, [&] {
        Operands operands(trial, statement, verb.signature, verb.make_block ? 1 : no_block);
        if (!has_errors(found) && verb.make_block) {
            verb.make_block(operands);
        } else if (!has_errors(found)) {
            verb.make_command(operands);
        }
    });
    return !has_errors(found);
}

std::string without_spaces(const SourceMap& sources, const ast::Statement& statement) {
    std::vector<std::string_view> operands;
    operands.reserve(statement.operands.size());
    for (const ast::Operand& operand : statement.operands) {
        operands.push_back(operand.value ? sources.text(operand.span) : "");
    }
    return fmt::format("{} {}{}", statement.verb.text,
                       statement.operator_word ? statement.operator_word->text + ' ' : "", fmt::join(operands, ","));
}

}  // namespace

void resolve_spaces_after_commas(Context& context, std::vector<ast::Item>& items) {
    const Environment& environment = context.environment;
    const SourceMap& sources = context.vocabulary.sources;
    bool& is_reported = context.vocabulary.has_met_space_after_comma;
    for (ast::Item& item : items) {
        const Verb* verb = verb_of(*environment.language, item);
        if (verb == nullptr || verb->signature.extension || !(verb->make_block || verb->make_command) ||
            (is_reported && !environment.as_world)) {
            continue;
        }
        auto& statement = std::get<ast::Statement>(item);
        // GPSS World has no components.
        if (statement.damaged || sources.instance(statement.span.file) != nullptr ||
            statement.operands.size() >= verb->signature.operands.size()) {
            continue;
        }
        std::optional<ast::Statement> in_world = with_spaces_as_operands(sources, statement);
        if (!in_world || !is_valid_alone(environment, sources, *in_world, *verb)) {
            continue;
        }
        if (!std::exchange(is_reported, true)) {
            context.diagnostics.push_back(
                world_fault_message({"GPSS World treats a space after a comma as an empty operand, and reads this as " +
                                         without_spaces(sources, *in_world),
                                     "simrun reads it as " + without_spaces(sources, statement)},
                                    environment.as_world, statement.span));
        }
        if (environment.as_world) {
            statement = std::move(*in_world);
        }
    }
}

// ---- An operand on the next line

namespace {

// A number at the start of a line is a line number or a page number. After a statement that lacks an operand, it is
// more likely that operand. `line` does not start with a space.
std::string_view line_number_of(std::string_view line) {
    return syntax::before(syntax::after_line_number(line), line).substr(0, line.find_first_not_of("0123456789."));
}

// The next line that is not empty, from its first word on.
std::string_view next_filled_line(std::string_view text) {
    do {
        text = syntax::after_spaces(syntax::after_line(text));
    } while (text.starts_with('\n'));
    return text;
}

bool is_numbered_in_order(std::string_view above, std::string_view line) {
    const auto earlier = as_finite_number(line_number_of(above));
    const auto own = as_finite_number(line_number_of(line));
    const auto later = as_finite_number(line_number_of(next_filled_line(line)));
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
            !digits.empty() && syntax::at_statement_end(syntax::after_spaces(syntax::after(digits, line)));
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
        const bool is_open = statement.operands.empty() || syntax::without_trailing_spaces(rest).ends_with(',');
        if (!is_open || statement.trailing_words || rest.find(';') != std::string_view::npos) {
            continue;
        }
        const std::string_view above = syntax::after_spaces(text.substr(sources.first_line(statement.span).begin));
        if (const std::string_view operand = ignored_operand(above, next_filled_line(above)); !operand.empty()) {
            const auto begin = static_cast<std::uint32_t>(syntax::before(operand, text).size());
            context.diagnostics.push_back(
                make_warning(Code::misread_text,
                             Span{statement.span.file, begin, begin + static_cast<std::uint32_t>(operand.size())},
                             fmt::format("this {} is read as a {}, and not as an operand of the {} above", operand,
                                         operand.starts_with('*') ? "comment" : "line number", statement.verb.text),
                             "move it to the end of that line, or delete it"));
        }
    }
}

// ---- A storage used as a facility

namespace {

class StorageNames {
public:
    StorageNames(Context& context, std::span<const ast::Item> items) : context_(context) {
        for (const ast::Item& item : items) {
            const auto* statement = std::get_if<ast::Statement>(&item);
            if (statement != nullptr && statement->verb.text == Storage::defined_by && statement->label) {
                storages_.emplace(context.scopes.resolve(*statement->label).name, statement->label->span);
            }
        }
    }

    void check(const ast::Statement& statement) {
        if (storages_.empty() || statement.damaged) {
            return;
        }
        for (const ast::Operand& operand : statement.operands) {
            const auto* word = operand.value ? std::get_if<ast::Word>(&operand.value->node) : nullptr;
            // A verb is longer than any class of SNA, so one table holds both.
            if (word != nullptr && &operand == &statement.operands.front()) {
                check(statement.verb.text + (statement.operator_word ? ' ' + statement.operator_word->text : ""),
                      *word);
            } else if (operand.value) {
                check(*operand.value);
            }
        }
    }

private:
    void check(const ast::Expression& expression) {
        if (const auto* sna = std::get_if<ast::Sna>(&expression.node); sna != nullptr && !sna->indirect) {
            check(sna->sna_class.text, sna->specifier);
        }
        for (const ast::Expression* part : subexpressions(expression)) {
            check(*part);
        }
    }

    void check(const std::string& written, const ast::Word& word) {
        const auto& counterparts = context_.language().roles().storage_counterparts;
        const auto row = counterparts.find(written);
        const auto storage =
            row != counterparts.end() ? storages_.find(context_.scopes.resolve(word).name) : storages_.end();
        if (storage == storages_.end() || !reported_.emplace(storage->first, row->second).second) {
            return;
        }
        const std::string_view name = context_.vocabulary.sources.text(word.span);
        context_.diagnostics.push_back(make_warning(
            Code::misread_text, word.span,
            fmt::format("{0} is a storage, but {1} takes a facility, so this creates a separate facility {0} for one "
                        "transaction at a time",
                        name, written),
            fmt::format(fmt::runtime(row->second), name) + "; if a facility is meant, give it a name of its own",
            {{storage->second, "the storage is defined here"}}));
    }

    Context& context_;
    std::map<std::string, Span> storages_;
    std::set<std::pair<std::string, std::string_view>> reported_;
};

}  // namespace

void warn_of_storages_as_facilities(Context& context, std::span<const ast::Item> items) {
    StorageNames storages(context, items);
    for (const ast::Item& item : items) {
        if (const auto* statement = std::get_if<ast::Statement>(&item)) {
            storages.check(*statement);
        }
    }
}

}  // namespace simrun::compiler
