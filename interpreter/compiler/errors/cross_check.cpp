#include "compiler/errors/cross_check.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "source/spelling.hpp"

namespace simrun::compiler {
namespace {

// Each costs a search for a likely spelling, and nobody reads further.
constexpr std::size_t max_findings = 100;

bool is_number(EntityKind kind) {
    return kind.defined_by == value_kind.defined_by;
}

}  // namespace

void CrossCheck::use(NameId name, EntityKind kind, Span span, BlockNumber needed_by) {
    if (kind.defined_by.empty()) {
        define(name, kind);
        named_.add(name, kind.noun, span, in_sna);
    } else {
        uses_.push_back({name, kind, span, needed_by});
    }
}

void CrossCheck::doubt(Diagnostic diagnostic, BlockNumber needed_by) {
    doubts_.emplace_back(std::move(diagnostic), needed_by);
}

std::optional<std::string> CrossCheck::suggest(const Use& use, const Symbols& symbols) const {
    const std::string& text = symbols.text(use.name);
    if (is_number(use.kind) || use.kind.noun == block_kind.noun) {
        const std::array<std::pair<EntityKind, const char*>, 5> readers{{{kind_of<Variable>(), "V"},
                                                                         {kind_of<BooleanVariable>(), "BV"},
                                                                         {kind_of<Function>(), "FN"},
                                                                         {kind_of<Savevalue>(), "X"},
                                                                         {parameter_kind, "P"}}};
        for (const auto& [kind, sna_class] : readers) {
            if (is_defined(use.name, kind)) {
                return fmt::format("to read {} {}, write {}${}", kind.noun, text, sna_class, text);
            }
        }
    }
    if (const std::size_t dot = text.rfind('.'); dot != std::string::npos) {
        const std::string plain = text.substr(dot + 1);
        if (is_defined(symbols.find(plain), is_number(use.kind) ? value_kind : use.kind)) {
            return fmt::format("to use the model's own {0}, write GLOBAL {0} in the component", plain);
        }
    }
    std::vector<std::string_view> candidates;
    for (NameId other = 0; other < symbols.names().size(); ++other) {
        if (is_defined(other, is_number(use.kind) ? value_kind : use.kind)) {
            candidates.push_back(symbols.text(other));
        }
    }
    const auto closest = closest_word(text, candidates);
    return closest ? std::optional(fmt::format("did you mean {}?", *closest)) : std::nullopt;
}

Diagnostic CrossCheck::explain(const Use& use, const Symbols& symbols) const {
    const std::string& name = symbols.text(use.name);
    Diagnostic diagnostic{.span = use.span};
    if (use.kind.noun == block_kind.noun) {
        diagnostic.message = fmt::format("no block has the label {}", name);
        diagnostic.help = fmt::format("write {} in front of the block that is meant", name);
    } else if (is_number(use.kind)) {
        const bool lenient = use.kind.noun == quantity_kind.noun;
        diagnostic.message = fmt::format("{} is never given a value{}", name,
                                         lenient ? ", so it stands for its system number, 10000 or more" : "");
        diagnostic.help = fmt::format("above the START, add a line such as: {} EQU 1", name);
    } else if (use.kind.noun == nets::Place::kind) {
        diagnostic.message = fmt::format("{0} is not a place; define it with \"{0} PLACE\"", name);
    } else {
        diagnostic.message = fmt::format("no {} statement for {}", use.kind.defined_by, name);
        diagnostic.help =
            fmt::format("define it above the START, with a line that starts: {} {}", name, use.kind.defined_by);
    }
    diagnostic.help = suggest(use, symbols).value_or(diagnostic.help);
    return diagnostic;
}

void CrossCheck::report(const Symbols& symbols, const FlowGraph& flow, Diagnostics& diagnostics) const {
    const std::vector<FlowGraph::Reach> reach = flow.reach();
    const auto is_sure = [&](BlockNumber block) {
        return block != no_block && reach[block] == FlowGraph::Reach::surely;
    };
    const auto add = [&](Diagnostic diagnostic, BlockNumber needed_by) {
        diagnostic.severity = is_sure(needed_by) ? Severity::error : Severity::warning;
        diagnostics.push_back(std::move(diagnostic));
    };
    for (const auto& [diagnostic, needed_by] : doubts_) {
        add(diagnostic, needed_by);
    }
    if (!trusting_) {
        named_.report(
            symbols, [this](NameId name) { return has_value(name); }, diagnostics);
    }
    // One finding for each missing thing, at its first sure use if it has one.
    std::map<std::pair<NameId, std::string_view>, const Use*> missing;
    for (const Use& use : uses_) {
        if (trusting_ || is_defined(use.name, use.kind) || is_defined(use.name, value_kind) ||
            missing.size() == max_findings) {
            continue;
        }
        const Use*& chosen = missing[{use.name, use.kind.defined_by}];
        if (chosen == nullptr || (!is_sure(chosen->needed_by) && is_sure(use.needed_by))) {
            chosen = &use;
        }
    }
    for (const auto& [key, use] : missing) {
        add(explain(*use, symbols), use->needed_by);
    }
}

}  // namespace simrun::compiler
