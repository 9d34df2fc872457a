#include "apps/platform/encodings.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "source/text.hpp"

namespace simrun::apps {
namespace {

class Converter {
public:
    enum class Direction { to_utf8, from_utf8 };

    Converter(const std::string& encoding, Direction direction)
        : handle_(direction == Direction::to_utf8 ? iconv_open("UTF-8", encoding.c_str())
                                                  : iconv_open(encoding.c_str(), "UTF-8")) {
        if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
            throw FileError(fmt::format(
                "unknown encoding '{}': --encoding takes a name that 'iconv -l' lists, such as CP1251", encoding));
        }
    }

    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter() { iconv_close(handle_); }

    // Moves `input` to `output`, up to its end or to the first bytes that do not convert.
    void convert(std::string_view& input, std::string& output) {
        char* next = const_cast<char*>(input.data());
        std::size_t left = input.size();
        while (left > 0 && fill_chunk(&next, &left, output)) {
        }
        input.remove_prefix(input.size() - left);
    }

    // Some encodings hold a letter back, in case an accent follows.
    void finish(std::string& output) { fill_chunk(nullptr, nullptr, output); }

private:
    // Returns whether it stopped only because the chunk was full.
    bool fill_chunk(char** input, std::size_t* left, std::string& output) {
        std::array<char, 4096> chunk;
        char* end = chunk.data();
        std::size_t free_bytes = chunk.size();
        const bool full =
            iconv(handle_, input, left, &end, &free_bytes) == static_cast<std::size_t>(-1) && errno == E2BIG;
        output.append(chunk.data(), end);
        return full;
    }

    iconv_t handle_;
};

// The bytes of a wider unit could be mistaken for ASCII, so a byte that is never valid UTF-8 replaces them.
char stray_byte(std::string_view unit, std::size_t unit_size) {
    return unit_size == 1 ? unit.front() : '\xFF';
}

// The iconv of musl does not stop at a character that the encoding lacks. It writes a star.
void refuse_starred_characters(std::string_view utf8, const std::string& encoding) {
    Converter converter(encoding, Converter::Direction::from_utf8);
    while (!utf8.empty()) {
        const Character character = take_character(utf8);
        std::string_view input = character.bytes;
        std::string output;
        converter.convert(input, output);
        if (output == "*" && character.code != '*') {
            refuse_character(character, encoding);
        }
    }
}

}  // namespace

std::string SystemEncodings::decode(std::string_view bytes, const std::string& encoding) const {
    Converter converter(encoding, Converter::Direction::to_utf8);
    std::string text;
    converter.convert(bytes, text);
    // 2 for UTF-16, 4 for UTF-32 and otherwise 1. The difference leaves out a byte order mark.
    const std::size_t unit_size = bytes.empty() ? 1 : encode("AA", encoding).size() - encode("A", encoding).size();
    while (!bytes.empty()) {
        text += stray_byte(bytes, unit_size);
        bytes.remove_prefix(std::min(unit_size, bytes.size()));
        converter.convert(bytes, text);
    }
    converter.finish(text);
    return text;
}

std::string SystemEncodings::encode(std::string_view utf8, const std::string& encoding) const {
    if (encoding.empty()) {
        return std::string(utf8);
    }
    Converter converter(encoding, Converter::Direction::from_utf8);
    std::string bytes;
    std::string_view rest = utf8;
    for (converter.convert(rest, bytes); !rest.empty(); converter.convert(rest, bytes)) {
        const Character character = take_character(rest);
        if (character.valid) {
            refuse_character(character, encoding);
        }
        bytes += character.bytes;
    }
    converter.finish(bytes);
    if (std::ranges::count(bytes, '*') > std::ranges::count(utf8, '*')) {
        refuse_starred_characters(utf8, encoding);
    }
    return bytes;
}

}  // namespace simrun::apps
