#include "source/spelling.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <utility>

#include "source/source_map.hpp"
#include "source/text.hpp"

namespace simrun::source {
namespace {

void append_look(std::u32string& letters, char32_t letter) {
    constexpr std::u32string_view cyrillic_and_greek = U"АВЕЅІЈКМНОРСТУХΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
    constexpr std::u32string_view latin = U"ABESIJKMHOPCTYXABEZHIKMNOPTYX";
    constexpr char32_t first_ligature = U'ﬀ';
    constexpr std::array<std::u32string_view, 7> ligatures{U"FF", U"FI", U"FL", U"FFI", U"FFL", U"ST", U"ST"};
    const std::size_t twin = letter < first_beyond_ascii ? std::u32string_view::npos : cyrillic_and_greek.find(letter);
    if (letter >= first_ligature && letter < first_ligature + ligatures.size()) {
        letters += ligatures.at(letter - first_ligature);
    } else {
        letters += twin == std::u32string_view::npos ? letter : latin[twin];
    }
}

}  // namespace

std::u32string as_it_looks(std::string_view word) {
    std::u32string letters;
    letters.reserve(word.size());
    while (!word.empty()) {
        append_look(letters, take_character(word).code);
    }
    return letters;
}

std::string in_latin_letters(std::string_view word) {
    std::string text;
    for (const char32_t letter : as_it_looks(word)) {
        append_utf8(text, letter);
    }
    return text;
}

namespace {

using Letters = std::u32string_view;

// Whether that many wrong, missing, extra or swapped letters explain the difference.
// With so few edits to spend, trying each kind is faster than filling a table of distances.
bool is_within(int edits, Letters typed, Letters meant) {
    const std::size_t same =
        std::mismatch(typed.begin(), typed.end(), meant.begin(), meant.end()).first - typed.begin();
    typed.remove_prefix(same);
    meant.remove_prefix(same);
    if (typed.empty() || meant.empty()) {
        return std::cmp_less_equal(typed.size() + meant.size(), edits);
    }
    if (edits == 0) {
        return false;
    }
    const auto rest_is_within = [&](std::size_t typed_skip, std::size_t meant_skip) {
        return is_within(edits - 1, typed.substr(typed_skip), meant.substr(meant_skip));
    };
    const bool swapped = typed.size() > 1 && meant.size() > 1 && typed[0] == meant[1] && typed[1] == meant[0];
    return rest_is_within(1, 1) || rest_is_within(0, 1) || rest_is_within(1, 0) || (swapped && rest_is_within(2, 2));
}

// Any short word is one letter away from many others, so with three letters only a swap counts as a typo.
int believable_edits(Letters typed, Letters meant) {
    const std::size_t length = std::max(typed.size(), meant.size());
    if (length == 3) {
        return std::is_permutation(typed.begin(), typed.end(), meant.begin(), meant.end()) ? 1 : 0;
    }
    return static_cast<int>(std::min<std::size_t>(length / 4, 2));
}

std::optional<int> count_edits(Letters typed, Letters meant) {
    const int most = believable_edits(typed, meant);
    for (int edits = 0; edits <= most; ++edits) {
        if (is_within(edits, typed, meant)) {
            return edits;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> closest_word(std::string_view word, const std::vector<std::string_view>& candidates) {
    const std::u32string typed = as_it_looks(word);
    // Ties go by the alphabet, so that the order of the candidates does not matter.
    std::optional<std::pair<int, std::string_view>> best;
    for (const std::string_view candidate : candidates) {
        const std::optional<int> edits = count_edits(typed, as_it_looks(candidate));
        if (edits && candidate != word && (!best || std::pair(*edits, candidate) < *best)) {
            best = {*edits, candidate};
        }
    }
    return best ? std::optional<std::string>(best->second) : std::nullopt;
}

std::optional<std::string> surely_meant_word(std::string_view word, const std::vector<std::string_view>& candidates) {
    std::optional<std::string> closest = closest_word(word, candidates);
    if (!closest || digits_in(*closest) != digits_in(word)) {
        return std::nullopt;
    }
    const std::u32string typed = as_it_looks(word);
    const std::optional<int> fewest = count_edits(typed, as_it_looks(*closest));
    const bool has_rival = std::ranges::any_of(candidates, [&](std::string_view other) {
        return other != word && other != *closest && count_edits(typed, as_it_looks(other)) == fewest;
    });
    return has_rival ? std::nullopt : std::move(closest);
}

Span name_at_end(const SourceMap& sources, Span span) {
    span.begin += static_cast<std::uint32_t>(sources.text(span).find_last_of("$*#") + 1);
    return span;
}

std::optional<Fix> respell(const SourceMap& sources, Span wrong, std::optional<Span> right) {
    const auto in_instance = [&](Span span) { return sources.instance(span.file) != nullptr; };
    if (!right || (wrong.file != right->file && (in_instance(wrong) || in_instance(*right)))) {
        return std::nullopt;
    }
    return Fix{name_at_end(sources, wrong), std::string(sources.text(name_at_end(sources, *right)))};
}

std::string digits_in(std::string_view name) {
    std::string digits;
    std::ranges::copy_if(name, std::back_inserter(digits), [](char byte) { return byte >= '0' && byte <= '9'; });
    return digits;
}

}  // namespace simrun::source
