#include "compiler/errors/cross_check.hpp"

#include <fmt/format.h>

#include <array>

#include "compiler/context.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::compiler {
namespace {

// Each costs a search for a likely spelling, and a user would not read more.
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

void CrossCheck::suggest(const Use& use, Context& context, Diagnostic& diagnostic) const {
    const Symbols& symbols = context.symbols();
    const std::string& text = symbols.text(use.name);
    if (is_number(use.kind) || use.kind.noun == block_kind.noun) {
        const std::array<std::pair<EntityKind, const char*>, 5> readers{{{kind_of<Variable>(), "V"},
                                                                         {kind_of<BooleanVariable>(), "BV"},
                                                                         {kind_of<Function>(), "FN"},
                                                                         {kind_of<Savevalue>(), "X"},
                                                                         {parameter_kind, "P"}}};
        for (const auto& [kind, sna_class] : readers) {
            if (is_defined(use.name, kind)) {
                diagnostic.help = fmt::format("to read {} {}, write {}${}", kind.noun, text, sna_class, text);
                if (is_number(use.kind)) {
                    diagnostic.fix =
                        Fix{use.span, fmt::format("{}${}", sna_class, context.vocabulary.sources.text(use.span))};
                }
                return;
            }
        }
    }
    if (has_value(use.name)) {
        diagnostic.help = fmt::format("{} is a user variable, so write it without V$", text);
        return;
    }
    if (const std::size_t dot = text.rfind('.'); dot != std::string::npos) {
        const std::string plain = text.substr(dot + 1);
        if (is_defined(symbols.find(plain), is_number(use.kind) ? value_kind : use.kind)) {
            diagnostic.help = fmt::format("to use the model's own {0}, write GLOBAL {0} in the component", plain);
            return;
        }
    }
    std::vector<std::string_view> candidates;
    for (NameId other = 0; other < symbols.names().size(); ++other) {
        if (is_defined(other, is_number(use.kind) ? value_kind : use.kind)) {
            candidates.push_back(symbols.text(other));
        }
    }
    if (const auto closest = closest_word(text, candidates)) {
        diagnostic.help = fmt::format("did you mean {}?", *closest);
        if (surely_meant_word(text, candidates)) {
            diagnostic.fix =
                respell(context.vocabulary.sources, use.span, context.use_of(symbols.find(*closest)).first);
        }
    }
}

Diagnostic CrossCheck::explain(const Use& use, Context& context) const {
    const std::string& name = context.symbols().text(use.name);
    Diagnostic diagnostic = make_error(Code::undefined_name, use.span, {});
    if (use.kind.noun == block_kind.noun) {
        diagnostic.message = fmt::format("no block has the label {}", name);
        diagnostic.help = fmt::format("write {} in front of the block that is meant", name);
    } else if (is_number(use.kind)) {
        const bool lenient = use.kind.noun == quantity_kind.noun;
        diagnostic.message = fmt::format("{} is never given a value{}", name,
                                         lenient ? ", so it stands for its system number, 10000 or more" : "");
        diagnostic.help = fmt::format("above the START, add a line such as: {} EQU 1", name);
        if (context.language().attribute(name) != nullptr) {
            diagnostic.help += fmt::format("; if {}$Name was typed in a shell, put it in single quotes", name);
        }
    } else if (use.kind.noun == nets::Place::kind) {
        diagnostic.message = fmt::format("{0} is not a place; define it with \"{0} PLACE\"", name);
    } else {
        diagnostic.message = fmt::format("no {} statement for {}", use.kind.defined_by, name);
        diagnostic.help =
            fmt::format("define it above the START, with a line that starts: {} {}", name, use.kind.defined_by);
    }
    suggest(use, context, diagnostic);
    diagnostic.help = context.help_for(name, diagnostic.help);
    return diagnostic;
}

void CrossCheck::report(Context& context) const {
    Diagnostics& diagnostics = context.diagnostics;
    const std::vector<FlowGraph::Reach> reach = context.flow.reach();
    const auto is_sure = [&](BlockNumber block) {
        return block != no_block && reach[block] == FlowGraph::Reach::surely;
    };
    const auto add = [&](Diagnostic diagnostic, BlockNumber needed_by) {
        diagnostic.severity = is_sure(needed_by) ? Severity::error : Severity::warning;
        diagnostics.push_back(std::move(diagnostic));
    };
    for (const auto& [diagnostic, needed_by] : deferred_errors_) {
        add(diagnostic, needed_by);
    }
    if (!trusts_all_names_) {
        named_.report(
            context.vocabulary, [this](NameId name) { return has_value(name); }, diagnostics);
    }
    // One finding for each missing thing, at its first sure use if it has one.
    std::map<std::pair<NameId, std::string_view>, const Use*> missing;
    for (const Use& use : uses_) {
        // A name with a value may stand for any entity. But V$Heater.Output is surely meant as that value.
        const bool is_output =
            use.kind.noun == Variable::kind && context.symbols().text(use.name).find('.') != std::string::npos;
        if (trusts_all_names_ || is_defined(use.name, use.kind) || (has_value(use.name) && !is_output) ||
            missing.size() == max_findings) {
            continue;
        }
        const Use*& chosen = missing[{use.name, use.kind.defined_by}];
        if (chosen == nullptr || (!is_sure(chosen->needed_by) && is_sure(use.needed_by))) {
            chosen = &use;
        }
    }
    for (const auto& [key, use] : missing) {
        add(explain(*use, context), use->needed_by);
    }
}

void NamedEntities::add(NameId name, std::string_view noun, Span span, bool only_reads) {
    Mention& mention = mentions_.try_emplace({name, noun}, Mention{span, only_reads}).first->second;
    mention.is_only_read = mention.is_only_read && only_reads;
}

void NamedEntities::report(const Vocabulary& vocabulary, const NameTest& has_value, Diagnostics& diagnostics) const {
    report_look_alikes(vocabulary, diagnostics);
    report_missing_globals(vocabulary.symbols, diagnostics);
    report_misspelt_reads(vocabulary, has_value, diagnostics);
}

void NamedEntities::report_look_alikes(const Vocabulary& vocabulary, Diagnostics& diagnostics) const {
    const Symbols& symbols = vocabulary.symbols;
    std::map<std::pair<std::string, std::string_view>, NameId> first_with_look;
    for (const auto& [key, mention] : mentions_) {
        const auto [name, noun] = key;
        const std::string& text = symbols.text(name);
        if (is_ascii(text)) {
            continue;
        }
        const std::string look = in_latin_letters(text);
        const NameId plain = symbols.find(look);
        const NameId twin =
            mentions_.contains({plain, noun}) ? plain : first_with_look.try_emplace({look, noun}, name).first->second;
        if (twin != name) {
            diagnostics.push_back(make_warning(
                Code::look_alike_letters, mention.first,
                fmt::format("{} and {} look alike, but each is a separate {}", text, symbols.text(twin), noun),
                "one has a ligature, or a letter that only looks Latin; copy one over the other",
                {{mentions_.at({twin, noun}).first, "the other is here"}}));
            diagnostics.back().fix = respell(vocabulary.sources, mention.first, mentions_.at({twin, noun}).first);
        }
    }
}

// A component and the model may each have an entity of the same name. If one is only read, a GLOBAL is likely missing.
void NamedEntities::report_missing_globals(const Symbols& symbols, Diagnostics& diagnostics) const {
    for (const auto& [key, local] : mentions_) {
        const auto [name, noun] = key;
        const std::string& text = symbols.text(name);
        const std::size_t dot = text.rfind('.');
        if (dot == std::string::npos) {
            continue;
        }
        const std::string plain = text.substr(dot + 1);
        const auto outer = mentions_.find({symbols.find(plain), noun});
        if (outer != mentions_.end() && outer->second.is_only_read != local.is_only_read) {
            diagnostics.push_back(make_warning(Code::suspicious_spelling, local.first,
                                               fmt::format("{} {} is not the model's own {}, and nothing changes {}",
                                                           noun, text, plain, local.is_only_read ? text : plain),
                                               fmt::format("to make them one, write GLOBAL {} in the component", plain),
                                               {{outer->second.first, "the model's own is here"}}));
        }
    }
}

// X$Totl is silently 0 beside SAVEVALUE Total. A name with a value of its own may stand for any entity.
void NamedEntities::report_misspelt_reads(const Vocabulary& vocabulary, const NameTest& has_value,
                                          Diagnostics& diagnostics) const {
    const Symbols& symbols = vocabulary.symbols;
    std::set<std::string_view> unsure = computed_;
    std::map<std::pair<std::string_view, std::string>, std::vector<std::string_view>> changed;
    for (const auto& [key, mention] : mentions_) {
        const auto [name, noun] = key;
        if (has_value(name)) {
            unsure.insert(noun);
        } else if (!mention.is_only_read) {
            changed[{noun, digits_in(symbols.text(name))}].push_back(symbols.text(name));
        }
    }
    std::size_t searches_left = 100;  // each goes through all names
    for (const auto& [key, mention] : mentions_) {
        const auto [name, noun] = key;
        const std::string& text = symbols.text(name);
        if (!mention.is_only_read || unsure.contains(noun) || searches_left == 0) {
            continue;
        }
        --searches_left;
        const std::vector<std::string_view>& candidates = changed[{noun, digits_in(text)}];
        const auto meant = closest_word(text, candidates);
        if (meant && as_it_looks(*meant) != as_it_looks(text)) {
            const Span other = mentions_.at({symbols.find(*meant), noun}).first;
            diagnostics.push_back(
                make_warning(Code::suspicious_spelling, mention.first,
                             fmt::format("nothing changes {} {}, whose name is very similar to {}", noun, text, *meant),
                             fmt::format("did you mean {}?", *meant), {{other, *meant + " is here"}}));
            if (surely_meant_word(text, candidates)) {
                diagnostics.back().fix = respell(vocabulary.sources, mention.first, other);
            }
        }
    }
}

}  // namespace simrun::compiler
