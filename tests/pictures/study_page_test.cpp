#include <string>

#include "pictures/fixture.hpp"

namespace simrun::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(Pictures, AStudyOpensWithItsMeasures) {
    EXPECT_THAT(page(errand, {"--measure", "AC1"}), HasSubstr("<small>AC1</small><b>13.000 ± 0.000</b>"));
    EXPECT_THAT(page(errand, {"--replications", "3"}),
                HasSubstr("<small>facilities.CLERK.utilisation</small><b>0.923 ± 0.000</b>"));  // 12 / 13
}

TEST_F(Pictures, OneReplicationGivesNoInterval) {
    const std::string html = page(errand, {"--measure", "AC1", "--sweep", "Walk=1,2", "--replications", "1"});
    EXPECT_THAT(html, HasSubstr("<title>Walk=2: 13.000</title>"));
    EXPECT_THAT(html, Not(HasSubstr("nan")));
}

TEST_F(Pictures, CloseTicksHaveDifferentLabels) {
    const std::string html = page(errand, {"--measure", "Walk", "--sweep", "Walk=1000001..1000005"});
    EXPECT_THAT(html, HasSubstr("text-anchor='end'>1000003</text>"));
}

TEST_F(Pictures, ASearchOpensWithTheBestScenario) {
    const std::string html = page(errand, {"--sweep", "Walk=1..3", "--maximize", "AC1", "--subject-to", "Walk < 2.5"});
    EXPECT_THAT(html, HasSubstr("<small>Best</small><b>Walk=2</b>"));
    EXPECT_THAT(html, HasSubstr("<td class='text'>3</td><td class='text'>outside a constraint</td>"));
}

TEST_F(Pictures, AGridHasACurveForEachValueOfItsShorterName) {
    const std::string html = page(errand, {"--measure", "AC1", "--sweep", "Talk=10,20", "--sweep", "Walk=1..3"});
    EXPECT_EQ(occurrences(html, "<path class='curve'"), 2);
    EXPECT_THAT(html, HasSubstr("■ Talk=20</span>"));
    EXPECT_THAT(html, HasSubstr("<title>Talk=20 Walk=3: 24.000 ± 0.000</title>"));
    EXPECT_THAT(html, HasSubstr(">Talk=10 Walk=1</td><td class='text'>higher</td><td>10</td><td>10.000</td>"));
}

TEST_F(Pictures, ALargeGridIsThinned) {
    const std::string html =
        page(errand, {"--measure", "AC1", "--sweep", "Talk=1..100", "--sweep", "Walk=1..100", "--replications", "2"});
    EXPECT_EQ(occurrences(html, "<path class='curve'"), 6);
    EXPECT_THAT(html, HasSubstr("<title>Talk=100 Walk=100: 201.000 ± 0.000</title>"));
    EXPECT_THAT(html, HasSubstr("Only the first 2000 of 10000 rows are shown."));
    EXPECT_LT(html.size(), 2'000'000U);
}

TEST_F(Pictures, AStudyShowsItsStops) {
    const Outcome outcome = run(errand, {"--measure", "AC1", "--sweep", "Walk=-20,1", "--format", "html"});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out, HasSubstr("<pre class='message'>simrun: warning: 10 of 10 replications with Walk=-20"));
    EXPECT_THAT(outcome.out, HasSubstr("<small>AC1</small><b>12.000 ± 0.000</b>with Walk=1"));
    EXPECT_THAT(outcome.out, Not(HasSubstr("nan")));
}

TEST_F(Pictures, AStudyInWhichAllStopStillHasItsPage) {
    const Outcome outcome = run(errand, {"--sweep", "Walk=-30,-20", "--format", "html"});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out, HasSubstr("<small>Replications</small><b>0</b>"));
}

TEST_F(Pictures, AStudyHasNoPlots) {
    EXPECT_EQ(run(errand, {"--replications", "2", "--format", "html", "--plot", "AC1"}).status, 2);
}

}  // namespace
}  // namespace simrun::test
