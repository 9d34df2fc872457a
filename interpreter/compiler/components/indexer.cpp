#include "compiler/components/indexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/components/syntax_walk.hpp"
#include "compiler/errors/messages.hpp"

namespace simrun::compiler {
namespace {

// Takes the last subscript off Name[i], and gives it as the indices of a cell.
std::vector<ast::Expression> take_cell_index(ast::Word& word) {
    std::vector<ast::Expression> indices = std::move(word.subscripts.back().bounds);
    word.span.end = word.subscripts.back().span.begin;
    word.subscripts.pop_back();
    word.text.resize(word.text.rfind('['));
    return indices;
}

}  // namespace

bool has_range(const ast::Word& word) {
    return std::ranges::any_of(word.subscripts, &ast::Subscript::is_range);
}

void set_first_index(ast::Word& word, Count index) {
    word.text.insert(word.text.find("[]") + 1, std::to_string(index));
    word.subscripts.erase(word.subscripts.begin());
}

void Indexer::error(Span span, std::string message, std::string help) {
    diagnostics_.push_back(make_error(Code::array_error, span, std::move(message), std::move(help)));
    failed_ = true;
}

// A temporary matrix may have one dimension.
bool Indexer::is_cell(const ast::Word& word) const {
    if (word.subscripts.size() != 1 || !word.text.ends_with(']') || has_range(word)) {
        return false;
    }
    const ast::Word name{word.text.substr(0, word.text.rfind('[')), word.span};
    return locals_.contains(name.text) || arrays_.is_matrix(scopes_.resolve(name).name);
}

template <class Part>
void Indexer::resolve_all_in(Part& part) {
    walk(
        part, [this](ast::Word& word) { resolve(word); },
        [this](ast::Expression& expression) {
            if (auto* word = std::get_if<ast::Word>(&expression.node); word != nullptr && is_cell(*word)) {
                std::vector<ast::Expression> indices = take_cell_index(*word);
                expression.node = ast::Cell{std::move(*word), std::move(indices)};
            }
        },
        [this](ast::plus::Assignment& assignment) {
            if (assignment.indices.empty() && is_cell(assignment.target)) {
                assignment.indices = take_cell_index(assignment.target);
            }
        });
}

void Indexer::resolve(std::vector<ast::Item>& items) {
    for (ast::Item& item : items) {
        resolve(item);
    }
}

void Indexer::resolve(ast::Item& item) {
    std::visit([this](auto& each) { this->resolve(each); }, item);
}

void Indexer::resolve(ast::Expression& expression) {
    resolve_all_in(expression);
}

void Indexer::resolve(ast::Statement& statement) {
    if (statement.damaged) {
        resolve_all_in(statement.label);
        return;
    }
    // The value of a list is a copy of its first name, and a mistake in that is to be reported once.
    for (ast::Operand& operand : statement.operands) {
        if (!operand.list.empty()) {
            operand.value.reset();
        }
    }
    resolve_all_in(statement);
    for (ast::Operand& operand : statement.operands) {
        if (!operand.list.empty()) {
            operand.value = {operand.list.front(), operand.span};
        }
    }
}

void Indexer::resolve(ast::Procedure& procedure) {
    if (procedure.damaged) {
        return;
    }
    const auto add_locals = [this](const std::vector<ast::Word>& names) {
        for (const ast::Word& name : names) {
            locals_.insert(name.text);
        }
    };
    add_locals(procedure.parameters);
    walk(
        procedure.body, [&](ast::plus::Temporary& temporary) { add_locals(temporary.names); },
        [&](ast::plus::TemporaryMatrix& matrix) { add_locals({matrix.name}); });
    resolve_all_in(procedure.body);
    locals_.clear();
}

void Indexer::resolve(ast::Word& word) {
    if (word.text.find('[') == std::string::npos) {
        return;
    }
    if (has_range(word)) {
        error(word.span, "a range cannot stand here",
              "write one index; a range is for a label in the model, or a list of places such as (Lane[1..3])");
    } else if (const ast::Word head{word.text.substr(0, word.text.find_first_of(".[")), word.span};
               word.text[head.text.size()] == '[' && scopes_.resolve(head).parameter != nullptr) {
        error(word.span, fmt::format("{} stands for a value here, so it takes no index", head.text),
              "pass the name of an array");
    } else {
        while (!word.subscripts.empty() && resolve_first_index(word)) {
        }
    }
    if (word.subscripts.empty()) {
        uses_.push_back({scopes_.resolve(word).name, word.span});
    }
    word.subscripts.clear();
}

bool Indexer::resolve_first_index(ast::Word& word) {
    const std::optional<Count> index = value_of(word.subscripts.front().bounds.front());
    if (index) {
        set_first_index(word, *index);
    }
    return index.has_value();
}

std::optional<Count> Indexer::value_of(ast::Expression& index, Count least) {
    const std::size_t earlier = diagnostics_.size();
    resolve(index);
    walk(index, [this](ast::Word& word) {
        if (locals_.contains(word.text)) {
            error(
                word.span,
                fmt::format("an index must be known before the run, but {} is a variable of the procedure", word.text),
                "keep the values in a MATRIX, or pass the member to the procedure");
        }
    });
    const auto value = diagnostics_.size() == earlier ? constants_.index(index, least) : std::nullopt;
    failed_ = failed_ || !value;
    return value;
}

std::optional<Indexer::Range> Indexer::first_range(ast::Word& word) {
    while (!word.subscripts.front().is_range()) {
        if (!resolve_first_index(word)) {
            return std::nullopt;
        }
    }
    ast::Subscript& range = word.subscripts.front();
    const std::optional<Count> first = value_of(range.bounds.front());
    const std::optional<Count> last = value_of(range.bounds.back(), -1);
    if (!first || !last) {
        return std::nullopt;
    }
    if (*last < *first - 1) {
        error(range.span, fmt::format("the range {}..{} runs backwards", *first, *last), "write the lower end first");
        return std::nullopt;
    }
    return Range{*first, *last};
}

bool Indexer::check_members() {
    if (failed_) {
        return false;  // some members may be missing for that reason
    }
    std::size_t errors = 0;
    for (const Use& use : uses_) {
        if (auto mistake = errors <= max_messages ? arrays_.check(use.name, use.span) : std::nullopt) {
            diagnostics_.push_back(std::move(*mistake));
            ++errors;
        }
    }
    return errors == 0;
}

}  // namespace simrun::compiler
