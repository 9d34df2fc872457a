#include "analysis/checks/outline.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/sna.hpp"

namespace simrun::analysis {
namespace {

// The verbs whose effects on transactions and entities the checks allow for.
bool is_understood(std::string_view verb) {
    return is_one_of(
        verb, {"ADOPT",    "ADVANCE",  "ALTER",    "ASSEMBLE", "ASSIGN",   "BUFFER",    "BVARIABLE",   "CLEAR",
               "CLOSE",    "CONDUCT",  "CONTINUE", "COUNT",    "DEPART",   "DISPLACE",  "ENTER",       "EQU",
               "EXAMINE",  "EXECUTE",  "EXIT",     "FAVAIL",   "FUNAVAIL", "FUNCTION",  "FVARIABLE",   "GATE",
               "GATHER",   "GENERATE", "HALT",     "INDEX",    "INITIAL",  "INTEGRATE", "INTEGRATION", "JOIN",
               "LEAVE",    "LINK",     "LOGIC",    "LOOP",     "MARK",     "MATCH",     "MATRIX",      "MSAVEVALUE",
               "OPEN",     "PLUS",     "PREEMPT",  "PRIORITY", "QTABLE",   "QUEUE",     "READ",        "RELEASE",
               "REMOVE",   "REPORT",   "RESET",    "RETURN",   "RMULT",    "SAVAIL",    "SAVEVALUE",   "SCAN",
               "SEEK",     "SEIZE",    "SELECT",   "SHOW",     "SIMULATE", "SPLIT",     "START",       "STEP",
               "STOP",     "STORAGE",  "SUNAVAIL", "TABLE",    "TABULATE", "TERMINATE", "TEST",        "TRACE",
               "TRANSFER", "UNLINK",   "UNTRACE",  "VARIABLE", "WRITE"});
}

}  // namespace

const ast::Expression* operand_of(const ast::Statement& statement, char letter) {
    const auto index = static_cast<std::size_t>(letter - 'A');
    if (index >= statement.operands.size()) {
        return nullptr;
    }
    const std::optional<ast::Expression>& value = statement.operands[index].value;
    return value ? &*value : nullptr;
}

std::string_view name_in(const ast::Statement& statement, char letter) {
    const ast::Expression* operand = operand_of(statement, letter);
    const auto* word = operand != nullptr ? std::get_if<ast::Word>(&operand->node) : nullptr;
    return word != nullptr && !as_sna(*word) ? std::string_view(word->text) : std::string_view();
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

void for_each_part(const ast::Expression& expression, const ExpressionVisitor& visit) {
    visit(expression);
    for (const ast::Expression* part : subexpressions(expression)) {
        for_each_part(*part, visit);
    }
}

Outline::Outline(const Translation& translation) : translation_(translation), reach_(translation.flow.reach()) {
    for (const ast::Item& item : translation.items) {
        if (const auto* statement = std::get_if<ast::Statement>(&item)) {
            add_statement(*statement);
        } else if (const auto* procedure = std::get_if<ast::Procedure>(&item)) {
            procedures_.insert(procedure->name.text);
            for (const ast::Word& parameter : procedure->parameters) {
                changing_.insert(parameter.text);
            }
            add_plus(procedure->body);
        } else {
            complete_ = false;
        }
    }
    for_each_expression([this](const ast::Expression& expression) {
        if (const auto* call = std::get_if<ast::Call>(&expression.node)) {
            called_.insert(call->name.text);
        }
    });
    place_blocks();
}

void Outline::add_statement(const ast::Statement& statement) {
    const std::string& verb = statement.verb.text;
    if (!is_understood(verb)) {
        complete_ = false;
        return;
    }
    statements_.push_back(&statement);
    verbs_.insert(verb);
    for (const ast::Operand& operand : statement.operands) {
        if (operand.value) {
            expressions_.push_back(&*operand.value);
        }
    }
    for (const ast::Point& point : statement.points) {
        expressions_.insert(expressions_.end(), {&point.x, &point.y});
    }
    if (statement.label) {
        if (const auto [place, is_new] = definitions_.try_emplace({verb, statement.label->text}, &statement); !is_new) {
            place->second = nullptr;
        }
        if (verb == "INTEGRATE") {
            changing_.insert(statement.label->text);
        }
    }
}

void Outline::add_plus(const ast::plus::Statement& statement) {
    namespace plus = ast::plus;
    const auto add_all = [this](const std::vector<plus::Statement>& statements) {
        for (const plus::Statement& each : statements) {
            add_plus(each);
        }
    };
    if (const auto* compound = std::get_if<plus::Compound>(&statement.node)) {
        add_all(compound->statements);
    } else if (const auto* assignment = std::get_if<plus::Assignment>(&statement.node)) {
        changing_.insert(assignment->target.text);
        expressions_.push_back(&assignment->value);
        for (const ast::Expression& index : assignment->indices) {
            expressions_.push_back(&index);
        }
    } else if (const auto* call = std::get_if<plus::CallStatement>(&statement.node)) {
        expressions_.push_back(&call->call);
    } else if (const auto* choice = std::get_if<plus::If>(&statement.node)) {
        expressions_.push_back(&choice->condition);
        add_all(choice->branches);
    } else if (const auto* loop = std::get_if<plus::While>(&statement.node)) {
        expressions_.push_back(&loop->condition);
        add_all(loop->body);
    } else if (const auto* result = std::get_if<plus::Return>(&statement.node); result != nullptr && result->value) {
        expressions_.push_back(&*result->value);
    }
}

// Each block must come from a statement of its own, in the same order.
void Outline::place_blocks() {
    blocks_.push_back(nullptr);
    for (const ast::Statement* statement : statements_) {
        const auto next = static_cast<BlockNumber>(blocks_.size());
        if (next <= block_count() && model().block(next).span == statement->span) {
            blocks_.push_back(statement);
        }
    }
    complete_ = complete_ && blocks_.size() == model().blocks.size() + 1;
}

void Outline::for_each_expression(const ExpressionVisitor& visit) const {
    for (const ast::Expression* expression : expressions_) {
        for_each_part(*expression, visit);
    }
}

bool Outline::is_variable(const std::string& name) const {
    return changing_.contains(name) || definitions_.contains({"EQU", name});
}

const ast::Statement* Outline::definition(std::string_view verb, const std::string& name) const {
    const auto found = definitions_.find({verb, name});
    return found == definitions_.end() || changing_.contains(name) || calls("DOCOMMAND") ? nullptr : found->second;
}

BlockNumber Outline::destination(BlockNumber from, char letter) const {
    if (operand_of(block(from), letter) == nullptr) {
        return from + 1;
    }
    const Symbols& symbols = model().vocabulary.symbols;
    const NameId label = symbols.find(std::string(name_in(block(from), letter)));
    return label == no_name ? no_block : symbols.labelled_block(label);
}

std::string Outline::entity(const ast::Statement& statement) const {
    std::string name(name_in(statement, 'A'));
    if (!name.empty() && !is_variable(name)) {
        return name;
    }
    const ast::Expression* operand = operand_of(statement, 'A');
    const std::optional<Mean> number = operand != nullptr ? mean(*operand) : std::nullopt;
    return number && !number->varies ? fmt::format("{}", std::trunc(number->value)) : "";
}

}  // namespace simrun::analysis
