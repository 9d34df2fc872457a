#include "source/container.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "source/text.hpp"

namespace simrun::source {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t nowhere = std::string_view::npos;

// A container begins with a small 32-bit number, so it has a NUL here where text has none.
constexpr std::size_t head_size = 8;

// That number is 2002 or 2003 in a model and 8003 in a report.
constexpr std::array signatures{"\xD2\x07\0\0"sv, "\xD3\x07\0\0"sv, "\x43\x1F\0\0"sv};

bool has_signature(std::string_view head) {
    return std::any_of(signatures.begin(), signatures.end(),
                       [&](std::string_view signature) { return head.starts_with(signature); });
}

// The editor that did this may have recoded the first byte too, so that one is not tested.
bool has_blanked_signature(std::string_view head) {
    return head.find("\x07  ") != nowhere || head.find("\x1F  ") != nowhere;
}

}  // namespace

std::optional<std::size_t> find_rtf(std::string_view bytes) {
    // The settings vary in length and other programs damage them, so the mark is searched for.
    const std::size_t mark = std::min(bytes.find("{\\rtf"), bytes.find("{\\urtf"));
    const std::string_view head = bytes.substr(0, head_size);
    if (mark == nowhere) {
        if (has_signature(head)) {
            throw FileError(fmt::format("this GPSS World file ends at byte {}, before any text", bytes.size()));
        }
        return std::nullopt;
    }
    if (head.find('\0') != nowhere || mark == bytes.find_first_not_of(" \t\r\n")) {
        return mark;
    }
    if (has_blanked_signature(head)) {
        throw FileError(
            "this GPSS World file is damaged: its NUL bytes became blanks, as happens when a text editor saves it; "
            "use the original file");
    }
    return std::nullopt;
}

}  // namespace simrun::source
