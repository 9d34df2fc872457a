#include "engine/kernel/text.hpp"

#include <algorithm>
#include <memory>

#include "source/text.hpp"

namespace simrun::engine {
namespace {

bool parts_words(char byte) {
    return byte == ' ' || byte == '\t';
}

// None, if each is one byte.
std::vector<std::uint32_t> starts_of_characters(std::string_view text) {
    std::vector<std::uint32_t> starts;
    for (std::string_view rest = is_ascii(text) ? "" : text; !rest.empty(); take_character(rest)) {
        starts.push_back(static_cast<std::uint32_t>(text.size() - rest.size()));
    }
    return starts;
}

std::vector<std::uint32_t> starts_of_words(std::string_view text) {
    std::vector<std::uint32_t> starts;
    for (std::uint32_t place = 0; place < text.size(); ++place) {
        if (!parts_words(text[place]) && (place == 0 || parts_words(text[place - 1]))) {
            starts.push_back(place);
        }
    }
    return starts;
}

}  // namespace

Text::~Text() {
    delete characters_.load();
    delete words_.load();
}

// If two threads find them at once, those of the first are kept.
const Text::Starts& Text::starts(std::atomic<const Starts*>& known, Starts (*find)(std::string_view)) const {
    if (const Starts* earlier = known.load()) {
        return *earlier;
    }
    auto found = std::make_unique<const Starts>(find(bytes_));
    const Starts* earlier = nullptr;
    return known.compare_exchange_strong(earlier, found.get()) ? *found.release() : *earlier;
}

Count Text::length() const {
    const Starts& all = starts(characters_, starts_of_characters);
    return static_cast<Count>(all.empty() ? bytes_.size() : all.size());
}

std::string_view Text::after(Count characters) const {
    if (characters >= length()) {
        return {};
    }
    const Starts& all = starts(characters_, starts_of_characters);
    const auto skipped = static_cast<std::size_t>(std::max<Count>(characters, 0));
    return std::string_view(bytes_).substr(all.empty() ? skipped : all[skipped]);
}

std::string_view Text::word(Count number) const {
    const Starts& all = starts(words_, starts_of_words);
    if (number < 1 || number > std::ssize(all)) {
        return {};
    }
    const auto first = bytes_.begin() + all[number - 1];
    return {first, std::find_if(first, bytes_.end(), parts_words)};
}

}  // namespace simrun::engine
