#include "source/file_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "source/rtf.hpp"
#include "source/text.hpp"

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

// The kinds of file in which students often submit a model.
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

std::string plain_text(std::string_view bytes, const std::string& encoding, const Encodings& encodings) {
    std::string text = encoding.empty() ? std::string(bytes) : encodings.decode(bytes, encoding);
    if (text.find('\0') != std::string::npos) {
        throw FileError(
            "this is neither text nor a GPSS World file, because it holds NUL bytes; "
            "if it is UTF-16 text, save it as UTF-8");
    }
    return text;
}

std::string decoded_text(std::string_view bytes, const std::string& encoding, const Encodings& encodings) {
    for (const Signature& mark : byte_order_marks) {
        if (bytes.starts_with(mark.bytes)) {
            std::string text = plain_text(bytes.substr(mark.bytes.size()), std::string(mark.meaning), encodings);
            const std::optional<std::size_t> start = find_rtf(text);
            return start ? rtf_text(text, *start, encoding, encodings) : text;
        }
    }
    const std::optional<std::size_t> start = find_rtf(bytes);
    return start ? rtf_text(bytes, *start, encoding, encodings) : plain_text(bytes, encoding, encodings);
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

std::string extract_text(std::string_view bytes, const std::string& encoding, const Encodings& encodings) {
    check_file_size(bytes.size(), "the file");
    if (!encoding.empty()) {
        static_cast<void>(encodings.decode({}, encoding));  // refuses an unknown one, even if the file declares its own
    }
    refuse_documents(bytes);
    return with_lf_line_ends(without_end_marks(decoded_text(bytes, encoding, encodings)));
}

// ---- Data files

namespace {

// The number of the first line that holds a byte that is not UTF-8.
std::optional<std::size_t> line_with_stray_byte(std::string_view text) {
    for (std::size_t line = 1; !text.empty();) {
        const Character character = take_character(text);
        if (!character.valid) {
            return line;
        }
        line += character.code == '\n' ? 1 : 0;
    }
    return std::nullopt;
}

std::optional<DataEncoding> marked_encoding(std::string_view bytes, const Encodings& encodings) {
    if (is_ascii(bytes.substr(0, 4))) {
        return std::nullopt;
    }
    // UTF-32LE comes before UTF-16LE, whose mark it begins with.
    for (const char* name : {"UTF-8", "UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE"}) {
        if (const std::string mark = encodings.encode("\uFEFF", name); bytes.starts_with(mark)) {
            return DataEncoding{name, mark};
        }
    }
    return std::nullopt;
}

// Digits, spaces and line ends each hold a NUL, whose place shows the order of the bytes. A binary file would decode
// to control characters.
std::optional<DataEncoding> unmarked_wide_encoding(std::string_view bytes, const Encodings& encodings) {
    std::array<std::size_t, 2> nuls{};
    for (std::size_t place = bytes.find('\0'); place != std::string_view::npos; place = bytes.find('\0', place + 1)) {
        ++nuls.at(place % 2);
    }
    if (nuls[0] == nuls[1]) {
        return std::nullopt;
    }
    const auto is_control = [](unsigned char byte) {
        return byte < ' ' && byte != '\t' && byte != '\r' && byte != '\n';
    };
    for (const std::string width : {"UTF-16", "UTF-32"}) {
        const std::string name = width + (nuls[1] > nuls[0] ? "LE" : "BE");
        const std::string text = encodings.decode(bytes, name);
        if (!line_with_stray_byte(text) && std::ranges::none_of(text, is_control) &&
            text.find_first_of("\r\n0123456789") != std::string::npos) {
            return DataEncoding{name};
        }
    }
    return std::nullopt;
}

// Text in an encoding of single bytes is hardly ever valid UTF-8 by chance, and lines of UTF-16 always hold a NUL.
bool is_surely_utf8(std::string_view bytes, const std::string& encoding, const Encodings& encodings) {
    const bool is_wide = encodings.encode("\n", encoding).size() > 1;
    const bool tells = is_wide ? bytes.find('\n') != std::string_view::npos : !is_ascii(bytes);
    return tells && bytes.find('\0') == std::string_view::npos && !line_with_stray_byte(bytes);
}

bool is_same_encoding(const std::string& one, const std::string& other, const Encodings& encodings) {
    const auto decoded = [&](const std::string& encoding) {
        return encodings.decode("\xC3\xA9", encoding.empty() ? "UTF-8" : encoding);
    };
    return decoded(one) == decoded(other);
}

std::optional<Diagnostic> message_on(const DataText& data, const std::string& name, const std::string& encoding,
                                     std::string_view model_text, const Encodings& encodings) {
    if (is_ascii(data.text)) {
        return std::nullopt;
    }
    const std::string expected = encoding.empty() ? "UTF-8" : encoding;
    // Such a model keeps its strings as bytes, and those of a file in the same encoding match them.
    const bool model_is_undecoded = encoding.empty() && line_with_stray_byte(model_text);
    if (const std::optional<std::size_t> line = line_with_stray_byte(data.text)) {
        if (model_is_undecoded) {
            return std::nullopt;
        }
        return make_warning(
            Code::data_file_misread, {},
            fmt::format("line {} of {} is not in the encoding {}, so its text is misread", *line, name, expected),
            "save the file as UTF-8; for a model saved by GPSS World, you can instead name the file's encoding");
    }
    if (model_is_undecoded) {
        return make_warning(Code::data_file_misread, {},
                            fmt::format("{} is in another encoding than the model, so equal words may differ", name),
                            "name the model's encoding");
    }
    if (is_same_encoding(data.encoding.name, encoding, encodings)) {
        return std::nullopt;
    }
    return make_note(
        Code::data_file_encoding, {},
        fmt::format("{0} is in the encoding {1}, not {2}, so it is read as {1}", name, data.encoding.name, expected));
}

}  // namespace

DataText read_data_text(std::string_view bytes, const std::string& name, const std::string& encoding,
                        std::string_view model_text, const Encodings& encodings) {
    DataText data{{}, {encoding}};
    if (const std::optional<DataEncoding> marked = marked_encoding(bytes, encodings)) {
        data.encoding = *marked;
    } else if (const std::optional<DataEncoding> wide = unmarked_wide_encoding(bytes, encodings)) {
        data.encoding = *wide;
    } else if (!encoding.empty() && is_surely_utf8(bytes, encoding, encodings)) {
        data.encoding = {"UTF-8"};
    }
    try {
        data.text = extract_text(bytes, data.encoding.name, encodings);
    } catch (const FileLimitError&) {
        throw;
    } catch (const FileError& error) {
        throw FileError(fmt::format("cannot read {}: {}", name, error.what()));
    }
    data.message = message_on(data, name, encoding, model_text, encodings);
    return data;
}

}  // namespace simrun::source
