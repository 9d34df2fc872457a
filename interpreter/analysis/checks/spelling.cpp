// Slips of the keyboard that still make a valid model.
#include "source/spelling.hpp"

#include <algorithm>

#include "analysis/checks/rules.hpp"
#include "compiler/sna.hpp"
#include "source/text.hpp"

namespace simrun::analysis {
namespace {

// An entity that needs no definition comes to exist under any name, so a misspelt one is silently a second entity.
struct Mention {
    std::string_view kind;
    Span span;
    bool is_result = false;  // it stores a value, which the report shows even if nothing reads it
};

using Mentions = std::map<std::string, std::vector<Mention>>;

// What operand A names. Empty if it is not an entity that comes to exist by use.
std::string_view kind_named_by(const ast::Statement& statement) {
    const std::string& verb = statement.verb.text;
    const std::string_view gate =
        verb == "GATE" && statement.operator_word ? statement.operator_word->text.c_str() : "";
    if (is_one_of(verb, {"SEIZE", "RELEASE", "PREEMPT", "RETURN", "FAVAIL", "FUNAVAIL"}) ||
        is_one_of(gate, {"U", "NU", "I", "NI", "FV", "FNV"})) {
        return Facility::kind;
    }
    if (is_one_of(verb, {"QUEUE", "DEPART", "QTABLE"})) {
        return Queue::kind;
    }
    if (is_one_of(verb, {"LINK", "UNLINK"})) {
        return UserChain::kind;
    }
    if (verb == "LOGIC" || is_one_of(gate, {"LS", "LR"})) {
        return LogicSwitch::kind;
    }
    if (is_one_of(verb, {"ASSIGN", "MARK", "LOOP", "SELECT", "COUNT", "READ"})) {
        return parameter_kind.noun;
    }
    return verb == "SAVEVALUE" ? Savevalue::kind : "";
}

Mentions find_mentions(const Outline& outline) {
    std::map<const ast::Expression*, const ast::Statement*> first_operands;
    Mentions mentions;
    for (const ast::Statement* statement : outline.statements()) {
        first_operands[operand_of(*statement, 'A')] = statement;
        if (statement->label) {
            mentions[statement->label->text].push_back({"", statement->label->span});
        }
    }
    outline.for_each_expression([&](const ast::Expression& expression) {
        const auto found = first_operands.find(&expression);
        const ast::Statement* statement = found != first_operands.end() ? found->second : nullptr;
        if (const auto sna = as_sna(expression); sna && sna->attribute != nullptr) {
            const EntityKind kind = sna->indirect ? parameter_kind : sna->attribute->kind;
            const bool is_initial = statement != nullptr && statement->verb.text == "INITIAL";
            mentions[sna->specifier.text].push_back(
                {kind.defined_by.empty() ? kind.noun : "", expression.span, is_initial});
        } else if (const auto* word = std::get_if<ast::Word>(&expression.node)) {
            const std::string_view kind = statement != nullptr ? kind_named_by(*statement) : "";
            mentions[word->text].push_back({kind, word->span, kind == Savevalue::kind || kind == parameter_kind.noun});
        }
    });
    return mentions;
}

bool is_numeral(char byte) {
    return byte >= '0' && byte <= '9';
}

// CostA and CostB differ on purpose, and so do MinWait and MaxWait. Among results, only a letter lost, added or swapped
// inside counts.
bool is_unlikely_on_purpose(const std::string& name, const std::string& other) {
    constexpr std::size_t shortest = 5;
    const bool same_ends = name.front() == other.front() && name.back() == other.back();
    return same_ends && count_characters(other) >= shortest &&
           (name.size() + 1 == other.size() || other.size() + 1 == name.size() ||
            std::is_permutation(name.begin(), name.end(), other.begin(), other.end()));
}

}  // namespace

void check_names(const Outline& outline, Findings& findings) {
    const Mentions mentions = find_mentions(outline);
    std::map<std::pair<std::string_view, std::string>, std::vector<std::string_view>> peers;
    for (const auto& [name, all] : mentions) {
        for (const Mention& mention : all) {
            std::vector<std::string_view>& names = peers[{mention.kind, digits_in(name)}];
            if (names.empty() || names.back() != name) {
                names.emplace_back(name);
            }
        }
    }
    Effort effort;
    for (const auto& [name, all] : mentions) {
        const Mention& only = all.front();
        if (all.size() > 1 || only.kind.empty() || name.empty() || is_numeral(name.front())) {
            continue;
        }
        const std::vector<std::string_view>& candidates = peers[{only.kind, digits_in(name)}];
        const auto meant =
            effort.spend(candidates.size() * name.size()) ? closest_word(name, candidates) : std::nullopt;
        if (!meant) {
            continue;
        }
        const std::vector<Mention>& others = mentions.at(*meant);
        const Mention& other = others.front();
        // Of two that are each used once, the later is blamed, unless it is the one that stores.
        const bool other_is_blamed =
            others.size() == 1 && (only.is_result || (!other.is_result && only.span.begin < other.span.begin));
        if (!other_is_blamed && (!only.is_result || is_unlikely_on_purpose(name, *meant))) {
            findings.warn(only.span,
                          fmt::format("{} {} is named only here, and is spelt much like {}", only.kind, name, *meant),
                          fmt::format("did you mean {}?", *meant), {{other.span, fmt::format("{} is here", *meant)}});
        }
    }
}

// Most such slips are errors. One gets through when the variable on the left is named like an SNA class, as in R*2.
void check_stars(const Outline& outline, Findings& findings) {
    std::set<std::string> parameters;
    for (const ast::Statement* statement : outline.statements()) {
        const ast::Expression* first = operand_of(*statement, 'A');
        if (first != nullptr && kind_named_by(*statement) == parameter_kind.noun) {
            parameters.insert(to_upper(outline.text(first->span)));
        }
    }
    outline.for_each_expression([&](const ast::Expression& expression) {
        const auto* sna = std::get_if<ast::Sna>(&expression.node);
        if (sna == nullptr || !sna->indirect || !outline.is_variable(sna->sna_class.text) ||
            parameters.contains(sna->specifier.text)) {
            return;
        }
        const std::string& left = sna->sna_class.text;
        const std::string& right = sna->specifier.text;
        findings.warn(
            expression.span,
            fmt::format("this does not multiply: it is the SNA {} of the entity whose number is in parameter {}", left,
                        right),
            fmt::format("to multiply, write {}{}{}", left, outline.model().environment.star_multiplies ? '*' : '#',
                        right));
    });
}

}  // namespace simrun::analysis
