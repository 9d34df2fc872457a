#include "source/data_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "source/encoding.hpp"
#include "source/text.hpp"
#include "source/utf8.hpp"

namespace simrun::source {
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

std::optional<DataEncoding> marked_encoding(std::string_view bytes) {
    if (is_ascii(bytes.substr(0, 4))) {
        return std::nullopt;
    }
    // UTF-32LE comes before UTF-16LE, whose mark it begins with.
    for (const char* name : {"UTF-8", "UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE"}) {
        if (const std::string mark = encode_text("\uFEFF", name); bytes.starts_with(mark)) {
            return DataEncoding{name, mark};
        }
    }
    return std::nullopt;
}

// Digits, blanks and line ends each hold a NUL, whose place shows the order of the bytes. A binary file would decode
// to control characters.
std::optional<DataEncoding> unmarked_wide_encoding(std::string_view bytes) {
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
        const std::string text = decode_text(bytes, name);
        if (!line_with_stray_byte(text) && std::ranges::none_of(text, is_control) &&
            text.find_first_of("\r\n0123456789") != std::string::npos) {
            return DataEncoding{name};
        }
    }
    return std::nullopt;
}

// Text in an encoding of single bytes is hardly ever valid UTF-8 by chance, and lines of UTF-16 always hold a NUL.
bool is_plainly_utf8(std::string_view bytes, const std::string& encoding) {
    const bool is_wide = encode_text("\n", encoding).size() > 1;
    const bool tells = is_wide ? bytes.find('\n') != std::string_view::npos : !is_ascii(bytes);
    return tells && bytes.find('\0') == std::string_view::npos && !line_with_stray_byte(bytes);
}

bool is_same_encoding(const std::string& one, const std::string& other) {
    const auto decoded = [](const std::string& encoding) {
        return decode_text("\xC3\xA9", encoding.empty() ? "UTF-8" : encoding);
    };
    return decoded(one) == decoded(other);
}

std::optional<Diagnostic> message_on(const DataText& data, const std::string& name, const std::string& encoding,
                                     std::string_view model_text) {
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
        return Diagnostic{
            Severity::warning,
            {},
            fmt::format("line {} of {} is not in the encoding {}, so its text is misread", *line, name, expected),
            "save the file as UTF-8; for a model saved by GPSS World, you can instead name the file's "
            "encoding, as in --encoding CP1251"};
    }
    if (model_is_undecoded) {
        return Diagnostic{Severity::warning,
                          {},
                          fmt::format("{} is in another encoding than the model, so equal words may differ", name),
                          "name the model's encoding, as in --encoding CP1251"};
    }
    if (is_same_encoding(data.encoding.name, encoding)) {
        return std::nullopt;
    }
    return Diagnostic{
        Severity::note,
        {},
        fmt::format("{0} is in the encoding {1}, not {2}, so it is read as {1}", name, data.encoding.name, expected)};
}

}  // namespace

DataText read_data_text(std::string_view bytes, const std::string& name, const std::string& encoding,
                        std::string_view model_text) {
    DataText data{{}, {encoding}};
    if (const std::optional<DataEncoding> marked = marked_encoding(bytes)) {
        data.encoding = *marked;
    } else if (const std::optional<DataEncoding> wide = unmarked_wide_encoding(bytes)) {
        data.encoding = *wide;
    } else if (!encoding.empty() && is_plainly_utf8(bytes, encoding)) {
        data.encoding = {"UTF-8"};
    }
    try {
        data.text = extract_text(bytes, data.encoding.name);
    } catch (const FileLimitError&) {
        throw;
    } catch (const FileError& error) {
        throw FileError(fmt::format("cannot read {}: {}", name, error.what()));
    }
    data.message = message_on(data, name, encoding, model_text);
    return data;
}

}  // namespace simrun::source
