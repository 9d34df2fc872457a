#include "compiler/errors/named_entities.hpp"

#include <fmt/core.h>

#include "source/look_alikes.hpp"
#include "source/spelling.hpp"
#include "source/utf8.hpp"

namespace simrun::compiler {

void NamedEntities::add(NameId name, std::string_view noun, Span span, bool only_reads) {
    Mention& mention = mentions_.try_emplace({name, noun}, Mention{span, only_reads}).first->second;
    mention.is_only_read = mention.is_only_read && only_reads;
}

void NamedEntities::report(const Symbols& symbols, const NameTest& has_value, Diagnostics& diagnostics) const {
    report_look_alikes(symbols, diagnostics);
    report_missing_globals(symbols, diagnostics);
    report_misspelt_reads(symbols, has_value, diagnostics);
}

void NamedEntities::report_look_alikes(const Symbols& symbols, Diagnostics& diagnostics) const {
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
            diagnostics.push_back(
                {Severity::warning,
                 mention.first,
                 fmt::format("{} and {} look alike, but each is a {} of its own", text, symbols.text(twin), noun),
                 "one has a ligature, or a letter that only looks Latin; copy one over the other",
                 {{mentions_.at({twin, noun}).first, "the other is here"}}});
        }
    }
}

// A component may well have its own entity by a name that the model uses too, but not if one of them never changes.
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
            diagnostics.push_back({Severity::warning,
                                   local.first,
                                   fmt::format("{} {} is not the model's own {}, and nothing changes {}", noun, text,
                                               plain, local.is_only_read ? text : plain),
                                   fmt::format("to make them one, write GLOBAL {} in the component", plain),
                                   {{outer->second.first, "the model's own is here"}}});
        }
    }
}

// X$Totl is silently 0 beside SAVEVALUE Total. A name with a value of its own may stand for any entity.
void NamedEntities::report_misspelt_reads(const Symbols& symbols, const NameTest& has_value,
                                          Diagnostics& diagnostics) const {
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
        const auto meant = closest_word(text, changed[{noun, digits_in(text)}]);
        if (meant && as_it_looks(*meant) != as_it_looks(text)) {
            diagnostics.push_back(
                {Severity::warning,
                 mention.first,
                 fmt::format("nothing changes {} {}, which is spelt much like {}", noun, text, *meant),
                 fmt::format("did you mean {}?", *meant),
                 {{mentions_.at({symbols.find(*meant), noun}).first, *meant + " is here"}}});
        }
    }
}

}  // namespace simrun::compiler
