#include "compiler/script_compiler.hpp"

#include <memory>
#include <utility>

#include "compiler/components/choices.hpp"
#include "compiler/components/definitions.hpp"
#include "compiler/expression_compiler.hpp"
#include "compiler/operands.hpp"
#include "compiler/plus_compiler.hpp"
#include "compiler/sna.hpp"
#include "parser/scanner.hpp"

namespace simrun::compiler {
namespace {

// Nothing if the words may be operands whose commas are missing.
std::optional<Fix> mark_as_comment(const SourceMap& sources, Span words) {
    constexpr int fewest_words = 3;
    std::string_view text = sources.text(words);
    for (int count = 0; count < fewest_words; ++count, text = syntax::after_name(text)) {
        if (syntax::leading_name(text).empty()) {
            return std::nullopt;
        }
    }
    return Fix{{words.file, words.begin, words.begin}, "; "};
}

class ScriptCompiler {
public:
    ScriptCompiler(Context& context, std::vector<PlacedBlock>* blocks)
        : context_(context), language_(*context.environment.language), blocks_(blocks) {}

    Script compile(const std::vector<ast::Item>& items) {
        // Labels and procedures may be used above the lines that define them.
        for (const ast::Item& item : items) {
            declare(item);
        }
        for (const ast::Item& item : items) {
            if (const auto* procedure = std::get_if<ast::Procedure>(&item)) {
                report_failed_constant(context_, procedure->name.span, [&] { add_procedure(*procedure); });
            } else if (const Verb* verb = verb_of(language_, item)) {
                const auto& statement = std::get<ast::Statement>(item);
                report_failed_constant(context_, statement.span, [&] { add_statement(statement, *verb); });
            }
        }
        script_.name_count = context_.symbols().names().size();
        return std::move(script_);
    }

private:
    void declare(const ast::Item& item) {
        if (const auto* procedure = std::get_if<ast::Procedure>(&item)) {
            const NameId name = context_.name_of(procedure->name, Scopes::Use::procedure);
            context_.symbols().declare_procedure(
                name, {procedure->damaged ? std::nullopt : std::optional(procedure->parameters.size())});
            return;
        }
        const auto& statement = std::get<ast::Statement>(item);
        const Verb* verb = verb_of(language_, item);
        if (verb != nullptr && verb->signature.needs_label && statement.label && as_sna(language_, *statement.label)) {
            // That is an error, and its uses need no message of their own.
            context_.damaged.insert(context_.symbols().intern(statement.label->text));
        }
        if (blocks_ != nullptr && verb != nullptr && verb->make_block) {
            label_spans_.push_back(statement.label ? statement.label->span : statement.span);
            if (statement.label) {
                declare_label(*statement.label, static_cast<BlockNumber>(label_spans_.size()));
            }
        } else if (statement.damaged && statement.label) {
            // Whatever it was meant to define, its uses are not new errors.
            const NameId name = context_.symbols().intern(context_.scopes.resolve(*statement.label).name);
            context_.cross_check.assign(name);
            context_.damaged.insert(name);
        } else if (blocks_ != nullptr && statement.label && statement.verb.text == "INSTANCE" &&
                   context_.scopes.instances.at(context_.scopes.resolve(*statement.label).name)) {
            const auto first_block = static_cast<BlockNumber>(label_spans_.size() + 1);
            declare_label(*statement.label, first_block);
            instance_labels_.emplace(first_block, context_.name_of(*statement.label));
        }
    }

    void declare_label(const ast::Word& label, BlockNumber block) {
        const NameId name = ExpressionCompiler(context_).definable_name(label, Scopes::Use::entity, block_kind.noun);
        if (const BlockNumber first = context_.symbols().labelled_block(name); first != no_block) {
            if (static_cast<std::size_t>(first) <= label_spans_.size()) {
                context_.diagnostics.back().notes.push_back({label_spans_[first - 1], "that block is here"});
            }
            return;
        }
        context_.symbols().label(name, block);
        context_.cross_check.define(name, block_kind);
    }

    void add_procedure(const ast::Procedure& procedure) {
        if (!procedure.damaged) {
            context_.needed_by = no_block;
            const NameId name = ExpressionCompiler(context_).definable_name(procedure.name, Scopes::Use::procedure);
            script_.procedures.push_back({name, compile_procedure(context_, procedure)});
        }
    }

    void add_statement(const ast::Statement& statement, const Verb& verb) {
        if (statement.trailing_words && statement.verb.text != "INSTANCE") {
            context_.warn(*statement.trailing_words, "this text after the operands is taken as a comment",
                          "put ; before a comment; between operands put a comma, and put an expression in parentheses",
                          Code::misread_text);
            context_.diagnostics.back().fix = mark_as_comment(context_.vocabulary.sources, *statement.trailing_words);
        }
        context_.new_tokens.clear();
        context_.outline.may_halt =
            context_.outline.may_halt || language_.roles().halting.contains(verb.signature.verb);
        if (verb.make_block && blocks_ != nullptr) {
            add_block(statement, verb);
        } else if (!verb.make_block && !verb.make_command) {
            add_structure(statement, verb);
        } else if (!statement.damaged) {
            Operands operands(context_, statement, verb.signature, no_block);
            script_.lines.push_back(
                {verb.make_block ? typed_block(operands, verb) : verb.make_command(operands), statement.span});
        }
    }

    void add_structure(const ast::Statement& statement, const Verb& verb) {
        if (blocks_ == nullptr) {
            context_.error(statement.verb.span, fmt::format("{} cannot be typed as a command", statement.verb.text),
                           "put it in the model");
        } else if (verb.declare && !statement.damaged) {
            add_declaration(statement, verb);
        } else if (statement.verb.text == "INSTANCE") {
            if (has_choice(statement)) {
                declare_choice(context_, statement);
            }
            outline(WrittenStatement::Kind::instance, statement, verb).component = components_of(statement);
        }
    }

    void add_declaration(const ast::Statement& statement, const Verb& verb) {
        const std::size_t places = context_.net.places.size();
        const std::size_t readers = context_.net.readers.size();
        Operands operands(context_, statement, verb.signature, no_block);
        verb.declare(operands);
        if (context_.net.places.size() > places) {
            outline(WrittenStatement::Kind::place, statement, verb);
        } else if (context_.net.readers.size() > readers) {
            outline(WrittenStatement::Kind::transition, statement, verb);
        }
    }

    WrittenStatement& outline(WrittenStatement::Kind kind, const ast::Statement& statement, const Verb& verb) {
        return context_.outline.statements.emplace_back(
            WrittenStatement{.kind = kind,
                             .verb = verb.signature.verb,
                             .label = statement.label ? statement.label->text : "",
                             .full_label = statement.label ? context_.scopes.resolve(*statement.label).name : "",
                             .span = statement.span,
                             .operands = {statement.span.file, statement.verb.span.end, statement.span.end},
                             .new_tokens = context_.new_tokens});
    }

    void add_block(const ast::Statement& statement, const Verb& verb) {
        const auto location = static_cast<BlockNumber>(blocks_->size() + 1);
        std::unique_ptr<Block> block;
        if (!statement.damaged) {
            // A block that fails still takes its number.
            report_failed_constant(context_, statement.span, [&] {
                Operands operands(context_, statement, verb.signature, location);
                block = verb.make_block(operands);
                block->place_at(location);
                operands.info().shape = verb.shape;
                if (block->always_passes()) {
                    operands.info().passage = Passage::all;
                }
            });
        }
        const auto instance = instance_labels_.find(location);
        const NameId label = statement.label                      ? context_.name_of(*statement.label)
                             : instance != instance_labels_.end() ? instance->second
                                                                  : no_name;
        blocks_->push_back({std::move(block), verb.signature.verb, label, statement.span});
        outline(WrittenStatement::Kind::block, statement, verb);
    }

    static Command typed_block(Operands& operands, const Verb& verb) {
        const std::shared_ptr<const Block> block = verb.make_block(operands);
        return [block, needs = verb.signature.needs_transaction](Controller& session) {
            session.try_block(*block, needs);
        };
    }

    Context& context_;
    const Language& language_;
    std::vector<PlacedBlock>* blocks_;
    std::vector<Span> label_spans_;                  // by block
    std::map<BlockNumber, NameId> instance_labels_;  // the outermost instance that starts at each block
    Script script_;
};

}  // namespace

const Verb* verb_of(const Language& language, const ast::Item& item) {
    const auto* statement = std::get_if<ast::Statement>(&item);
    return statement != nullptr ? language.verb(statement->verb.text) : nullptr;
}

void report_failed_constant(Context& context, Span span, const std::function<void()>& compile) {
    try {
        compile();
    } catch (const RunError& error) {
        context.error(span, error.what(), error.help(), is_limit(error.code()) ? error.code() : Code::expression_error);
    }
}

Script compile_script(Context& context, const std::vector<ast::Item>& items, std::vector<PlacedBlock>* blocks) {
    return ScriptCompiler(context, blocks).compile(items);
}

}  // namespace simrun::compiler
