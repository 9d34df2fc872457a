// How a message is shown: its position, its excerpt and its "did you mean".
#include "source/diagnostic.hpp"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "source/printable.hpp"
#include "source/source_map.hpp"
#include "source/spelling.hpp"

namespace simrun::source {
namespace {

TEST(Render, ShowsPositionLineCaretHelpAndNotes) {
    SourceMap sources;
    const FileId file = sources.add("bank.gps", "Tellers STORAGE 2\n  ENTER Tellrs\n");
    const Diagnostic diagnostic =
        make_error(Code::undefined_name, Span{file, 26, 32}, "no storage is named TELLRS", "did you mean TELLERS?",
                   {{Span{file, 0, 7}, "it is defined here"}, {{}, "case does not matter"}});
    EXPECT_EQ(render(diagnostic, sources), R"(bank.gps:2:9: error: no storage is named TELLRS
    2 |   ENTER Tellrs
      |         ^~~~~~
      = help: did you mean TELLERS?
bank.gps:1:1: note: it is defined here
    1 | Tellers STORAGE 2
      | ^~~~~~~
      = note: case does not matter
)");
}

TEST(Render, NamesTheIncludingLine) {
    SourceMap sources;
    const FileId model = sources.add("a.gps", "INCLUDE \"b\"");
    const FileId part = sources.add("b", "Да 1", Span{model, 8, 11});
    EXPECT_EQ(render(make_warning(Code::misread_text, Span{part, 6, 6}, "odd"), sources), R"(b:1:5: warning: odd
    1 | Да 1
      |     ^
a.gps:1:9: note: b is included from here
    1 | INCLUDE "b"
      |         ^~~
)");
}

TEST(Render, NeedsNoPositionAndNeverControlsTheTerminal) {
    EXPECT_EQ(render(make_error(Code::fixed_limit, {}, "a\x1B[0m\n\xFF"), {}),
              "simrun: error: a<U+001B>[0m<U+000A>\uFFFD\n");
}

std::string excerpt(const std::string& line, std::size_t offset, std::size_t size) {
    const Excerpt shown = make_excerpt(line, offset, size);
    return shown.line + '\n' + shown.underline;
}

TEST(Excerpt, KeepsTheCaretUnderItsText) {
    EXPECT_EQ(excerpt("a\tbc", 2, 2), "a       bc\n        ^~");
    EXPECT_EQ(excerpt("表 z", 4, 1), "表 z\n   ^");
    EXPECT_EQ(excerpt("\az", 1, 9), "<U+0007>z\n        ^");
}

TEST(Excerpt, CutsOnlyALongLine) {
    const std::string longest(max_excerpt_characters, 'a');
    const std::string half(max_excerpt_characters / 2, 'a');
    EXPECT_EQ(excerpt(longest, 0, 1), longest + "\n^");
    EXPECT_EQ(excerpt(longest + 'b', 0, 1), longest + "...\n^");
    EXPECT_EQ(excerpt(longest + 'b', longest.size(), 1),
              "..." + half + "b\n" + std::string(half.size() + 3, ' ') + '^');
}

TEST(ClosestWord, BelievesFewSlipsInShortWords) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"SIEZE", "SEIZE"}, {"SEIZ", "SEIZE"},        {"SEIZZE", "SEIZE"}, {"SAIZA", ""},
        {"SEIZE", ""},      {"TERMNAT", "TERMINATE"}, {"TRMNAT", ""},      {"EUQ", "EQU"},
        {"EQX", ""},        {"ТЕSТ", "TEST"},         {"XEST", "REST"},    {"", ""},
    };
    for (const auto& [typed, meant] : cases) {
        EXPECT_EQ(closest_word(typed, {"SEIZE", "TERMINATE", "EQU", "TEST", "REST"}).value_or(""), meant) << typed;
    }
}

}  // namespace
}  // namespace simrun::source
