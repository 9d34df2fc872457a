// What the cases in tests/cases/tracing cannot show: files, and that a trace changes no number.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <regex>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace simrun::test {
namespace {

using testing::HasSubstr;

std::string without_dates(const std::string& reports) {
    return std::regex_replace(reports, std::regex(R"(\w+day, \w+ \d+, \d+ [\d:]+)"), "");
}

TEST(Trace, ChangesNoNumber) {
    const ScratchFolder folder;
    int models = 0;
    for (const char* group : {"/examples", "/tests/cases/exact"}) {
        for (const auto& entry : std::filesystem::directory_iterator(std::string(SIMRUN_SOURCE_DIR) + group)) {
            if (entry.path().extension() != ".gps") {
                continue;
            }
            SCOPED_TRACE(entry.path());
            ++models;
            // The clock section holds the machine's own time.
            const Outcome plain = run_program(folder.path(), {entry.path(), "--hide=clock", "--six-decimals"});
            const Outcome traced =
                run_program(folder.path(), {entry.path(), "--hide=clock", "--six-decimals", "--trace", "--trace-chains",
                                            "--trace-until", "500", "--trace-file", "trace.txt"});
            EXPECT_EQ(traced.status, plain.status);
            EXPECT_EQ(without_dates(traced.out), without_dates(plain.out));
        }
    }
    EXPECT_GT(models, 5);
}

// Times are whole, so the three are often due together, or ready together.
TEST(Trace, ShowsChosenTransactionsOnTheChainsAsTheWholeTraceDoes) {
    const ScratchFolder folder;
    folder.write("model.gps",
                 "GENERATE ,,,9\nAgain ADVANCE (RN1@3+1)\nSEIZE Desk\nADVANCE (RN1@2)\nRELEASE Desk\n"
                 "TRANSFER ,Again\nGENERATE 150\nTERMINATE 1\nSTART 1,NP\n");
    const auto chosen_in = [&](std::vector<std::string> options) {
        options.insert(options.end(), {"model.gps", "--trace-chains", "--trace-format", "jsonl"});
        const std::string trace = run_program(folder.path(), options).out;
        const std::regex part(R"re("(current|future|waiting)"|\{"transaction":[258],[^}]*)re");
        return std::vector<std::string>(std::sregex_token_iterator(trace.begin(), trace.end(), part), {});
    };
    const std::vector<std::string> expected = chosen_in({});
    EXPECT_GT(expected.size(), 1000);
    EXPECT_EQ(chosen_in({"--trace-transaction", "2,5,8"}), expected);
}

TEST(Trace, HasOneLineForEachEntry) {
    const ScratchFolder folder;
    folder.write("model.gps", "GENERATE 5,4\nSEIZE Desk\nRELEASE Desk\nTERMINATE 1\nSTART 25\n");
    ASSERT_EQ(run_program(folder.path(), {"model.gps", "--trace-format", "jsonl", "--trace-file", "t"}).status, 0);
    const std::string trace = folder.read("t");
    EXPECT_EQ(std::count(trace.begin(), trace.end(), '\n'), 1 + 25 * 4);
}

TEST(Trace, IsKeptWhenTheRunStops) {
    const ScratchFolder folder;
    folder.write("model.gps", "GENERATE 5\nRELEASE Desk\nTERMINATE 1\nSTART 1\n");
    EXPECT_EQ(run_program(folder.path(), {"model.gps", "--trace-file", "t"}).status, 3);
    EXPECT_THAT(folder.read("t"), HasSubstr("GENERATE 5"));
}

TEST(Trace, NamesAnIncludedFileAsText) {
    const ScratchFolder folder;
    folder.write("model.gps", "GENERATE 5\nINCLUDE \"a\"\"b.txt\"\nSTART 1,NP\n");
    folder.write("a\"b.txt", "\nTERMINATE 1\n");
    EXPECT_THAT(run_program(folder.path(), {"model.gps", "--trace"}).out, HasSubstr("a\"b.txt:2  TERMINATE 1"));
    EXPECT_THAT(run_program(folder.path(), {"model.gps", "--trace-format", "jsonl"}).out,
                HasSubstr(R"("file":"a\"b.txt","line":2)"));
}

TEST(Trace, RefusesAFileThatItCannotHave) {
    const ScratchFolder folder;
    folder.write("model.gps", "GENERATE 5\nTERMINATE 1\nSTART 1\n");
    EXPECT_EQ(run_program(folder.path(), {"model.gps", "--trace-file", "missing/t"}).status, 2);
    EXPECT_THAT(run_program(folder.path(), {"model.gps", "--trace-file", "t", "-o", "t"}).err,
                HasSubstr("would replace the report"));
    EXPECT_FALSE(folder.has("t"));
}

}  // namespace
}  // namespace simrun::test
