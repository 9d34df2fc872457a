#include <gmock/gmock.h>

#include <string>

#include "pictures/fixture.hpp"

namespace simrun::test {
namespace {

using testing::HasSubstr;

// Three arrive at times 1, 2 and 3, and are served for 10 each, so they wait 0, 9 and 18. The run ends at 31.
constexpr std::string_view shop = R"(Waits QTABLE Line,5,5,6
 GENERATE 1,,,3
 QUEUE Line
 SEIZE Clerk
 DEPART Line
 ADVANCE 10
 RELEASE Clerk
 TERMINATE 1
 START 3
)";

TEST_F(Pictures, ThePageOpensWithTheBottleneckAndTheLongestQueue) {
    const std::string html = page(shop);
    EXPECT_THAT(html, HasSubstr("<b>Facility CLERK</b>96.8% utilised"));  // 30 / 31
    EXPECT_THAT(html, HasSubstr("<b>LINE</b>mean length 0.871, at most 2, mean wait 9.000"));
}

TEST_F(Pictures, ChartsShowContentsAndClasses) {
    const std::string html = page(shop, {"--plot", "2 # Q$Line"});
    EXPECT_THAT(html, HasSubstr("<b>Queue LINE</b> least 0, mean 0.871, peak 2<"));
    EXPECT_THAT(html, HasSubstr("<b>2 # Q$Line</b> least 0, mean 1.742, peak 4<"));
    EXPECT_THAT(html, HasSubstr("<title>above 5 up to 10: 1</title>"));
    EXPECT_THAT(html, HasSubstr("<title>above 10 up to 15: 0</title>"));
}

TEST_F(Pictures, ALongRunKeepsABriefPeakInASmallPage) {
    const std::string html = page(R"( GENERATE 1
 QUEUE Line
 ADVANCE 0.5
 DEPART Line
 TERMINATE 1
 GENERATE ,,777.6,1
 QUEUE Line,50
 ADVANCE 0.001
 DEPART Line,50
 TERMINATE
 START 300000
)");
    EXPECT_THAT(html, HasSubstr("mean 0.5, peak 50<"));
    EXPECT_LT(html.size(), 50'000U);
}

TEST_F(Pictures, AContinuousVariableIsPlottedBetweenEvents) {
    EXPECT_THAT(page("Level EQU 0\nLevel INTEGRATE (2)\n GENERATE 10\n TERMINATE 1\n START 1\n", {"--plot", "Level"}),
                HasSubstr("<b>Level</b> least 0, mean 10, peak 20<"));
}

TEST_F(Pictures, ClearStartsTheChartsAgain) {
    const std::string html = page(shop, {"-c", "CLEAR", "-c", "START 1"});
    EXPECT_THAT(html, HasSubstr("<summary>Report 1, time 0.000 to 31.000"));
    EXPECT_THAT(html, HasSubstr("<b>Queue LINE</b> least 0, mean 1.545, peak 2<"));  // (9 + 8) / 11
}

TEST_F(Pictures, APlotMayNotDrawRandomNumbers) {
    EXPECT_THAT(page(shop, {"--plot", "RN1"}), HasSubstr("<b>RN1</b> never had a value"));
}

TEST_F(Pictures, BadRequestsAreRefused) {
    EXPECT_EQ(run(shop, {"--format", "html", "--plot", "Q$Lime"}).status, 2);
    EXPECT_EQ(run(shop, {"--format", "html", "--plot", ""}).status, 2);
    EXPECT_EQ(run(shop, {"--plot", "Q$Line"}).status, 2);
    EXPECT_EQ(run(shop, {"--diagram", "m.png"}).status, 2);
}

TEST_F(Pictures, AStoppedRunStillHasItsPage) {
    const Outcome outcome = run(" GENERATE 1\n RELEASE Clerk\n TERMINATE 1\n START 1\n", {"--format", "html"});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out, HasSubstr("The run stopped at an error."));
    EXPECT_THAT(outcome.out, HasSubstr("<pre class='message'>m.gps:2:"));
}

TEST_F(Pictures, TheDiagramIsWrittenWithoutARun) {
    const std::string model = " GENERATE 1\n TEST E X1,\"a\\\",Out\n ADVANCE 1\nOut TERMINATE 1\n START 1\n";
    EXPECT_EQ(run(model, {"--diagram", "m.dot"}).out, "");
    EXPECT_THAT(folder.read("m.dot"), HasSubstr("2 -> 4"));
    EXPECT_THAT(folder.read("m.dot"), HasSubstr(R"(shape=diamond, label="TEST\nE X1,\"a\\\",Out")"));
    ASSERT_EQ(run(model, {"--diagram", "m.svg"}).err, "");
    EXPECT_THAT(folder.read("m.svg"), HasSubstr(">OUT: TERMINATE</text>"));
}

TEST_F(Pictures, ABranchShowsItsShare) {
    const std::string html = page(" GENERATE 1\n TEST G AC1,1,Early\n TERMINATE 1\nEarly TERMINATE 1\n START 4\n");
    EXPECT_THAT(html, HasSubstr(">75.0%</text>"));
    EXPECT_THAT(html, HasSubstr(">25.0%</text>"));
}

TEST_F(Pictures, ALargeDiagramIsCutIntoPiecesWithConnectors) {
    std::string model = " GENERATE 1\n TEST G AC1,1,Out\n";
    for (int block = 0; block < 27; ++block) {
        model += " ADVANCE 0\n";
    }
    const std::string ending = "Out TERMINATE 1\n START 4\n";
    EXPECT_EQ(occurrences(page(model + ending), "<div class='segment'"), 1);
    // 31 blocks make pieces of 11, 10 and 10, and the jump leads from the first to the last.
    const std::string html = page(model + " ADVANCE 0\n" + ending);
    EXPECT_EQ(occurrences(html, "<div class='segment'"), 3);
    for (const std::string block : {"12", "22", "31"}) {
        EXPECT_EQ(occurrences(html, "href='#block-" + block + "'"), 1);
        EXPECT_EQ(occurrences(html, "id='block-" + block + "'"), 1);
    }
    EXPECT_THAT(html, HasSubstr(">75.0%</text>"));
}

TEST_F(Pictures, ADiagramOfTooManyBlocksIsRefused) {
    std::string model = " GENERATE 1\n";
    for (int block = 0; block < 1999; ++block) {
        model += " ADVANCE 1\n";
    }
    EXPECT_EQ(run(model + " TERMINATE 1\n", {"--diagram", "m.svg"}).status, 4);
    EXPECT_FALSE(folder.has("m.svg"));
}

TEST_F(Pictures, WithoutGraphvizThePageStillComes) {
    folder.write("m.gps", shop);
    ASSERT_EQ(shell("PATH=. '" SIMRUN_PROGRAM "' m.gps --format html -o m.html"), 0);
    EXPECT_THAT(folder.read("m.html"), HasSubstr("install Graphviz"));
    EXPECT_THAT(folder.read("m.html"), HasSubstr("<h3>Facilities</h3>"));
}

}  // namespace
}  // namespace simrun::test
