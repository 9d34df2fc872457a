#include "source/printable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "source/text.hpp"

namespace simrun::source {
namespace {

bool is_plain_ascii(char byte) {
    return (byte >= ' ' && byte <= '~') || byte == '\t' || byte == '\n';
}

// Besides the control characters, this includes the marks that reorder or break a line. The C library also gives no
// width to characters that are newer than it is, and those are harmless.
bool commands_a_terminal(char32_t code) {
    constexpr char32_t last_control = 0x9F;
    const bool is_general_punctuation = code >= 0x2000 && code <= 0x206F;
    return code <= last_control || (is_general_punctuation && !terminal_width(code));
}

}  // namespace

std::string with_escapes(std::string_view text, Escapes escapes) {
    std::string shown;
    shown.reserve(text.size());
    while (escapes != Escapes::none) {
        const std::size_t plain = std::find_if_not(text.begin(), text.end(), is_plain_ascii) - text.begin();
        if (plain == text.size()) {
            break;
        }
        shown += text.substr(0, plain);
        text.remove_prefix(plain);
        const Character character = take_character(text);
        // Some terminals obey a stray byte as they would the character of that number.
        const std::uint32_t code = character.valid ? character.code : static_cast<unsigned char>(character.bytes[0]);
        if (!commands_a_terminal(code)) {
            shown += character.bytes;
        } else {
            shown += escapes == Escapes::json ? fmt::format("\\u{:04x}", code) : fmt::format("<U+{:04X}>", code);
        }
    }
    shown += text;
    return shown;
}

// ---- Lines of a message

namespace {

constexpr std::size_t tab_stop = 8;
constexpr std::string_view ellipsis = "...";

// Returns the columns that were added.
std::size_t append_printable(std::string& shown, char32_t code) {
    if (const std::optional<std::size_t> width = terminal_width(code)) {
        append_utf8(shown, code);
        return *width;
    }
    const std::string escape = fmt::format("<U+{:04X}>", static_cast<std::uint32_t>(code));
    shown += escape;
    return escape.size();
}

// Tabs become spaces, since the margin before an excerpt would move the terminal's own tab stops.
class ShownLine {
public:
    // Returns the columns that were added.
    std::size_t append(std::string_view text) {
        const std::size_t start = width_;
        while (!text.empty()) {
            const char32_t code = take_character(text).code;
            width_ += code == '\t' ? append_tab() : append_printable(text_, code);
        }
        return width_ - start;
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::size_t append_tab() {
        const std::size_t spaces = tab_stop - width_ % tab_stop;
        text_.append(spaces, ' ');
        return spaces;
    }

    std::string text_;
    std::size_t width_ = 0;
};

std::string_view without_first(std::size_t characters, std::string_view text) {
    for (; characters > 0 && !text.empty(); --characters) {
        take_character(text);
    }
    return text;
}

// The characters to leave out, so that the caret of a long line is in its middle.
std::size_t hidden_before(std::string_view line, std::size_t offset) {
    if (count_characters(line) <= max_excerpt_characters) {
        return 0;
    }
    const std::size_t before = count_characters(line.substr(0, offset));
    return before - std::min(before, max_excerpt_characters / 2);
}

}  // namespace

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const char32_t code = take_character(text).code;
        append_printable(shown, code == '\t' ? ' ' : code);
    }
    return shown;
}

Excerpt make_excerpt(std::string_view line, std::size_t offset, std::size_t size) {
    std::string_view window = without_first(hidden_before(line, offset), line);
    const std::size_t cut_before = line.size() - window.size();
    const std::size_t cut_after = without_first(max_excerpt_characters, window).size();
    window.remove_suffix(cut_after);

    const std::string_view before = window.substr(0, offset - cut_before);
    const std::string_view marked = window.substr(before.size(), size);

    ShownLine shown;
    std::size_t indent = shown.append(cut_before > 0 ? ellipsis : "");
    indent += shown.append(before);
    const std::size_t width = std::max<std::size_t>(shown.append(marked), 1);
    shown.append(window.substr(before.size() + marked.size()));
    shown.append(cut_after > 0 ? ellipsis : "");
    return {.line = shown.text(), .underline = std::string(indent, ' ') + '^' + std::string(width - 1, '~')};
}

std::string with_single_spaces(std::string text) {
    text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }), text.end());
    text.erase(text.find_last_not_of(' ') + 1);
    text.erase(0, text.find_first_not_of(' '));
    return text;
}

std::string aligned_columns(const std::vector<std::vector<std::string>>& rows, std::size_t left_columns) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const std::vector<std::string>& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], count_characters(row[column]));
        }
    }
    std::string lines;
    for (const std::vector<std::string>& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - count_characters(row[column]), ' ');
            lines += "  " + (column < left_columns ? row[column] + padding : padding + row[column]);
        }
        lines += '\n';
    }
    return lines;
}

}  // namespace simrun::source
