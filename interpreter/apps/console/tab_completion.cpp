#include "apps/console/tab_completion.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "source/text.hpp"

namespace simrun::apps {
namespace {

bool continues_word(unsigned char byte) {
    return byte >= first_beyond_ascii || byte == '_' || std::isalnum(byte) != 0;
}

// In whole characters.
std::string common_start(const std::string& one, const std::string& other) {
    std::size_t size = std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first - one.begin();
    while (size > 0 && size < one.size() && (static_cast<unsigned char>(one[size]) & 0xC0U) == 0x80U) {
        --size;
    }
    return one.substr(0, size);
}

}  // namespace

TabCompletion complete_word(std::string before, const WordsAfter& words) {
    const std::string typed(std::find_if_not(before.rbegin(), before.rend(), continues_word).base(), before.end());
    before.resize(before.size() - typed.size());
    std::set<std::string> matches;  // in lower case, which is as good as any
    for (const std::string& word : words(before)) {
        if (const std::string match = to_lower(word); match.starts_with(to_lower(typed))) {
            matches.insert(match);
        }
    }
    if (matches.empty()) {
        return {};
    }
    const std::string rest = common_start(*matches.begin(), *matches.rbegin()).substr(to_lower(typed).size());
    if (!rest.empty() || matches.size() == 1) {
        return {matches.size() == 1 && before.empty() ? rest + " " : rest, ""};
    }
    return {"", fmt::format("{}", fmt::join(matches, "  "))};
}

}  // namespace simrun::apps
