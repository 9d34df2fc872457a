// Decides what kind of file some bytes are, and reads it in that way.
#include "source/text.hpp"

#include <fmt/core.h>

#include <array>

#include "source/container.hpp"
#include "source/encoding.hpp"
#include "source/rtf.hpp"

namespace simrun::source {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view bytes;
    std::string_view meaning;
};

// UTF-32LE comes before UTF-16LE, whose mark it begins with.
constexpr auto byte_order_marks = std::to_array<Signature>({
    {"\xEF\xBB\xBF", "UTF-8"},
    {"\xFF\xFE\0\0"sv, "UTF-32LE"},
    {"\0\0\xFE\xFF"sv, "UTF-32BE"},
    {"\xFF\xFE", "UTF-16LE"},
    {"\xFE\xFF", "UTF-16BE"},
});

// The kinds of file in which a model's listing is often handed in.
constexpr auto documents = std::to_array<Signature>({
    {"PK\x03\x04", "a zip archive or a .docx document"},
    {"%PDF-", "a PDF document"},
    {"\xD0\xCF\x11\xE0\xA1\xB1", "a Microsoft Office document"},
});

void refuse_documents(std::string_view bytes) {
    for (const Signature& document : documents) {
        if (bytes.starts_with(document.bytes)) {
            throw FileError(fmt::format("this is {}; copy the text out of it into a plain file", document.meaning));
        }
    }
}

std::string plain_text(std::string_view bytes, const std::string& encoding) {
    std::string text = encoding.empty() ? std::string(bytes) : decode_text(bytes, encoding);
    if (text.find('\0') != std::string::npos) {
        throw FileError(
            "this is neither text nor a GPSS World file, for it holds NUL bytes; "
            "if it is UTF-16 text, save it as UTF-8");
    }
    return text;
}

std::string decoded_text(std::string_view bytes, const std::string& encoding) {
    for (const Signature& mark : byte_order_marks) {
        if (bytes.starts_with(mark.bytes)) {
            std::string text = plain_text(bytes.substr(mark.bytes.size()), std::string(mark.meaning));
            const std::optional<std::size_t> start = find_rtf(text);
            return start ? rtf_text(text, *start, encoding) : text;
        }
    }
    const std::optional<std::size_t> start = find_rtf(bytes);
    return start ? rtf_text(bytes, *start, encoding) : plain_text(bytes, encoding);
}

// CR CR LF is one line end: it is what a CRLF becomes when it is converted for Windows a second time.
std::size_t line_end_size(std::string_view text) {
    if (text.starts_with("\r\r\n")) {
        return 3;
    }
    return text.starts_with("\r\n") ? 2 : 1;
}

std::string with_lf_line_ends(std::string_view text) {
    std::string lines;
    lines.reserve(text.size());
    for (std::size_t end = text.find('\r'); end != std::string_view::npos; end = text.find('\r')) {
        lines += text.substr(0, end);
        lines += '\n';
        text.remove_prefix(end + line_end_size(text.substr(end)));
    }
    lines += text;
    return lines;
}

// DOS editors end a file with Ctrl-Z.
std::string_view without_end_marks(std::string_view text) {
    while (text.ends_with('\x1A')) {
        text.remove_suffix(1);
    }
    return text;
}

}  // namespace

void check_file_size(std::size_t size, std::string_view subject) {
    if (size > max_file_mebibytes * 1024 * 1024) {
        throw FileLimitError(fmt::format("{} is larger than the fixed limit of {} MiB; split it into several files",
                                         subject, max_file_mebibytes));
    }
}

std::string extract_text(std::string_view bytes, const std::string& encoding) {
    check_file_size(bytes.size(), "the file");
    if (!encoding.empty()) {
        check_encoding(encoding);
    }
    refuse_documents(bytes);
    return with_lf_line_ends(without_end_marks(decoded_text(bytes, encoding)));
}

}  // namespace simrun::source
