// Each side of the limits in docs/reference/stops.md that no case can reach, and floods of mistakes.
// The limits that Settings can lower are in unit/session.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "support/program.hpp"

namespace simrun::test {
namespace {

using testing::HasSubstr;

// Each ~ becomes the number of the copy, from 1.
std::string copies(int count, const std::string& pattern) {
    std::string text;
    for (int copy = 1; copy <= count; ++copy) {
        for (const char each : pattern) {
            text += each == '~' ? std::to_string(copy) : std::string(1, each);
        }
    }
    return text;
}

class Limits : public testing::Test {
protected:
    Outcome run(const std::string& model) const {
        folder.write("model.gps", model);
        return run_program(folder.path(), {"model.gps"});
    }

    void expect_accepted(const std::string& model) const {
        const Outcome outcome = run(model + "SHOW 7\n");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.out, "7.0000000\n");
    }

    static void expect_limit(const Outcome& outcome, const std::string& message) {
        EXPECT_EQ(outcome.status, 4) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_THAT(outcome.err, HasSubstr("fixed"));
    }

    // One run serves for both sides, since the way to the limit is the costly part.
    void expect_limit_between(const std::string& fill, const std::string& one_more, const std::string& message) const {
        const Outcome outcome = run(fill + "SHOW \"full\"\n" + one_more);
        expect_limit(outcome, message);
        EXPECT_THAT(outcome.out, testing::EndsWith("\"full\"\n"));
    }

    ScratchFolder folder;
};

TEST_F(Limits, FileSize) {
    folder.write("large.txt", "");
    std::filesystem::resize_file(folder.path() / "large.txt", (256 << 20) + 1);
    expect_limit(run_program(folder.path(), {"large.txt"}), "256 MiB");
    expect_limit(run("INCLUDE \"large.txt\"\n"), "256 MiB");
    expect_limit(run("SHOW Open(1,\"large.txt\")\n"), "256 MiB");
}

TEST_F(Limits, RtfNesting) {
    const auto nested = [](int depth) { return "{\\rtf1 " + copies(depth - 1, "{") + "SHOW 7" + copies(depth, "}"); };
    EXPECT_EQ(run(nested(1000)).out, "7.0000000\n");
    expect_limit(run(nested(1001)), "1000");
}

TEST_F(Limits, IncludeDepth) {
    const auto include = [](int number) { return "INCLUDE \"" + std::to_string(number) + ".txt\"\n"; };
    for (int number = 1; number <= 51; ++number) {
        folder.write(std::to_string(number) + ".txt", number == 1 ? "" : include(number - 1));
    }
    expect_accepted(include(50));
    expect_limit(run(include(51)), "more than 50 deep");
}

TEST_F(Limits, IncludedFilesAndBytes) {
    folder.write("empty.txt", "");
    expect_accepted(copies(10'000, "INCLUDE \"empty.txt\"\n"));
    expect_limit(run(copies(10'001, "INCLUDE \"empty.txt\"\n")), "more than 10000 files");
    folder.write("large.txt", "");
    std::filesystem::resize_file(folder.path() / "large.txt", (64 << 20) + 1);
    expect_limit(run("INCLUDE \"large.txt\"\n"), "64 MiB");
}

TEST_F(Limits, Instances) {
    const std::string thousand =
        "Leaf COMPONENT\nENDCOMPONENT\nThousand COMPONENT\n" + copies(999, "Leaf~ INSTANCE Leaf\n") + "ENDCOMPONENT\n";
    const std::string all = thousand + copies(100, "Part~ INSTANCE Thousand\n");
    expect_accepted(all);
    expect_limit(run(all + "Last INSTANCE Leaf\n"), "more than 100000 instances");
}

TEST_F(Limits, SizeAfterExpansion) {
    const auto expanded = [this](const std::string& body) {
        return run("Part COMPONENT\n" + body + "\nENDCOMPONENT\n" + copies(2000, "Part~ INSTANCE Part\n"));
    };
    expect_limit(expanded(copies(500, "BUFFER\n")), "more than 1000000 statements");
    expect_limit(expanded("Sum VARIABLE 1" + copies(5000, "+1")), "more than 10000000 terms");
    expect_limit(expanded("PROCEDURE Idle() BEGIN" + copies(5000, ";") + "END;"), "more than 10000000 terms");
    expect_limit(expanded("Text EQU \"" + std::string(1 << 20, 'a') + "\""), "more than 10000000 terms");
}

TEST_F(Limits, CallDepth) {
    const std::string down = "PROCEDURE Down(Left) IF (Left>1) THEN RETURN Down(Left-1);\n";
    expect_limit_between(down + "SHOW Down(2000)\n", "SHOW Down(2001)\n", "2000");
}

TEST_F(Limits, StringLength) {
    expect_limit_between("SHOW Length(Copies(\"a\",16777216))\n", "SHOW Copies(\"a\",16777217)\n", "16777216 bytes");
    const std::string literal = '"' + std::string((16 << 20) + 1, 'a') + '"';
    expect_limit(run("GENERATE 1\nASSIGN 1," + literal + "\nTERMINATE 1\n"), "16777216 bytes");
}

TEST_F(Limits, MatrixCells) {
    expect_accepted("Grid MATRIX ,1000,1000\n");
    expect_limit(run("Grid MATRIX ,10000,10001\n"), "100000000 cells");
    expect_limit(run("Grid MATRIX ,1E9,1E9,1E9,1E9,1E9,1E9\n"), "100000000 cells");
    expect_limit(run("PROCEDURE Big() BEGIN TEMPORARY MATRIX Grid[10000,10001]; END;\nSHOW Big()\n"),
                 "100000000 cells");
}

TEST_F(Limits, StreamLines) {
    const auto write_at = [](const std::string& line) {
        return "GENERATE ,,,1\nOPEN \"\"\nSEEK " + line + "\nWRITE 1,,,OFF\nTERMINATE 1\nSTART 1,NP\n";
    };
    expect_accepted(write_at("100000"));
    expect_limit(run(write_at("20000001")), "20000000 lines");
}

TEST_F(Limits, LargeEntityNumbersCostNothing) {
    expect_accepted("INITIAL X2147483647,1\n");
}

TEST_F(Limits, MessagesStopAt200OfEachKind) {
    const std::string error = "ADVANCE 3,2,1\n";
    EXPECT_THAT(run(copies(200, error)).err, testing::Not(HasSubstr("not shown")));
    const Outcome outcome = run(copies(203, "ADVANCE 1 minute\n") + copies(201, error));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("model.gps:403:"));
    EXPECT_THAT(outcome.err, testing::Not(HasSubstr("model.gps:404:")));
    EXPECT_THAT(outcome.err, HasSubstr("further messages, 4 in all, are not shown"));
}

// Each of these has millions of mistakes, or of pairs of names to compare.
TEST_F(Limits, FloodsOfMistakesEnd) {
    folder.write("prose.txt", copies(200, "this is no model\n"));
    for (const std::string& model : {
             copies(10'000, "INCLUDE \"prose.txt\"\n"),
             "Part COMPONENT Port0" + copies(5000, ",Port~") + "\nENDCOMPONENT\n" +
                 copies(5000, "Part~ INSTANCE Part\n"),
             copies(10'000, "Kind~ COMPONENT\nENDCOMPONENT\nPart~ INSTANCE Kin~\n"),
             "GENERATE 1\nADVANCE (0" + copies(40'000, "+Unknown~()") + ")\nTERMINATE 1\n",
         }) {
        const Outcome outcome = run(model);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_LT(outcome.err.size(), 200'000);
    }
}

}  // namespace
}  // namespace simrun::test
