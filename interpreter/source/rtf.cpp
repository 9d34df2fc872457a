#include "source/rtf.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "source/text.hpp"

namespace simrun::source {
namespace {

// ---- GPSS World's container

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
            "this GPSS World file is damaged: its NUL bytes became spaces, as happens when a text editor saves it; "
            "use the original file");
    }
    return std::nullopt;
}

// ---- Cutting a document into braces, control words and bytes of text

namespace {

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

    // The error is at the latest token.
    [[noreturn]] void fail(std::string_view cause) const;

    [[nodiscard]] std::size_t token_offset() const { return token_start_; }

private:
    [[nodiscard]] char peek() const;
    char take();
    [[noreturn]] void fail_at_end() const;
    RtfToken escape();
    RtfToken control_word();
    std::optional<int> number();
    char hex_byte();

    std::string_view file_;
    std::size_t next_;
    std::size_t token_start_;
};

using Kind = RtfToken::Kind;

bool is_latin_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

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

inline char RtfLexer::peek() const {
    if (next_ == file_.size() || file_[next_] == '\0') {
        fail_at_end();
    }
    return file_[next_];
}

void RtfLexer::fail_at_end() const {
    throw FileError(fmt::format("the RTF text is cut short at byte {}, before its closing '}}'", next_));
}

inline char RtfLexer::take() {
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

// ---- Reading the document

using CodePage = int;
constexpr CodePage undeclared_page = 0;

// The font character sets of Windows. Those not listed, such as Default and Symbol, use the document's page.
constexpr auto charset_pages = std::to_array<std::pair<int, CodePage>>({
    {0, 1252},   {77, 10000}, {78, 932},   {79, 949},   {80, 936},  {81, 950},   {88, 10029}, {89, 10007},
    {128, 932},  {129, 949},  {130, 1361}, {134, 936},  {136, 950}, {161, 1253}, {162, 1254}, {163, 1258},
    {177, 1255}, {178, 1256}, {186, 1257}, {204, 1251}, {222, 874}, {238, 1250}, {254, 437},  {255, 850},
});

// The document's own character set. An \ansicpg may follow, and then decides.
constexpr auto document_pages =
    std::to_array<std::pair<std::string_view, CodePage>>({{"mac", 10000}, {"pc", 437}, {"pca", 850}});

// These divide the text even where it is hidden, since the table or section is still there.
constexpr auto boundaries = std::to_array<std::pair<std::string_view, char32_t>>(
    {{"cell", '\t'}, {"nestcell", '\t'}, {"row", '\n'}, {"nestrow", '\n'}, {"sect", '\n'}});

// \softline, \softpage and \softcol are not among them: they only record where a long line happened to wrap.
constexpr auto named_characters = std::to_array<std::pair<std::string_view, char32_t>>({
    {"par", '\n'},       {"line", '\n'},      {"page", '\n'},      {"column", '\n'},    {"\n", '\n'},
    {"\r", '\n'},        {"tab", '\t'},       {"emspace", ' '},    {"enspace", ' '},    {"qmspace", ' '},
    {"~", U'\u00A0'},    {"_", '-'},          {"endash", U'–'},    {"emdash", U'—'},    {"lquote", U'‘'},
    {"rquote", U'’'},    {"ldblquote", U'“'}, {"rdblquote", U'”'}, {"bullet", U'•'},    {"pmartabql", '\t'},
    {"pmartabqc", '\t'}, {"pmartabqr", '\t'}, {"pindtabql", '\t'}, {"pindtabqc", '\t'}, {"pindtabqr", '\t'},
});

// Character properties that take text out of the model: hidden, and deleted or moved away with changes tracked.
constexpr auto removing_words = std::to_array<std::string_view>({"v", "deleted", "mvf"});

// A group that holds one of these is not part of the text. Nor is one that starts with \* and an unknown word.
constexpr auto hiding_words = std::to_array<std::string_view>({"aftncn",
                                                               "aftnsep",
                                                               "aftnsepc",
                                                               "annotation",
                                                               "atnauthor",
                                                               "atnid",
                                                               "bkmkend",
                                                               "bkmkstart",
                                                               "filetbl",
                                                               "ftncn",
                                                               "ftnsep",
                                                               "ftnsepc",
                                                               "listoverridetable",
                                                               "listtable",
                                                               "nextfile",
                                                               "nonesttables",
                                                               "nonshppict",
                                                               "pn",
                                                               "pntxta",
                                                               "pntxtb",
                                                               "private",
                                                               "revtbl",
                                                               "tc",
                                                               "template",
                                                               "xe",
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
                                                               "footerf"});

template <typename Table, typename Key>
auto look_up(const Table& table, const Key& key) {
    const auto row = std::find_if(table.begin(), table.end(), [&](const auto& entry) { return entry.first == key; });
    return row == table.end() ? std::nullopt : std::optional(row->second);
}

// Gathers the text. Bytes wait until their code page changes, since a character may take several.
class TextBuilder {
public:
    TextBuilder(std::string undeclared_encoding, const Encodings& encodings)
        : encodings_(encodings), undeclared_encoding_(std::move(undeclared_encoding)) {}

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
        text_ += is_ascii(bytes_) ? bytes_ : encodings_.decode(bytes_, encoding());
        bytes_.clear();
    }

    [[nodiscard]] std::string encoding() const {
        switch (page_) {
        case undeclared_page:
            return undeclared_encoding_;
        case 10000:
            return "MACINTOSH";
        case 10007:
            return "MAC-CYRILLIC";
        case 10029:
            return "MAC-CENTRALEUROPE";
        case 65001:
            return "UTF-8";
        default:
            return fmt::format("CP{}", page_);
        }
    }

    const Encodings& encodings_;
    std::string undeclared_encoding_;
    std::string text_;
    std::string bytes_;
    CodePage page_ = undeclared_page;
    char16_t high_surrogate_ = 0;
};

enum class Destination { text, font_table, field_instruction, nowhere };

// What \plain resets.
struct Format {
    std::optional<int> font = {};
    std::array<bool, removing_words.size()> removals = {};
    bool is_struck_out = false;
    bool is_superscript = false;
    bool is_shifted_up = false;

    [[nodiscard]] bool is_removed() const { return std::ranges::count(removals, true) > 0; }
};

// What a pair of braces saves and restores.
struct Group {
    Destination destination = Destination::text;
    // Inside \upr, whose first part is a copy for readers that lack Unicode: where its \ud part goes.
    std::optional<Destination> unicode_destination = {};
    Format format = {};
    int fallback_length = 1;  // the characters that follow each \u, for readers that lack Unicode
};

class RtfReader {
public:
    RtfReader(std::string_view file, std::size_t start, const std::string& encoding, const Encodings& encodings)
        : lexer_(file, start), text_(encoding.empty() ? "CP1252" : encoding, encodings) {}

    std::string read() {
        do {
            accept(lexer_.next());
        } while (!enclosing_groups_.empty());
        lexer_.expect_end();
        set_raised(false);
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
            obey(token.word, token.number);
        } else if (group_.destination == Destination::field_instruction) {
            instruction_ += token.byte;
        } else if (group_.destination == Destination::text && admit(static_cast<unsigned char>(token.byte))) {
            text_.add_byte(token.byte, current_page());
        }
    }

    // Whether this character belongs to the text. Crossing out a line leaves its end in place.
    bool admit(char32_t code) {
        const Format& format = group_.format;
        if (format.is_removed() || (format.is_struck_out && code != '\n')) {
            return false;
        }
        // Text that is shifted up from the start of its line is only layout.
        has_base_ = code != '\n' && (has_base_ || (!format.is_shifted_up && code > ' '));
        set_raised((format.is_superscript || (format.is_shifted_up && has_base_)) && code != '\n' &&
                   (is_raised_ || code > ' '));
        return true;
    }

    // Ten with a raised 3 is 10^(3), and not 103.
    void set_raised(bool is_raised) {
        if (std::exchange(is_raised_, is_raised) != is_raised) {
            for (const char sign : std::string_view(is_raised ? "^(" : ")")) {
                text_.add_character(sign);
            }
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
        follows_star_ = false;
        fallback_left_ = 0;
    }

    void close_group() {
        group_ = enclosing_groups_.back();
        enclosing_groups_.pop_back();
        follows_star_ = false;
        fallback_left_ = 0;
        if (group_.destination == Destination::text && !instruction_.empty()) {
            add_symbol_field(std::exchange(instruction_, {}));
        }
    }

    // Word writes an inserted sign, such as ±, as the field SYMBOL 177 with no result.
    void add_symbol_field(std::string_view instruction) {
        constexpr std::string_view keyword = "SYMBOL ";
        const std::size_t start = instruction.find_first_not_of(' ');
        if (start == std::string_view::npos || !instruction.substr(start).starts_with(keyword)) {
            return;
        }
        instruction.remove_prefix(start + keyword.size());
        unsigned char code = 0;
        std::from_chars(instruction.data(), instruction.data() + instruction.size(), code);
        // Of the Symbol font's letters, none is the Latin one with the same number.
        const bool is_as_in_latin = (code >= ' ' && code < '@') || code == U'±';
        add_character(is_as_in_latin ? code : replacement_character);
    }

    void add_character(char32_t code) {
        if (admit(code)) {
            text_.add_character(code);
        }
    }

    void obey(std::string_view word, std::optional<int> number) {
        const bool is_ignorable = std::exchange(follows_star_, word == "*");
        if (word == "ud" && group_.unicode_destination) {
            group_.destination = *std::exchange(group_.unicode_destination, std::nullopt);
        }
        if (group_.destination == Destination::nowhere || word == "*" || word == "ud" || word == "nesttableprops") {
            return;
        }
        if (word == "fldinst") {
            hide_group(Destination::field_instruction);
        } else if (is_ignorable || std::ranges::count(hiding_words, word) > 0) {
            hide_group(Destination::nowhere);
        } else if (word == "upr") {
            group_.unicode_destination = group_.destination;
            hide_group(Destination::nowhere);
        } else if (word == "fonttbl") {
            hide_group(Destination::font_table);
        } else if (word == "f") {
            group_.format.font = number.value_or(0);
        } else if (group_.destination == Destination::font_table) {
            describe_font(word, number.value_or(0));
        } else if (group_.destination == Destination::text) {
            set_format(word, number != 0);
            obey_in_text(word, number.value_or(0));
        }
    }

    void set_format(std::string_view word, bool is_on) {
        Format& format = group_.format;
        if (const auto removal = std::ranges::find(removing_words, word); removal != removing_words.end()) {
            format.removals.at(removal - removing_words.begin()) = is_on;
        } else if (word == "strike" || word == "striked") {
            format.is_struck_out = is_on;
        } else if (word == "super" || word == "sub" || word == "nosupersub") {
            format.is_superscript = word == "super" && is_on;
        } else if (word == "up" || word == "dn") {
            format.is_shifted_up = word == "up" && is_on;
        } else if (word == "plain") {
            format = {};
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
            add_character(*character);
        } else if (const std::optional<char32_t> boundary = look_up(boundaries, word)) {
            set_raised(false);
            text_.add_character(*boundary);
        } else if (const std::optional<CodePage> page = look_up(document_pages, word)) {
            document_page_ = *page;
        } else if (word == "u") {
            add_unicode(number);
        } else if (word == "uc") {
            group_.fallback_length = number;
        } else if (word == "deff") {
            default_font_ = number;
        } else if (word == "ansicpg" && number != undeclared_page) {
            document_page_ = number;
        }
    }

    // The format asks for a signed 16-bit number, but some writers leave it unsigned.
    void add_unicode(int number) {
        if (number == 0 || number < -0x8000 || number > 0xFFFF) {
            lexer_.fail("\\u needs the 16-bit number of a character");
        }
        if (const auto unit = static_cast<char16_t>(number); admit(unit)) {
            text_.add_utf16_unit(unit);
        }
        fallback_left_ = group_.fallback_length;
    }

    [[nodiscard]] int current_font() const { return group_.format.font.value_or(default_font_); }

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
    bool follows_star_ = false;
    bool is_raised_ = false;
    bool has_base_ = false;    // this line has had text that is not shifted up
    std::string instruction_;  // of the field being read
};

}  // namespace

std::string rtf_text(std::string_view file, std::size_t start, const std::string& encoding,
                     const Encodings& encodings) {
    return RtfReader(file, start, encoding, encodings).read();
}

}  // namespace simrun::source
