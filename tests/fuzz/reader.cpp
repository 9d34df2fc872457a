// Any bytes as a model's file: GPSS World's container, RTF, or plain text in some encoding.
#include <array>
#include <string>

#include "apps/platform/encodings.hpp"
#include "fuzz/target.hpp"
#include "source/file_text.hpp"
#include "source/text.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace simrun;
    using namespace simrun::source;
    // None, one byte to a letter, a varying number, and two.
    constexpr std::array encodings{"", "CP1251", "CP932", "UTF-16LE"};
    try {
        const std::string text =
            extract_text(fuzz::as_text(data, size), encodings.at(size % encodings.size()), apps::SystemEncodings());
        fuzz::require(text.find('\r') == std::string::npos, "lines end in LF");
        fuzz::require(text.size() <= 3 * size + 3, "the text is at most thrice as long as the file");
        fuzz::require(count_characters(as_valid_utf8(text)) == count_characters(text), "a stray byte is one character");
    } catch (const FileError& error) {
        fuzz::require(*error.what() != '\0', "a refusal gives its cause");
    }
    return 0;
}
