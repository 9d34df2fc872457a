// A facility needs no definition, so a block for facilities accepts a storage's name, and leaves the storage idle.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "compiler/errors/misreadings.hpp"
#include "compiler/sna.hpp"

namespace simrun::compiler {
namespace {

// What is written for a facility, and its counterpart for a storage, with {0} for the name.
struct Counterpart {
    std::string_view written;
    std::string_view advice;
};

constexpr std::string_view enter_and_leave =
    "write ENTER {0} to take a unit of the storage, and LEAVE {0} to give it back";
constexpr std::string_view storage_outage = "for the storage, write SUNAVAIL {0} and SAVAIL {0}";

constexpr auto counterparts = std::to_array<Counterpart>({
    {"SEIZE", enter_and_leave},
    {"RELEASE", enter_and_leave},
    {"PREEMPT", enter_and_leave},
    {"RETURN", enter_and_leave},
    {"FUNAVAIL", storage_outage},
    {"FAVAIL", storage_outage},
    {"GATE NU", "to ask for a free unit of the storage, write GATE SNF {0}"},
    {"GATE U", "to ask whether the storage is full, write GATE SF {0}"},
    {"GATE FV", "for the storage, write GATE SV {0}"},
    {"GATE FNV", "for the storage, write GATE SNV {0}"},
    {"GATE I", "a storage cannot be preempted, so leave out this GATE"},
    {"GATE NI", "a storage cannot be preempted, so leave out this GATE"},
    {"F", "to ask whether the storage is full, write SF${0}"},
    {"FC", "for the storage, write SC${0}"},
    {"FR", "for the storage, write SR${0}"},
    {"FT", "for the storage, write ST${0}"},
    {"FV", "for the storage, write SV${0}"},
});

class StorageNames {
public:
    StorageNames(Context& context, std::span<const ast::Item> items) : context_(context) {
        for (const ast::Item& item : items) {
            const auto* statement = std::get_if<ast::Statement>(&item);
            if (statement != nullptr && statement->verb.text == "STORAGE" && statement->label) {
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
        const auto* row = std::ranges::find(counterparts, written, &Counterpart::written);
        const auto storage =
            row != counterparts.end() ? storages_.find(context_.scopes.resolve(word).name) : storages_.end();
        if (storage == storages_.end() || !told_.emplace(storage->first, row->advice).second) {
            return;
        }
        const std::string_view name = context_.vocabulary.sources.text(word.span);
        context_.diagnostics.push_back(
            {Severity::warning,
             word.span,
             fmt::format("{0} is a storage, but {1} takes a facility, so this is another {0}, with room for one", name,
                         written),
             fmt::format(fmt::runtime(row->advice), name) + "; if a facility is meant, give it a name of its own",
             {{storage->second, "the storage is defined here"}}});
    }

    Context& context_;
    std::map<std::string, Span> storages_;
    std::set<std::pair<std::string, std::string_view>> told_;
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
