#include "source/utf8.hpp"

#include <algorithm>
#include <boost/nowide/utf/utf.hpp>
#include <cassert>
#include <iterator>

#include "source/text.hpp"

namespace simrun::source {

namespace utf = boost::nowide::utf;

Character take_character(std::string_view& text) {
    assert(!text.empty());
    std::string_view::iterator next = text.begin();
    const utf::code_point code = utf::utf_traits<char>::decode(next, text.end());
    const Character character = utf::is_valid_codepoint(code) ? Character{{text.begin(), next}, code, true}
                                                              : Character{.bytes = text.substr(0, 1)};
    text.remove_prefix(character.bytes.size());
    return character;
}

void append_utf8(std::string& text, char32_t code) {
    utf::utf_traits<char>::encode(code, std::back_inserter(text));
}

bool is_ascii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < first_beyond_ascii; });
}

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); take_character(text)) {
        ++count;
    }
    return count;
}

std::string as_valid_utf8(std::string_view text) {
    std::string valid;
    valid.reserve(text.size());
    while (!text.empty()) {
        append_utf8(valid, take_character(text).code);
    }
    return valid;
}

}  // namespace simrun::source
