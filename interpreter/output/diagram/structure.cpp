#include "output/diagram/structure.hpp"

#include <optional>

#include "compiler/script_compiler.hpp"
#include "output/diagram/wording.hpp"

namespace simrun::output {
namespace {

using PartKind = Structure::Part::Kind;

class StructureFinder {
public:
    explicit StructureFinder(const Translation& translation) : translation_(translation) {}

    Structure find() {
        found_.instances.push_back({});
        for (const ast::Item& item : translation_.items) {
            if (const Verb* verb = verb_of(*translation_.model.environment.language, item)) {
                add(std::get<ast::Statement>(item), *verb);
            }
        }
        for (BlockNumber block = 0; block <= translation_.model.block_count(); ++block) {
            add_ways(block);
        }
        for (std::size_t part = 0; part < found_.parts.size(); ++part) {
            add_arcs(part, *found_.parts[part].statement);
        }
        for (std::size_t i = 1; i < found_.instances.size(); ++i) {
            if (const Structure::Instance& instance = found_.instances[i]; instance.first < instance.last) {
                found_.instances[instance.parent].children.push_back(i);
            }
        }
        return std::move(found_);
    }

private:
    [[nodiscard]] std::string full_name(const ast::Word& word) const { return translation_.scopes.resolve(word).name; }

    void add(const ast::Statement& statement, const Verb& verb) {
        const SourceMap::Instance* within = translation_.model.vocabulary.sources.instance(statement.span.file);
        const std::size_t owner = within == nullptr ? 0 : instances_.at(within->name);
        const std::size_t next = found_.parts.size();
        if (verb.make_block) {
            add_part({PartKind::block, &statement, blocks_.size(), owner});
            blocks_.push_back(next);
        } else if (statement.verb.text == "PLACE") {
            add_part({PartKind::place, &statement, places_.size(), owner});
            places_.emplace(full_name(*statement.label), next);
        } else if (statement.verb.text == "TRANSITION") {
            add_part({PartKind::transition, &statement, transition_count_++, owner});
        } else if (statement.verb.text == "INSTANCE") {
            instances_.emplace(full_name(*statement.label), found_.instances.size());
            found_.instances.push_back({full_name(*statement.label), &statement, owner, next, next});
        }
    }

    void add_part(const Structure::Part& part) {
        found_.parts.push_back(part);
        for (std::size_t holder = part.instance; holder != 0; holder = found_.instances[holder].parent) {
            found_.instances[holder].last = found_.parts.size();
        }
        found_.instances.front().last = found_.parts.size();
    }

    // ---- Between blocks

    Structure::Part& block(BlockNumber number) { return found_.parts[blocks_[number - 1]]; }

    void add_ways(BlockNumber from) {
        const FlowGraph::Node& node = translation_.flow.from(from);
        if (from != no_block && node.falls_through) {
            add_way(from, from + 1);
        }
        for (const FlowGraph::Path& path : node.paths) {
            add_way(from, path.to);
        }
    }

    void add_way(BlockNumber from, BlockNumber to) {
        if (to > translation_.model.block_count()) {
            return;
        }
        if (to == no_block) {
            found_.has_computed_jump = true;
            if (from != no_block) {
                block(from).computes = true;
            }
        } else if (from == no_block) {
            ++block(to).ways_in;
        } else if (found_.links.insert({{blocks_[from - 1], blocks_[to - 1]}, {.is_main = to == from + 1}}).second) {
            ++block(to).ways_in;
            ++block(from).ways_out;
        }
    }

    // ---- To and from places

    [[nodiscard]] std::optional<std::size_t> place_named(const ast::Word* word) const {
        const auto found = word == nullptr ? places_.end() : places_.find(full_name(*word));
        return found == places_.end() ? std::nullopt : std::optional(found->second);
    }

    [[nodiscard]] std::vector<std::size_t> places_in(const ast::Statement& statement, std::size_t index) const {
        std::vector<std::size_t> places;
        const auto add_place = [&](const ast::Word* word) {
            if (const std::optional<std::size_t> place = place_named(word)) {
                places.push_back(*place);
            }
        };
        if (index < statement.operands.size() && statement.operands[index].value) {
            const ast::Operand& operand = statement.operands[index];
            add_place(operand.list.empty() ? std::get_if<ast::Word>(&operand.value->node) : nullptr);
            for (const ast::Word& word : operand.list) {
                add_place(&word);
            }
        }
        return places;
    }

    void add_arcs(std::size_t part, const ast::Statement& statement) {
        if (statement.verb.text == "TRANSITION") {
            // The way that a token takes through an F or a J needs no choice, so their arcs have no numbers.
            const bool is_numbered = std::string_view("XYI").find(statement.operator_word->text) != std::string::npos;
            join(part, places_in(statement, 0), false, is_numbered);
            join(part, places_in(statement, 1), true, is_numbered);
        } else if (statement.verb.text == "TAKE") {
            join(part, places_in(statement, 0), false, false);
        } else if (statement.verb.text == "PUT") {
            join(part, places_in(statement, 0), true, false);
            found_.parts[part].computes |= places_in(statement, 0).empty();
        }
        for (const ast::Operand& operand : statement.operands) {
            if (operand.value) {
                add_new_tokens(part, *operand.value);
            }
        }
    }

    void join(std::size_t part, const std::vector<std::size_t>& places, bool are_outputs, bool is_numbered) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            found_.links[are_outputs ? std::pair(part, places[i]) : std::pair(places[i], part)].label =
                is_numbered && places.size() > 1 ? std::to_string(i + 1) : "";
        }
    }

    void add_new_tokens(std::size_t part, const ast::Expression& expression) {
        const auto* call = std::get_if<ast::Call>(&expression.node);
        if (call != nullptr && call->name.text == "NEWTOKEN" && !call->arguments.empty()) {
            if (const auto place = place_named(std::get_if<ast::Word>(&call->arguments.front().node))) {
                found_.links.insert({{part, *place}, {.is_new_token = true}});
            }
        }
        for (const ast::Expression* inner : subexpressions(expression)) {
            add_new_tokens(part, *inner);
        }
    }

    const Translation& translation_;
    Structure found_;
    std::vector<std::size_t> blocks_;  // their parts
    std::map<std::string, std::size_t> places_;
    std::map<std::string, std::size_t> instances_;
    std::size_t transition_count_ = 0;
};

}  // namespace

const std::string& Structure::Instance::component() const {
    return std::get<ast::Word>(statement->operands.front().value->node).text;
}

Structure structure_of(const Translation& translation) {
    return StructureFinder(translation).find();
}

}  // namespace simrun::output
