#include "source/rtf_lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "source/text.hpp"

namespace simrun::source {

namespace {

using Kind = RtfToken::Kind;

bool is_latin_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

}  // namespace

RtfToken RtfLexer::next() {
    // Line ends in the file only wrap the RTF. Those of the text are control words.
    while (peek() == '\r' || peek() == '\n') {
        ++next_;
    }
    token_start_ = next_;
    switch (const char byte = take()) {
    case '{':
        return {.kind = Kind::open_group};
    case '}':
        return {.kind = Kind::close_group};
    case '\\':
        return escape();
    default:
        return {.kind = Kind::byte, .byte = byte};
    }
}

void RtfLexer::skip_bytes(std::size_t count) {
    next_ += std::min(count, file_.size() - next_);
}

void RtfLexer::expect_end() {
    const std::size_t rest = file_.find_first_not_of(" \t\r\n\x1A", next_);
    if (rest != std::string_view::npos && file_[rest] != '\0') {
        fail("this '}' closes the document, but more text follows");
    }
}

void RtfLexer::fail(std::string_view cause) const {
    throw FileError(fmt::format("the RTF text is damaged at byte {}: {}", token_start_, cause));
}

char RtfLexer::peek() const {
    if (next_ == file_.size() || file_[next_] == '\0') {
        throw FileError(fmt::format("the RTF text is cut short at byte {}, before its closing '}}'", next_));
    }
    return file_[next_];
}

char RtfLexer::take() {
    const char byte = peek();
    ++next_;
    return byte;
}

RtfToken RtfLexer::escape() {
    if (is_latin_letter(peek())) {
        return control_word();
    }
    switch (const char sign = take()) {
    case '\'':
        return {.kind = Kind::byte, .byte = hex_byte()};
    case '\\':
    case '{':
    case '}':
        return {.kind = Kind::byte, .byte = sign};
    default:
        return {.kind = Kind::control, .word = file_.substr(next_ - 1, 1)};
    }
}

RtfToken RtfLexer::control_word() {
    const std::size_t start = next_;
    while (is_latin_letter(peek())) {
        ++next_;
    }
    RtfToken token{.kind = Kind::control, .word = file_.substr(start, next_ - start)};
    token.number = number();
    if (peek() == ' ') {
        ++next_;
    }
    return token;
}

std::optional<int> RtfLexer::number() {
    int value = 0;
    const auto [end, error] = std::from_chars(file_.data() + next_, file_.data() + file_.size(), value);
    next_ = end - file_.data();
    return error == std::errc{} ? std::optional(value) : std::nullopt;
}

char RtfLexer::hex_byte() {
    const std::array<char, 2> digits{take(), take()};
    const char* const end = digits.data() + digits.size();
    unsigned char value = 0;
    if (std::from_chars(digits.data(), end, value, 16).ptr != end || value == 0) {
        fail("\\' needs two hexadecimal digits from 01 to ff");
    }
    return static_cast<char>(value);
}

}  // namespace simrun::source
