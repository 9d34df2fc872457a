// From bytes to text: plain files, encodings, RTF and GPSS World's container.
#include "source/text.hpp"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "apps/platform/encodings.hpp"
#include "source/file_text.hpp"
#include "source/number.hpp"
#include "source/rtf.hpp"

namespace simrun::source {
namespace {

using namespace std::string_literals;

struct Case {
    std::string bytes;
    std::string expected;
    std::string encoding = {};
};

std::string outcome(const std::string& bytes, const std::string& encoding = {}) {
    try {
        return extract_text(bytes, encoding, apps::SystemEncodings());
    } catch (const FileLimitError& error) {
        return "limit: "s + error.what();
    } catch (const FileError& error) {
        return "error: "s + error.what();
    }
}

void check(const std::vector<Case>& cases) {
    for (const Case& row : cases) {
        EXPECT_EQ(outcome(row.bytes, row.encoding), row.expected) << testing::PrintToString(row.bytes);
    }
}

std::string rtf(const std::string& body) {
    return "{\\rtf1" + body + "}";
}

std::string container(const std::string& head, const std::string& document) {
    return head + std::string(3254, '\0') + document + "\r\n\0"s;
}

TEST(PlainText, EndsEveryLineWithLf) {
    check({{"", ""},
           {"a\nb", "a\nb"},
           {"a\r\nb\r\n", "a\nb\n"},
           {"a\rb\r\rc", "a\nb\n\nc"},
           {"a\r\r\nb", "a\nb"},
           {"a\r\n\x1A", "a\n"}});
}

TEST(PlainText, TakesTheEncodingFromAMarkOrElseTheOption) {
    check({
        {"Да", "Да"},
        {"; \xC4\xE0", "; \xC4\xE0"},
        {"\xC4\xE0", "Да", "CP1251"},
        {"\xC4\x98\xE0",
         "Д\x98"
         "а",
         "CP1251"},
        {"\xEF\xBB\xBFДа", "Да", "CP1251"},
        {"\xFF\xFE\x14\x04\r\0\n\0"s, "Д\n"},
        {"\xFE\xFF\x04\x14", "Д"},
        {"\xFF\xFE\0\0\x14\x04\0\0"s, "Д"},
        {"\xFF\xFE\0\xDCz\0"s, "\xFFz"},
        {"z\0"s, "z", "UTF-16LE"},
        {std::string(5000, 'z'), std::string(5000, 'z'), "CP1251"},
        {"; {\\rtf1 is only mentioned}", "; {\\rtf1 is only mentioned}"},
    });
}

TEST(PlainText, RefusesWhatIsNoText) {
    check({
        {"z", "error: unknown encoding 'RUNES': --encoding takes a name that 'iconv -l' lists, such as CP1251",
         "RUNES"},
        {"z\0"s,
         "error: this is neither text nor a GPSS World file, because it holds NUL bytes; if it is UTF-16 text, save it "
         "as "
         "UTF-8"},
        {"%PDF-1.7", "error: this is a PDF document; copy the text out of it into a plain file"},
        {"PK\x03\x04", "error: this is a zip archive or a .docx document; copy the text out of it into a plain file"},
    });
}

TEST(Container, IsReadFromItsRtfMark) {
    check({
        {container("\xD2\x07\0\0"s, rtf(" START 1\\par\r\n")), "START 1\n"},
        {container("\xD3\x07\0\0"s, "{\\urtf1\\ansicpg65001 START}"), "START"},
        {container("\x43\x1F\0\0"s, rtf(" END TIME")), "END TIME"},
        {container("?\x07\0\0"s, rtf(" START")), "START"},
        {"\xD3\x07\0\0 "s, "error: this GPSS World file ends at byte 5, before any text"},
        {"\xD3\x07      " + rtf(" START"),
         "error: this GPSS World file is damaged: its NUL bytes became spaces, as happens when a text editor saves it; "
         "use the original file"},
    });
}

TEST(Rtf, KeepsOnlyTheText) {
    check({
        {rtf(R"( a\par b\line c\tab d)"), "a\nb\nc\td"},
        {rtf(" SEI\r\n\\lang1033\\b0 ZE\\fs20  A"), "SEIZE A"},
        {rtf(R"({\fonttbl{\f0 Courier;}}{\colortbl ;\red0;}{\*\generator x{y}}z)"), "z"},
        {rtf(R"( \\\{\}\bullet\~)"), "\\{}•\u00A0"},
        {rtf(R"({\pict\bin2 }}}z)"), "z"},
    });
}

TEST(Rtf, LeavesOutWhatIsDeletedHiddenOrStruckOut) {
    check({
        {rtf(R"({\deleted 5}{\revised 7})"), "7"},
        {rtf(R"({\mvf 5}{\mvt 7})"), "7"},
        {rtf(R"( 1\v 2\v0 3\v1 4\plain 5)"), "135"},
        {rtf(R"(\v\deleted 1\v0 2\deleted0 3)"), "3"},
        {rtf(R"( a\par{\deleted b\tab\'e8\u1080?{\b c}\par}d)"), "a\nd"},
        {rtf(R"( a{\v b\cell}c)"), "a\tc"},
        {rtf(R"(\strike 5\strike0 7{\striked1 8\par}9)"), "7\n9"},
        {rtf(R"(\viewkind4\vertalt\webhidden a)"), "a"},
        {rtf(R"( a{\xe{b}}{\tc c}{\*\atnid d}{\annotation e}{\*\unknown{\*\ud f}}g)"), "ag"},
        {rtf(R"({\field{\*\fldinst{REF b\par}}{\fldrslt 7}})"), "7"},
    });
}

TEST(Rtf, PartsWhatItsReaderSeesApart) {
    check({
        {rtf(R"( a\page b\column c\sect d\cell e\row f\pindtabqr g)"), "a\nb\nc\nd\te\nf\tg"},
        {rtf(R"( a\nestcell{\nonesttables\par}b\nestcell{\*\nesttableprops\trowd\nestrow}{\nonesttables\par}c)"),
         "a\tb\t\nc"},
        {rtf(R"( 5, \softline 2 AD\-\softpage VANCE)"), "5, 2 ADVANCE"},
        {rtf(R"( 10{\super n+1}+X{\sub 1}{\super\chftn}{\super  }2\super 3\par\nosupersub 4)"), "10^(n+1)+X1 2^(3)\n4"},
        {rtf(R"( 2{\up6 3}+4\up 5\up0 +X{\dn6 1}\par\up2 ADVANCE 5)"), "2^(3)+4^(5)+X1\nADVANCE 5"},
        {rtf(R"( 10{\field{\*\fldinst SYMBOL 177 \\f "Symbol" \\s 12}{\fldrslt\f3\fs24}}2)"), "10±2"},
    });
}

TEST(Rtf, KnowsTheCharacterSetsOfTheMacAndOfDos) {
    check({
        {rtf(R"(\mac\'8e)"), "é"},
        {rtf(R"(\pc\'9b)"), "¢"},
        {rtf(R"(\pca\'9b)"), "ø"},
        {rtf(R"(\mac\ansicpg10007\'80)"), "\u0410"},
        {rtf(R"(\mac{\fonttbl{\f1\fcharset88 A;}{\f2\fcharset89 B;}}\f1\'8b\f2\'e8)"), "čи"},
        {rtf(R"( a{\upr{??}{\*\ud{\u1080?\u1081?}}}b)"), "aийb"},
        {rtf(R"({\info{\upr{\title ?}{\*\ud{\title \u1080?}}}}b)"), "b"},
        {rtf(R"({\upr{\fonttbl{\f0 ?;}}{\*\ud{\fonttbl{\f0\fcharset204 \u1080?;}}}}\'e8)"), "и"},
    });
}

TEST(Rtf, DecodesBytesByFontThenDocumentThenOption) {
    const std::string fonts = R"(\ansicpg1252{\fonttbl{\f0\fcharset1 A;}{\f1\fcharset204 B;}{\f2\fcharset238 C;}})";
    check({
        {rtf(fonts + R"(\'e8{\f1\'e8}\'e8\f2\'e8\plain\'e8)"), "èиèčè"},
        {rtf(R"(\ansicpg1251\'e8)"), "и", "CP1250"},
        {rtf(R"(\'e8)"), "č", "CP1250"},
        {rtf(R"(\'e8)"), "è"},
        {rtf(R"(\ansicpg65001\'d0\'b8)"), "и"},
        {rtf(R"(\u1080?z\uc2\u1080\'e8?z)"), "иzиz"},
        {rtf(R"(\u-10179?\u-8704?\u-10179?z)"), "\U0001F600\uFFFDz"},
    });
}

TEST(Rtf, SaysWhereItIsDamaged) {
    check({
        {"{\\rtf1 a", "error: the RTF text is cut short at byte 8, before its closing '}'"},
        {rtf(" a}b"), "error: the RTF text is damaged at byte 8: this '}' closes the document, but more text follows"},
        {rtf(" \\'g0"), "error: the RTF text is damaged at byte 7: \\' needs two hexadecimal digits from 01 to ff"},
        {rtf(" \\u65536?"), "error: the RTF text is damaged at byte 7: \\u needs the 16-bit number of a character"},
        {rtf(" \\fonttbl"), "error: the RTF text is damaged at byte 7: a '{' is missing before this control word"},
    });
}

TEST(Rtf, NestsUpToItsLimit) {
    const auto nested = [](std::size_t depth) {
        return rtf(std::string(depth - 1, '{') + "z" + std::string(depth - 1, '}'));
    };
    EXPECT_EQ(outcome(nested(max_rtf_nesting)), "z");
    EXPECT_EQ(outcome(nested(max_rtf_nesting + 1)),
              "limit: the RTF text nests groups deeper than the fixed limit of 1000 at byte 1005; save the model as "
              "plain text");
}

TEST(Rtf, DamageGivesTextOrAFileError) {
    const std::string sound =
        "\xD3\x07\0\0"s + rtf(R"(\ansicpg1251{\fonttbl{\f1\fcharset204 B;}}{\pict\bin1 x}\f1\'e8\uc1\u1080?\par z)");
    std::mt19937 random(1);
    for (int trial = 0; trial < 3000; ++trial) {
        std::string bytes = sound;
        for (int edit = 0; edit <= trial % 3; ++edit) {
            bytes[random() % bytes.size()] =
                trial % 2 == 0 ? sound[random() % sound.size()] : static_cast<char>(random());
        }
        EXPECT_EQ(outcome(bytes).find_first_of("\0\r"s), std::string::npos) << testing::PrintToString(bytes);
    }
    for (std::size_t size = 4; size < sound.size(); ++size) {
        EXPECT_TRUE(outcome(sound.substr(0, size)).starts_with("error: ")) << size;
    }
}

TEST(FileSize, HasALimit) {
    constexpr std::size_t largest = max_file_mebibytes * 1024 * 1024;
    EXPECT_NO_THROW(check_file_size(largest, "a.gps"));
    EXPECT_THROW(check_file_size(largest + 1, "a.gps"), FileLimitError);
}

TEST(EncodeText, ConvertsOrRefuses) {
    EXPECT_EQ(apps::SystemEncodings().encode("Да", ""), "Да");
    EXPECT_EQ(apps::SystemEncodings().encode("Д\x98", "CP1251"), "\xC4\x98");
    EXPECT_THROW(static_cast<void>(apps::SystemEncodings().encode("Д", "CP1252")), FileError);
}

TEST(Characters, AreUnicodeWithStrayBytesKept) {
    EXPECT_EQ(to_upper("Касса_i1\xE0"), "КАССА_I1\xE0");
    EXPECT_EQ(to_lower("КАССА_I1"), "касса_i1");
    EXPECT_EQ(count_characters("Дz\xD0"), 3);
    EXPECT_EQ(as_valid_utf8("Д\xC0\x80z"), "Д\uFFFD\uFFFDz");
    EXPECT_TRUE(is_letter(U'ї'));
    EXPECT_FALSE(is_letter(U'×'));
}

TEST(Letters, NamesMayBeInScriptsThatWriteVowelsAsMarks) {
    EXPECT_TRUE(is_letter(U'\u093E'));   // Devanagari aa
    EXPECT_TRUE(is_letter(U'\u0E34'));   // Thai i
    EXPECT_FALSE(is_letter(U'\u0301'));  // an accent for any script
    EXPECT_FALSE(is_letter(U'×'));
    EXPECT_EQ(to_upper("Straße"), "STRAßE");
}

TEST(Numbers, OneThatADoubleCannotHoldIsRefused) {
    EXPECT_EQ(as_finite_number("0.1"), 0.1);
    EXPECT_EQ(as_finite_number("-2.5E3"), -2500);
    EXPECT_EQ(as_finite_number("0.0e999"), 0);
    EXPECT_EQ(as_finite_number("1e-320"), 1e-320);
    for (const char* text : {"1e999", "-1e999", "1e-999", "inf", "nan", "", "+1", "1 ", "1e", "0x10"}) {
        EXPECT_EQ(as_finite_number(text), std::nullopt) << text;
    }
}

}  // namespace
}  // namespace simrun::source
