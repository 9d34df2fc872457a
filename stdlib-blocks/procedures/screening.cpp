#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <set>
#include <sstream>
#include <string>

#include "engine/kernel/run_error.hpp"
#include "source/text.hpp"
#include "stdlib-blocks/procedures/anova.hpp"

namespace simrun::stdlib {
namespace {

// The effects that are aliases of the grand mean, I among them.
using Relation = std::set<FactorSet>;

// A matrix of one factor may be declared as 2 by 1.
std::size_t count_factors(const Design& design) {
    const auto end = std::ranges::find_if(design.sizes, [](Count size) { return size != 2; });
    if (end == design.sizes.begin() || std::any_of(end, design.sizes.end(), [](Count size) { return size != 1; })) {
        throw RunError(fmt::format("Effects needs two levels of each factor, but the matrix is {}",
                                   fmt::join(design.sizes, " by ")),
                       "ANOVA takes any number of levels");
    }
    return end - design.sizes.begin();
}

// Signs are ignored, since the runs show which fraction was taken.
FactorSet parse_word(std::string_view word, std::size_t factor_count, std::string_view relation) {
    FactorSet factors = 0;
    for (const char letter : word) {
        const auto factor = static_cast<std::size_t>(letter - 'A');
        if (factor < factor_count) {
            factors ^= 1U << factor;
        } else if (std::string_view("I+- \t").find(letter) == std::string_view::npos) {
            throw RunError(fmt::format("\"{}\" is not a defining relation of the factors {}", relation,
                                       letters_of((1U << factor_count) - 1)),
                           R"(write it like "I=ABD=ACE", or "I" for a full design)");
        }
    }
    return factors;
}

// The product of any two words is a word too.
Relation parse_relation(std::string_view text, std::size_t factor_count) {
    Relation relation{0};
    std::istringstream words(to_upper(text));
    for (std::string word; std::getline(words, word, '=');) {
        const FactorSet generator = parse_word(word, factor_count, text);
        for (const FactorSet known : Relation(relation)) {
            relation.insert(known ^ generator);
        }
    }
    return relation;
}

int sign_of(FactorSet factors, const Observation& observation) {
    int sign = 1;
    for (; factors != 0; factors &= factors - 1) {
        sign *= observation.levels[std::countr_zero(factors)] == 1 ? -1 : 1;
    }
    return sign;
}

void check_fraction(const Design& design, std::size_t factor_count, const Relation& relation) {
    const std::vector<Observation>& runs = design.observations;
    const std::size_t needed = (std::size_t{1} << factor_count) / relation.size();
    if (runs.size() != needed) {
        throw RunError(
            fmt::format("the defining relation calls for {} results, but the matrix holds {}", needed, runs.size()),
            "INITIAL the matrix to UNSPECIFIED, and keep it between runs with CLEAR OFF");
    }
    for (const FactorSet word : relation) {
        if (std::ranges::any_of(runs, [&](const auto& run) { return sign_of(word, run) != sign_of(word, runs[0]); })) {
            fail("the results in the matrix are not those of a fraction with I={}", letters_of(word));
        }
    }
}

double effect_of(FactorSet factors, const Design& design) {
    double contrast = 0;
    for (const Observation& observation : design.observations) {
        contrast += sign_of(factors, observation) * observation.yield;
    }
    return 2 * contrast / static_cast<double>(design.observations.size());
}

std::vector<FactorSet> aliases_of(FactorSet factors, const Relation& relation) {
    std::vector<FactorSet> aliases;
    for (const FactorSet word : relation) {
        aliases.push_back(factors ^ word);
    }
    std::ranges::sort(aliases, is_simpler);
    return aliases;
}

std::vector<Screening::AliasGroup> alias_groups(const Design& design, std::size_t factor_count,
                                                const Relation& relation) {
    std::vector<Screening::AliasGroup> groups;
    for (FactorSet factors = 1; factors < 1U << factor_count; ++factors) {
        const std::vector<FactorSet> members = aliases_of(factors, relation);
        if (std::ranges::min(members) == factors) {
            groups.push_back({members, effect_of(factors, design), effect_of(members.front(), design)});
        }
    }
    return groups;
}

void test_main_effects(Screening& screening, double run_count) {
    for (Screening::AliasGroup& group : screening.groups) {
        const double squares = run_count / 4 * group.effect * group.effect;
        if (std::has_single_bit(group.members.front())) {
            group.variation = {squares, 1};
        } else {
            screening.error = {screening.error.squares + squares, screening.error.freedom + 1};
        }
    }
    for (Screening::AliasGroup& group : screening.groups) {
        if (group.variation) {
            group.test = f_test(*group.variation, screening.error, screening.total);
        }
    }
}

}  // namespace

Screening screen(const Design& design, std::string_view relation) {
    const std::size_t factor_count = count_factors(design);
    const Relation words = parse_relation(relation, factor_count);
    check_fraction(design, factor_count, words);
    Screening screening{alias_groups(design, factor_count, words), {}, total_variation(design), design.grand_mean()};
    test_main_effects(screening, static_cast<double>(design.observations.size()));
    return screening;
}

}  // namespace simrun::stdlib
