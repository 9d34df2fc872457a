#include "output/html/markup.hpp"

#include <fmt/format.h>

#include "source/printable.hpp"
#include "source/text.hpp"

namespace simrun::output {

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

std::string escaped_lines(std::string_view text) {
    std::string safe;
    for (std::size_t end = 0; (end = text.find_first_of("\t\n")) != std::string_view::npos;) {
        safe += escaped(text.substr(0, end)) + text[end];
        text.remove_prefix(end + 1);
    }
    return safe + escaped(text);
}

std::string abridged(std::string_view text, std::size_t most) {
    if (count_characters(text) <= most) {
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

std::string left_out(std::size_t count, std::size_t shown, std::string_view things) {
    return count > shown ? remark(fmt::format("Only the first {} of {} {} are shown.", shown, count, things)) : "";
}

std::string wrapped(std::string_view opening, const std::string& content, std::string_view closing) {
    return content.empty() ? "" : fmt::format("{}{}{}\n", opening, content, closing);
}

}  // namespace simrun::output
