#include "source/spelling.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "source/look_alikes.hpp"

namespace simrun::source {
namespace {

using Letters = std::u32string_view;

// Whether that many wrong, missing, extra or swapped letters explain the difference.
// With so few slips to spend, trying each kind is faster than filling a table of distances.
bool is_within(int slips, Letters typed, Letters meant) {
    const std::size_t same =
        std::mismatch(typed.begin(), typed.end(), meant.begin(), meant.end()).first - typed.begin();
    typed.remove_prefix(same);
    meant.remove_prefix(same);
    if (typed.empty() || meant.empty()) {
        return std::cmp_less_equal(typed.size() + meant.size(), slips);
    }
    if (slips == 0) {
        return false;
    }
    const auto rest_is_within = [&](std::size_t typed_skip, std::size_t meant_skip) {
        return is_within(slips - 1, typed.substr(typed_skip), meant.substr(meant_skip));
    };
    const bool swapped = typed.size() > 1 && meant.size() > 1 && typed[0] == meant[1] && typed[1] == meant[0];
    return rest_is_within(1, 1) || rest_is_within(0, 1) || rest_is_within(1, 0) || (swapped && rest_is_within(2, 2));
}

// Any short word is one letter away from many others, so at three letters only a swap is believed.
int believable_slips(Letters typed, Letters meant) {
    const std::size_t length = std::max(typed.size(), meant.size());
    if (length == 3) {
        return std::is_permutation(typed.begin(), typed.end(), meant.begin(), meant.end()) ? 1 : 0;
    }
    return static_cast<int>(std::min<std::size_t>(length / 4, 2));
}

std::optional<int> count_slips(Letters typed, Letters meant) {
    const int most = believable_slips(typed, meant);
    for (int slips = 0; slips <= most; ++slips) {
        if (is_within(slips, typed, meant)) {
            return slips;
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
        const std::optional<int> slips = count_slips(typed, as_it_looks(candidate));
        if (slips && candidate != word && (!best || std::pair(*slips, candidate) < *best)) {
            best = {*slips, candidate};
        }
    }
    return best ? std::optional<std::string>(best->second) : std::nullopt;
}

std::string digits_in(std::string_view name) {
    std::string digits;
    std::ranges::copy_if(name, std::back_inserter(digits), [](char byte) { return byte >= '0' && byte <= '9'; });
    return digits;
}

}  // namespace simrun::source
