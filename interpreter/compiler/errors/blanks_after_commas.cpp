#include "compiler/errors/blanks_after_commas.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "compiler/operands.hpp"
#include "compiler/script_compiler.hpp"
#include "compiler/translator.hpp"
#include "compiler/world_fault_message.hpp"

namespace simrun::compiler {
namespace {

// Nothing if there is no blank between a comma and a value.
std::optional<ast::Statement> with_blanks_as_operands(const SourceMap& sources, const ast::Statement& statement) {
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

std::string without_blanks(const SourceMap& sources, const ast::Statement& statement) {
    std::vector<std::string_view> operands;
    operands.reserve(statement.operands.size());
    for (const ast::Operand& operand : statement.operands) {
        operands.push_back(operand.value ? sources.text(operand.span) : "");
    }
    return fmt::format("{} {}{}", statement.verb.text,
                       statement.operator_word ? statement.operator_word->text + ' ' : "", fmt::join(operands, ","));
}

}  // namespace

void settle_blanks_after_commas(Context& context, std::vector<ast::Item>& items) {
    const Environment& environment = context.environment;
    const SourceMap& sources = context.vocabulary.sources;
    bool& is_told = context.vocabulary.has_met_blank_after_comma;
    for (ast::Item& item : items) {
        const Verb* verb = verb_of(*environment.language, item);
        if (verb == nullptr || verb->signature.extension || !(verb->make_block || verb->make_command) ||
            (is_told && !environment.as_world)) {
            continue;
        }
        auto& statement = std::get<ast::Statement>(item);
        // GPSS World has no components.
        if (statement.damaged || sources.instance(statement.span.file) != nullptr ||
            statement.operands.size() >= verb->signature.operands.size()) {
            continue;
        }
        std::optional<ast::Statement> in_world = with_blanks_as_operands(sources, statement);
        if (!in_world || !is_valid_alone(environment, sources, *in_world, *verb)) {
            continue;
        }
        if (!std::exchange(is_told, true)) {
            context.diagnostics.push_back(
                world_fault_message({"GPSS World takes a blank after a comma for an empty operand, and reads this as " +
                                         without_blanks(sources, *in_world),
                                     "simrun reads it as " + without_blanks(sources, statement)},
                                    environment.as_world, statement.span));
        }
        if (environment.as_world) {
            statement = std::move(*in_world);
        }
    }
}

}  // namespace simrun::compiler
