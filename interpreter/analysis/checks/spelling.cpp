// Typing mistakes that still make a valid model.
#include "source/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "analysis/checks/rules.hpp"
#include "source/text.hpp"

namespace simrun::analysis {
namespace {

// CostA and CostB differ on purpose, and so do MinWait and MaxWait. Among results, only a letter lost, added or swapped
// inside counts.
bool is_unlikely_on_purpose(const std::string& name, const std::string& other) {
    constexpr std::size_t shortest = 5;
    const bool same_ends = name.front() == other.front() && name.back() == other.back();
    return same_ends && count_characters(other) >= shortest &&
           (name.size() + 1 == other.size() || other.size() + 1 == name.size() ||
            std::is_permutation(name.begin(), name.end(), other.begin(), other.end()));
}

// An entity that needs no definition is created under any name, so a misspelt name silently makes a second entity.
class NameCheck {
public:
    explicit NameCheck(Inspection& inspection)
        : inspection_(inspection),
          symbols_(inspection.model.vocabulary.symbols),
          uses_(inspection.model.outline.names) {
        for (NameId name = 0; name < uses_.size(); ++name) {
            for (const std::string_view kind : uses_[name].kinds) {
                peers_[family_of(name, kind)].push_back(last_part(name));
            }
        }
        for (auto& [family, names] : peers_) {
            std::ranges::sort(names);
        }
    }

    void report() {
        for (NameId name = 0; name < uses_.size(); ++name) {
            if (!uses_[name].is_repeated && !uses_[name].kinds.empty()) {
                check(name, uses_[name]);
            }
        }
    }

private:
    // Names are compared only if they have the same kind, the same instance and the same digits.
    using Family = std::tuple<std::string_view, std::string, std::string>;

    [[nodiscard]] std::string path(NameId name) const {
        return symbols_.text(name).substr(0, symbols_.text(name).rfind('.') + 1);
    }

    [[nodiscard]] std::string_view last_part(NameId name) const {
        return std::string_view(symbols_.text(name)).substr(path(name).size());
    }

    [[nodiscard]] Family family_of(NameId name, std::string_view kind) const {
        return {kind, path(name), digits_in(symbols_.text(name))};
    }

    void check(NameId id, const NameUse& only) {
        const std::string name(last_part(id));
        const std::vector<std::string_view>& peers = peers_[family_of(id, only.kinds.front())];
        const auto meant = effort_.spend(peers.size() * name.size()) ? closest_word(name, peers) : std::nullopt;
        if (!meant) {
            return;
        }
        const NameUse& other = uses_[symbols_.find(path(id) + *meant)];
        const Span span = only.first.value_or(Span{});
        // If two names are each used once, the warning is on the later one, unless that is the one that stores a value.
        const bool other_is_blamed =
            !other.is_repeated &&
            (only.is_result || (!other.is_result && span.begin < other.first.value_or(span).begin));
        if (!other_is_blamed && (!only.is_result || is_unlikely_on_purpose(name, *meant))) {
            inspection_.warn(
                Code::suspicious_spelling, span,
                fmt::format("{} {} is named only here, and is spelt much like {}", only.kinds.front(), name, *meant),
                fmt::format("did you mean {}?", *meant), {{other.first, fmt::format("{} is here", *meant)}},
                surely_meant_word(name, peers) ? respell(inspection_.model.vocabulary.sources, span, other.first)
                                               : std::nullopt);
        }
    }

    Inspection& inspection_;
    const Symbols& symbols_;
    const std::vector<NameUse>& uses_;
    std::map<Family, std::vector<std::string_view>> peers_;
    Effort effort_;
};

// Most such mistakes are errors. One gets through when the variable on the left is named like an SNA class, as in R*2.
void check_stars(Inspection& inspection) {
    const Model& model = inspection.model;
    for (const IndirectSna& sna : model.outline.indirect_snas) {
        const bool is_variable =
            sna.is_local || model.outline.definitions.has_value(model.vocabulary.symbols.find(sna.full_name));
        if (is_variable && !model.outline.parameters.contains(sna.parameter)) {
            const auto sign = static_cast<std::uint32_t>(sna.span.begin + sna.sna_class.size());
            inspection.warn(
                Code::suspicious_spelling, sna.span,
                fmt::format("this does not multiply: it is the SNA {} of the entity whose number is in parameter {}",
                            sna.sna_class, sna.parameter),
                fmt::format("to multiply, write {}{}{}", sna.sna_class, model.outline.multiplication_sign,
                            sna.parameter),
                {}, Fix{{sna.span.file, sign, sign + 1}, {model.outline.multiplication_sign}});
        }
    }
}

}  // namespace

void check_spelling(Inspection& inspection) {
    check_stars(inspection);
    NameCheck(inspection).report();
}

}  // namespace simrun::analysis
