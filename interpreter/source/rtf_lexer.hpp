// Cuts an RTF document into braces, control words and bytes of text.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::source {

struct RtfToken {
    enum class Kind { open_group, close_group, control, byte };

    Kind kind = Kind::byte;
    char byte = 0;
    std::string_view word = {};  // the letters of a control word, or the one sign of a control symbol
    std::optional<int> number = {};
};

// Every fault is a FileError that gives its offset in the file.
class RtfLexer {
public:
    RtfLexer(std::string_view file, std::size_t start) : file_(file), next_(start), token_start_(start) {}

    RtfToken next();

    // Steps over binary data, in which braces and backslashes mean nothing.
    void skip_bytes(std::size_t count);

    // Text after the last brace means that a stray one closed the document early.
    void expect_end();

    // Blames the latest token.
    [[noreturn]] void fail(std::string_view cause) const;

    [[nodiscard]] std::size_t token_offset() const { return token_start_; }

private:
    [[nodiscard]] char peek() const;
    char take();
    RtfToken escape();
    RtfToken control_word();
    std::optional<int> number();
    char hex_byte();

    std::string_view file_;
    std::size_t next_;
    std::size_t token_start_;
};

}  // namespace simrun::source
