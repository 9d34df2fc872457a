#include "source/rtf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "source/encoding.hpp"
#include "source/rtf_lexer.hpp"
#include "source/text.hpp"
#include "source/utf8.hpp"

namespace simrun {
namespace {

using CodePage = int;
constexpr CodePage undeclared_page = 0;

// The font character sets of Windows. Those not listed, such as Default and Symbol, use the document's page.
constexpr auto charset_pages = std::to_array<std::pair<int, CodePage>>({
    {0, 1252},
    {77, 10000},
    {128, 932},
    {129, 949},
    {130, 1361},
    {134, 936},
    {136, 950},
    {161, 1253},
    {162, 1254},
    {163, 1258},
    {177, 1255},
    {178, 1256},
    {186, 1257},
    {204, 1251},
    {222, 874},
    {238, 1250},
    {254, 437},
    {255, 850},
});

constexpr auto named_characters = std::to_array<std::pair<std::string_view, char32_t>>({
    {"par", '\n'},    {"line", '\n'},   {"row", '\n'},       {"sect", '\n'},      {"\n", '\n'},
    {"\r", '\n'},     {"tab", '\t'},    {"cell", '\t'},      {"emspace", ' '},    {"enspace", ' '},
    {"qmspace", ' '}, {"~", U'\u00A0'}, {"_", '-'},          {"endash", U'–'},    {"emdash", U'—'},
    {"lquote", U'‘'}, {"rquote", U'’'}, {"ldblquote", U'“'}, {"rdblquote", U'”'}, {"bullet", U'•'},
});

// A group that holds one of these is not part of the text.
constexpr auto hiding_words = std::to_array<std::string_view>({
    "*",
    "colortbl",
    "stylesheet",
    "info",
    "pict",
    "object",
    "listtext",
    "pntext",
    "footnote",
    "header",
    "headerl",
    "headerr",
    "headerf",
    "footer",
    "footerl",
    "footerr",
    "footerf",
});

template <typename Table, typename Key>
auto look_up(const Table& table, const Key& key) {
    const auto row = std::find_if(table.begin(), table.end(), [&](const auto& entry) { return entry.first == key; });
    return row == table.end() ? std::nullopt : std::optional(row->second);
}

// Gathers the text. Bytes wait until their code page changes, since a character may take several.
class TextBuilder {
public:
    explicit TextBuilder(std::string undeclared_encoding) : undeclared_encoding_(std::move(undeclared_encoding)) {}

    void add_byte(char byte, CodePage page) {
        if (page != page_ || high_surrogate_ != 0) {
            flush();
            page_ = page;
        }
        bytes_ += byte;
    }

    void add_character(char32_t code) {
        flush();
        append_utf8(text_, code);
    }

    void add_utf16_unit(char16_t unit) {
        if (unit < 0xD800 || unit > 0xDFFF) {
            add_character(unit);
        } else if (unit < 0xDC00) {
            flush();
            high_surrogate_ = unit;
        } else if (const char16_t high = std::exchange(high_surrogate_, 0); high != 0) {
            add_character(0x10000 + (high - 0xD800) * 0x400 + (unit - 0xDC00));
        } else {
            add_character(replacement_character);
        }
    }

    std::string finish() {
        flush();
        return std::move(text_);
    }

private:
    void flush() {
        if (std::exchange(high_surrogate_, 0) != 0) {
            append_utf8(text_, replacement_character);
        }
        text_ += is_ascii(bytes_) ? bytes_ : decode_text(bytes_, encoding());
        bytes_.clear();
    }

    [[nodiscard]] std::string encoding() const {
        switch (page_) {
        case undeclared_page:
            return undeclared_encoding_;
        case 10000:
            return "MACINTOSH";
        case 65001:
            return "UTF-8";
        default:
            return fmt::format("CP{}", page_);
        }
    }

    std::string undeclared_encoding_;
    std::string text_;
    std::string bytes_;
    CodePage page_ = undeclared_page;
    char16_t high_surrogate_ = 0;
};

enum class Destination { text, font_table, nowhere };

// What a pair of braces saves and restores.
struct Group {
    Destination destination = Destination::text;
    std::optional<int> font = {};
    int fallback_length = 1;  // the characters that follow each \u, for readers that lack Unicode
};

class RtfReader {
public:
    RtfReader(std::string_view file, std::size_t start, const std::string& encoding)
        : lexer_(file, start), text_(encoding.empty() ? "CP1252" : encoding) {}

    std::string read() {
        do {
            accept(lexer_.next());
        } while (!enclosing_groups_.empty());
        lexer_.expect_end();
        return text_.finish();
    }

private:
    void accept(const RtfToken& token) {
        if (token.kind == RtfToken::Kind::open_group) {
            open_group();
        } else if (token.kind == RtfToken::Kind::close_group) {
            close_group();
        } else if (token.word == "bin") {
            lexer_.skip_bytes(std::max(token.number.value_or(0), 0));
        } else if (fallback_left_ > 0) {
            --fallback_left_;
        } else if (token.kind == RtfToken::Kind::control) {
            obey(token.word, token.number.value_or(0));
        } else if (group_.destination == Destination::text) {
            text_.add_byte(token.byte, current_page());
        }
    }

    void open_group() {
        if (enclosing_groups_.size() == max_rtf_nesting) {
            throw FileLimitError(
                fmt::format("the RTF text nests groups deeper than the fixed limit of {} at byte {}; "
                            "save the model as plain text",
                            max_rtf_nesting, lexer_.token_offset()));
        }
        enclosing_groups_.push_back(group_);
        fallback_left_ = 0;
    }

    void close_group() {
        group_ = enclosing_groups_.back();
        enclosing_groups_.pop_back();
        fallback_left_ = 0;
    }

    void obey(std::string_view word, int number) {
        if (group_.destination == Destination::nowhere) {
            return;
        }
        if (std::find(hiding_words.begin(), hiding_words.end(), word) != hiding_words.end()) {
            hide_group(Destination::nowhere);
        } else if (word == "fonttbl") {
            hide_group(Destination::font_table);
        } else if (word == "f") {
            group_.font = number;
        } else if (group_.destination == Destination::font_table) {
            describe_font(word, number);
        } else {
            obey_in_text(word, number);
        }
    }

    void hide_group(Destination destination) {
        if (enclosing_groups_.size() == 1) {
            lexer_.fail("a '{' is missing before this control word");
        }
        group_.destination = destination;
    }

    void describe_font(std::string_view word, int number) {
        if (word == "cpg") {
            font_pages_[current_font()] = number;
        } else if (word == "fcharset") {
            if (const std::optional<CodePage> page = look_up(charset_pages, number)) {
                font_pages_[current_font()] = *page;
            }
        }
    }

    void obey_in_text(std::string_view word, int number) {
        if (const std::optional<char32_t> character = look_up(named_characters, word)) {
            text_.add_character(*character);
        } else if (word == "u") {
            add_unicode(number);
        } else if (word == "uc") {
            group_.fallback_length = number;
        } else if (word == "plain") {
            group_.font.reset();
        } else if (word == "deff") {
            default_font_ = number;
        } else if (word == "ansicpg") {
            document_page_ = number;
        }
    }

    // The format asks for a signed 16-bit number, but some writers leave it unsigned.
    void add_unicode(int number) {
        if (number == 0 || number < -0x8000 || number > 0xFFFF) {
            lexer_.fail("\\u needs the 16-bit number of a character");
        }
        text_.add_utf16_unit(static_cast<char16_t>(number));
        fallback_left_ = group_.fallback_length;
    }

    [[nodiscard]] int current_font() const { return group_.font.value_or(default_font_); }

    [[nodiscard]] CodePage current_page() const {
        const auto font = font_pages_.find(current_font());
        return font == font_pages_.end() ? document_page_ : font->second;
    }

    RtfLexer lexer_;
    TextBuilder text_;
    Group group_;
    std::vector<Group> enclosing_groups_;
    std::map<int, CodePage> font_pages_;
    CodePage document_page_ = undeclared_page;
    int default_font_ = 0;
    int fallback_left_ = 0;
};

}  // namespace

std::string rtf_text(std::string_view file, std::size_t start, const std::string& encoding) {
    return RtfReader(file, start, encoding).read();
}

}  // namespace simrun
