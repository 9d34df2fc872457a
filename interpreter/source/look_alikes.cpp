#include "source/look_alikes.hpp"

#include <array>

#include "source/utf8.hpp"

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

}  // namespace simrun::source
