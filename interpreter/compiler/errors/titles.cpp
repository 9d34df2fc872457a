// Finds titles and sentences that happen to be valid statements. Such a line uses a name that no other line uses, and
// also looks different from the rest of the model.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "compiler/errors/messages.hpp"
#include "compiler/errors/misreadings.hpp"
#include "compiler/script_compiler.hpp"
#include "compiler/sna.hpp"
#include "compiler/translator.hpp"
#include "source/text.hpp"

namespace simrun::compiler {
namespace {

class TitleFinder {
public:
    TitleFinder(Context& context, std::span<const ast::Item> items)
        : context_(context), items_(items), reach_(context.flow.reach()) {
        for (const ast::Item& item : items) {
            if (const auto* statement = std::get_if<ast::Statement>(&item)) {
                collect_names(*statement);
            }
        }
        // After an error, the paths between blocks are not all known.
        knows_paths_ = !has_errors(context.diagnostics) && context.flow.reaches_an_end();
    }

    void report() {
        BlockNumber blocks_above = 0;
        std::size_t found = 0;
        for (const ast::Item& item : items_) {
            const Verb* verb = verb_of(*context_.environment.language, item);
            if (verb == nullptr || found > max_messages) {
                continue;
            }
            const auto& statement = std::get<ast::Statement>(item);
            const Line line{statement, blocks_above, &item == items_.data()};
            blocks_above += verb->make_block ? 1 : 0;
            const bool may_be_prose = statement.operands.size() <= 1 && !statement.damaged && !verb->declare;
            if (may_be_prose && (verb->make_block ? is_title_read_as_block(line)
                                                  : verb->make_command && is_title_read_as_command(line, *verb))) {
                ++found;
                warn(statement, verb->make_block ? "block" : "command");
            } else if (line.is_first && !is_in_capitals(statement)) {
                add_to_errors(statement);
            }
        }
    }

private:
    struct Line {
        const ast::Statement& statement;
        BlockNumber blocks_above;
        bool is_first;
    };

    [[nodiscard]] const SourceMap& sources() const { return context_.vocabulary.sources; }

    [[nodiscard]] bool is_in_capitals(const ast::Statement& statement) const {
        return sources().text(statement.verb.span) == statement.verb.text;
    }

    // Its verb is in small letters, in a model that writes them in capitals.
    [[nodiscard]] bool has_unusual_case(const ast::Statement& statement) const {
        return !is_in_capitals(statement) && capitals_majority_ > 0;
    }

    void collect_names(const ast::Statement& statement) {
        capitals_majority_ += is_in_capitals(statement) ? 1 : -1;
        // Several titles may share a word.
        if (statement.trailing_words && !is_in_capitals(statement)) {
            return;
        }
        if (statement.label) {
            mention(statement.label->text, statement);
        }
        for (const ast::Operand& operand : statement.operands) {
            if (operand.value) {
                collect_names(*operand.value, statement);
            }
        }
        for (const ast::Point& point : statement.points) {
            collect_names(point.y, statement);
        }
    }

    void collect_names(const ast::Expression& expression, const ast::Statement& statement) {
        if (const auto* word = std::get_if<ast::Word>(&expression.node)) {
            mention(word->text, statement);
        } else if (const auto* sna = std::get_if<ast::Sna>(&expression.node)) {
            mention(sna->specifier.text, statement);
        }
        for (const ast::Expression* part : subexpressions(expression)) {
            collect_names(*part, statement);
        }
    }

    void mention(std::string_view name, const ast::Statement& statement) {
        if (const auto [place, is_new] = only_user_.try_emplace(name, &statement); !is_new) {
            place->second = nullptr;
        }
    }

    [[nodiscard]] bool is_used_only_here(const ast::Word& word, const ast::Statement& statement) const {
        constexpr std::array keywords{"ON", "OFF", "NOW"};
        const auto user = only_user_.find(word.text);
        return (user == only_user_.end() || user->second == &statement) && !as_sna(context_.language(), word) &&
               std::ranges::count(keywords, word.text) == 0 && sources().instance(word.span.file) == nullptr &&
               word.text.find('.') == std::string::npos &&
               !context_.cross_check.has_value(context_.symbols().find(word.text));
    }

    [[nodiscard]] bool has_unknown_operand(const ast::Statement& statement) const {
        const auto word =
            statement.operands.empty() ? nullptr : std::get_if<ast::Word>(&statement.operands[0].value->node);
        return word != nullptr && is_used_only_here(*word, statement);
    }

    [[nodiscard]] bool is_title_read_as_block(const Line& line) const {
        const BlockNumber block = line.blocks_above + 1;
        const bool is_unreached = knows_paths_ && reach_[block] == FlowGraph::Reach::never;
        const bool is_unknown = has_unknown_operand(line.statement);
        if (line.is_first && (is_unreached || (is_unknown && !is_in_capitals(line.statement) && !line.statement.label &&
                                               !context_.flow[block].is_source))) {
            return true;
        }
        return is_unknown && (has_unusual_case(line.statement) || (is_unreached && !is_in_capitals(line.statement)));
    }

    [[nodiscard]] bool is_title_read_as_command(const Line& line, const Verb& verb) const {
        const ast::Statement& statement = line.statement;
        const Language::Roles& roles = context_.language().roles();
        if (verb.signature.needs_label || (statement.verb.text == roles.conduct && !statement.trailing_words)) {
            return false;
        }
        const bool stands_out = has_unusual_case(statement) || line.is_first;
        const bool has_unused_label =
            statement.label && statement.operands.empty() && is_used_only_here(*statement.label, statement);
        if (has_unknown_operand(statement) || has_unused_label) {
            return stands_out || statement.trailing_words;
        }
        const bool is_sentence = statement.trailing_words && has_unusual_case(statement);
        return (is_sentence || roles.headings.contains(statement.verb.text)) &&
               line.blocks_above < context_.block_count && stands_out;
    }

    [[nodiscard]] bool is_in_line(const Diagnostic& diagnostic, Span line) const {
        return diagnostic.span && sources().first_line(*diagnostic.span) == line;
    }

    // Returns whether the line has an error.
    bool add_to_errors(const ast::Statement& statement) {
        const Span line = sources().first_line(statement.span);
        const auto error = std::ranges::find_if(context_.diagnostics, [&](const Diagnostic& each) {
            return each.severity == Severity::error && is_in_line(each, line);
        });
        const bool is_prose = sources().text(line).find_first_of("0123456789($") == std::string_view::npos;
        if (error != context_.diagnostics.end() && is_prose && error->code != Code::unmarked_comment) {
            error->notes.push_back({{}, "if this line is a title, start it with ;"});
        }
        return error != context_.diagnostics.end();
    }

    // Any other warning about the line becomes a note, since its advice makes no sense for a title.
    void warn(const ast::Statement& statement, std::string_view kind) {
        const Span line = sources().first_line(statement.span);
        std::vector<Note> notes;
        std::erase_if(context_.diagnostics, [&](const Diagnostic& each) {
            const bool is_replaced = each.severity == Severity::warning && is_in_line(each, line);
            if (is_replaced && each.span != statement.trailing_words) {
                notes.push_back({{}, each.message});
            }
            return is_replaced;
        });
        if (!add_to_errors(statement)) {
            const Span words{line.file, statement.label ? statement.label->span.begin : statement.span.begin,
                             statement.trailing_words.value_or(statement.span).end};
            context_.diagnostics.push_back(make_warning(
                Code::misread_text, words, fmt::format("this line is read as the {} {}", kind, statement.verb.text),
                "if it is a title, start it with ;", std::move(notes)));
        }
    }

    Context& context_;
    std::span<const ast::Item> items_;
    std::vector<FlowGraph::Reach> reach_;
    std::map<std::string_view, const ast::Statement*> only_user_;  // by name; null if it is used again
    std::ptrdiff_t capitals_majority_ = 0;
    bool knows_paths_ = false;
};

}  // namespace

void warn_of_titles(Context& context, std::span<const ast::Item> items) {
    TitleFinder(context, items).report();
}

}  // namespace simrun::compiler
