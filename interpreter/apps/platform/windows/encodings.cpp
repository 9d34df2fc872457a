// Windows converts its code pages by number, and leaves UTF-16 and UTF-32 to the program.
#include "apps/platform/encodings.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/nowide/utf/utf.hpp>
#include <charconv>
#include <map>
#include <optional>

#include "apps/platform/windows/win32.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

using Utf16 = boost::nowide::utf::utf_traits<char16_t>;

struct Encoding {
    UINT code_page = 0;
    std::size_t unit_size = 1;
    bool is_big_endian = false;
    bool has_mark = false;  // that tells the order of the bytes
};

std::optional<UINT> number_after(std::string_view prefix, std::string_view name) {
    UINT number = 0;
    const char* const end = name.data() + name.size();
    const bool fits = name.starts_with(prefix) && std::from_chars(name.data() + prefix.size(), end, number).ptr == end;
    return fits && number > 0 ? std::optional(number) : std::nullopt;
}

Encoding encoding_named(const std::string& given) {
    static const std::map<std::string, Encoding> named{
        {"UTF8", {CP_UTF8}},
        {"UTF16", {0, 2, false, true}},
        {"UTF16LE", {0, 2}},
        {"UTF16BE", {0, 2, true}},
        {"UTF32", {0, 4, false, true}},
        {"UTF32LE", {0, 4}},
        {"UTF32BE", {0, 4, true}},
        {"ASCII", {20127}},
        {"LATIN1", {28591}},
        {"LATIN2", {28592}},
        {"KOI8R", {20866}},
        {"KOI8U", {21866}},
        {"MACINTOSH", {10000}},
        {"MACCYRILLIC", {10007}},
        {"MACCENTRALEUROPE", {10029}},
        {"GBK", {936}},
        {"GB2312", {936}},
        {"BIG5", {950}},
        {"SHIFTJIS", {932}},
        {"SJIS", {932}},
        {"EUCKR", {949}},
    };
    std::string name = to_upper(given);
    std::erase_if(name, [](char byte) { return byte == '-' || byte == '_'; });
    if (const auto found = named.find(name); found != named.end()) {
        return found->second;
    }
    for (const auto& [prefix, base] : {std::pair{"CP", 0U}, {"WINDOWS", 0U}, {"IBM", 0U}, {"ISO8859", 28590U}}) {
        // A page with longer characters, or with shifts, cannot be taken a character at a time.
        const std::optional<UINT> number = number_after(prefix, name);
        if (CPINFO page{}; number && base + *number > CP_THREAD_ACP && GetCPInfo(base + *number, &page) != 0 &&
                           (page.MaxCharSize <= 2 || base + *number == CP_UTF8)) {
            return {base + *number};
        }
    }
    throw FileError(fmt::format("unknown encoding '{}': --encoding takes a name such as CP1251 or KOI8-R", given));
}

// ---- Code pages

void decode_page(std::string_view bytes, UINT page, std::string& text) {
    while (!bytes.empty()) {
        const auto first = static_cast<BYTE>(bytes.front());
        const int size = first >= first_beyond_ascii && bytes.size() > 1 && IsDBCSLeadByteEx(page, first) != 0 ? 2 : 1;
        wchar_t code = 0;
        if (first >= first_beyond_ascii &&
            MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, &bytes.front(), size, &code, 1) == 1) {
            append_utf8(text, code);
            bytes.remove_prefix(size);
        } else {
            text += bytes.front();
            bytes.remove_prefix(1);
        }
    }
}

// Returns false if the page lacks it. Windows would rather give a character that looks like it.
bool encode_in_page(const Character& character, UINT page, std::string& bytes) {
    if (page == CP_UTF8 || character.code < first_beyond_ascii) {
        bytes += character.bytes;
        return true;
    }
    const std::wstring wide = widen(character.bytes.data(), character.bytes.size());
    std::array<char, 4> encoded{};
    BOOL is_lacking = FALSE;
    const int size = WideCharToMultiByte(page, WC_NO_BEST_FIT_CHARS, wide.data(), static_cast<int>(wide.size()),
                                         encoded.data(), encoded.size(), nullptr, &is_lacking);
    bytes.append(encoded.data(), size);
    return size > 0 && is_lacking == FALSE;
}

// ---- UTF-16 and UTF-32

std::size_t shift_of(std::size_t byte, const Encoding& encoding) {
    return 8 * (encoding.is_big_endian ? encoding.unit_size - 1 - byte : byte);
}

// Removes the first unit. A part of one is no character.
char32_t take_unit(std::string_view& bytes, const Encoding& encoding) {
    const std::string_view taken = bytes.substr(0, encoding.unit_size);
    bytes.remove_prefix(taken.size());
    char32_t unit = 0;
    for (std::size_t byte = 0; byte < taken.size(); ++byte) {
        unit |= char32_t{static_cast<unsigned char>(taken[byte])} << shift_of(byte, encoding);
    }
    return taken.size() == encoding.unit_size ? unit : boost::nowide::utf::incomplete;
}

void decode_wide(std::string_view bytes, Encoding encoding, std::string& text) {
    constexpr char32_t mark = 0xFEFF;
    for (const bool is_big_endian : {false, true}) {
        const Encoding marked{0, encoding.unit_size, is_big_endian};
        if (std::string_view rest = bytes; encoding.has_mark && take_unit(rest, marked) == mark) {
            bytes = rest;
            encoding = marked;
        }
    }
    while (!bytes.empty()) {
        char32_t code = take_unit(bytes, encoding);
        if (std::string_view rest = bytes; encoding.unit_size == 2 && code >> 10U == 0xD800U >> 10U) {
            if (const char32_t second = take_unit(rest, encoding); second >> 10U == 0xDC00U >> 10U) {
                code = Utf16::combine_surrogate(code, second);
                bytes = rest;
            }
        }
        if (boost::nowide::utf::is_valid_codepoint(code)) {
            append_utf8(text, code);
        } else {
            text += '\xFF';  // its own bytes could be mistaken for ASCII
        }
    }
}

void encode_wide(char32_t code, const Encoding& encoding, std::string& bytes) {
    std::u32string units(1, code);
    if (encoding.unit_size == 2) {
        units.clear();
        Utf16::encode(code, std::back_inserter(units));
    }
    for (const char32_t unit : units) {
        for (std::size_t byte = 0; byte < encoding.unit_size; ++byte) {
            bytes += static_cast<char>(unit >> shift_of(byte, encoding));
        }
    }
}

}  // namespace

std::string SystemEncodings::decode(std::string_view bytes, const std::string& encoding) const {
    const Encoding from = encoding_named(encoding);
    std::string text;
    if (from.code_page == CP_UTF8) {
        text = bytes;
    } else if (from.unit_size == 1) {
        decode_page(bytes, from.code_page, text);
    } else {
        decode_wide(bytes, from, text);
    }
    return text;
}

std::string SystemEncodings::encode(std::string_view utf8, const std::string& encoding) const {
    const Encoding to = encoding.empty() ? Encoding{CP_UTF8} : encoding_named(encoding);
    std::string bytes;
    if (to.has_mark && !utf8.empty()) {
        encode_wide(U'\uFEFF', to, bytes);
    }
    while (!utf8.empty()) {
        const Character character = take_character(utf8);
        if (!character.valid) {
            bytes += character.bytes;
        } else if (to.unit_size > 1) {
            encode_wide(character.code, to, bytes);
        } else if (!encode_in_page(character, to.code_page, bytes)) {
            refuse_character(character, encoding);
        }
    }
    return bytes;
}

}  // namespace simrun::apps
