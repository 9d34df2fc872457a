#include "pictures/markup.hpp"

#include "source/excerpt.hpp"
#include "source/utf8.hpp"

namespace simrun {

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char c : printable(text)) {
        if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
            safe += c;
        } else {
            safe += "&#" + std::to_string(c) + ";";
        }
    }
    return safe;
}

std::size_t characters_in(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) {
        take_character(text);
    }
    return count;
}

std::string abridged(std::string_view text, std::size_t most) {
    if (characters_in(text) <= most) {
        return std::string(text);
    }
    std::string kept;
    for (std::size_t count = 1; count < most; ++count) {
        kept += take_character(text).bytes;
    }
    return kept + "…";
}

std::string remark(std::string_view text) {
    return "<p class='remark'>" + escaped(text) + "</p>\n";
}

}  // namespace simrun
