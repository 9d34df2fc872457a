// A checker that could not fail would pass every case, so each kind of expectation is tried on both sides.
#include "models/expectations.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

namespace simrun::test {
namespace {

using Strings = std::vector<std::string>;

constexpr const char* two_reports = R"(
   START TIME   END TIME  BLOCKS
        0.000     10.000       2

SAVEVALUE   RETRY   VALUE
 EARLY          0   1.000

   START TIME   END TIME  BLOCKS
        0.000     20.000       2

SAVEVALUE   RETRY   VALUE
 TOTAL          0   2.667
 TEXT           0   2x

 OTHER          0   3.000
)";

bool holds(const std::string& expectation, const Outcome& outcome = {0, two_reports, ""}) {
    return failures(read_case("; EXPECT " + expectation), outcome).empty();
}

TEST(Expectations, StatusIsZeroUnlessGiven) {
    EXPECT_TRUE(holds("exit 3", {3, "", ""}));
    EXPECT_FALSE(holds("exit 3", {0, "", ""}));
    EXPECT_FALSE(holds("quiet", {3, "", ""}));
}

TEST(Expectations, InputAndDisk) {
    const Case found = read_case("; STDIN break at 5\n  ;STDIN\n; STDIN quit \n; DISK\n");
    EXPECT_EQ(found.input, "break at 5\n\nquit\n");
    EXPECT_TRUE(found.needs_disk);
    EXPECT_FALSE(read_case("; DISKS turn\n").needs_disk);
}

TEST(Expectations, Quiet) {
    EXPECT_TRUE(holds("quiet"));
    EXPECT_FALSE(holds("quiet", {0, "", "\n"}));
}

TEST(Expectations, NumbersComeFromTheLastReport) {
    EXPECT_TRUE(holds("clock 20"));
    EXPECT_FALSE(holds("clock 10"));
    EXPECT_FALSE(holds("clock 0", {0, "", ""}));
    EXPECT_TRUE(holds("savevalue Total 2.6667"));
    EXPECT_FALSE(holds("savevalue TOTAL 2.666"));
    EXPECT_TRUE(holds("savevalue TOTAL 2.6 +- 0.067"));
    EXPECT_FALSE(holds("savevalue TOTAL 2.6 +- 0.066"));
    EXPECT_FALSE(holds("savevalue EARLY 1"));
    EXPECT_FALSE(holds("savevalue TEXT 2"));
    EXPECT_FALSE(holds("savevalue OTHER 3"));
}

TEST(Expectations, PatternsMatchByLineInAnyCase) {
    EXPECT_TRUE(holds(R"(stdout ^ total +0 +2\.667$)"));
    EXPECT_FALSE(holds("stdout ^TOTAL"));
    EXPECT_FALSE(holds("stderr TOTAL"));
    EXPECT_FALSE(holds("stderr oven", {0, "", "; EXPECT stderr oven\n"}));
}

TEST(Expectations, MalformedOnesFail) {
    for (const char* expectation : {"", "exit", "clock", "clock 20 0.1", "savevalue TOTAL", "stdout (", "quite"}) {
        EXPECT_FALSE(holds(expectation)) << expectation;
    }
    EXPECT_FALSE(failures(read_case("; Nothing is expected.\n"), {}).empty());
}

TEST(Expectations, ReportsDifferOnlyInTitleDateAndBlanks) {
    const Case expected{{}, {}, "Expected Simulation Report\n A 1\n"};
    EXPECT_EQ(failures(expected, {0, "Our Simulation Report\n\n Monday 10:00\nA   1\n\n", ""}), Strings());
    EXPECT_EQ(failures(expected, {0, "A 2\n", ""}), Strings{"the report differs: expected 'A 1', got 'A 2'"});
    EXPECT_EQ(failures(expected, {0, "A 1\nB\n", ""}), Strings{"the report differs: expected its end, got 'B'"});
}

TEST(Expectations, ArgumentsMayBeQuoted) {
    EXPECT_EQ(read_case("; ARGS -c 'SHOW \"a b\"'  \"\"\n; ARGS -c \"SHOW X$Y\"\r\n").arguments,
              (Strings{"-c", "SHOW \"a b\"", "", "-c", "SHOW X$Y"}));
    EXPECT_THROW(read_case("; ARGS -c 'SHOW"), std::runtime_error);
}

TEST(ShownModels, OutputMustFollowDirectly) {
    const auto models = shown_models("```gps\nA\n```\n\n```output\n1\n```\n```gps\nB\n```\nProse.\n```output\n2\n```");
    ASSERT_EQ(models.size(), 2U);
    EXPECT_EQ(models[0].text, "A\n");
    EXPECT_EQ(models[0].output, Strings{"1"});
    EXPECT_EQ(models[1].line, 8);
    EXPECT_EQ(models[1].output, Strings());
}

TEST(ShownModels, OutputMatchesWholeWords) {
    EXPECT_EQ(missing_lines({"TOTAL 0  2.667", "", "TOTAL 0", "TOTAL 0 2.6"}, two_reports), Strings{"TOTAL 0 2.6"});
}

}  // namespace
}  // namespace simrun::test
