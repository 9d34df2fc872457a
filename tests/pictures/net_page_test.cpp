#include <string>

#include "pictures/fixture.hpp"

namespace simrun::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string line_of_stations(int count) {
    std::string model =
        "Station COMPONENT In,Out\nWork TRANSITION T In,Out,1\n ENDCOMPONENT\nBuffer0 PLACE ,,1\n TAKE Buffer" +
        std::to_string(count) + "\n TERMINATE 1\n";
    for (int i = 1; i <= count; ++i) {
        const std::string number = std::to_string(i);
        model.append("Buffer").append(number).append(" PLACE\nStep").append(number);
        model.append(" INSTANCE Station,Buffer").append(std::to_string(i - 1)).append(",Buffer").append(number) += '\n';
    }
    return model + " START 1\n";
}

TEST_F(Pictures, ANetShowsItsFiringsAndContents) {
    const std::string html = page(workshop);
    EXPECT_THAT(html, HasSubstr("<b>Transition FINISH.POLISHER.WORK</b>58.8% utilised"));       // 20 / 34
    EXPECT_THAT(html, HasSubstr("<b>RAW</b>mean content 1.412, at most 3, mean stay 12.000"));  // 3 + 9 + 15 + 21
    EXPECT_THAT(html, HasSubstr("<b>Place RAW</b> least 0, mean 1.412, peak 3<"));
    EXPECT_THAT(html, HasSubstr(">35.3% busy</text>"));  // 12 / 34
    EXPECT_EQ(occurrences(html, ">4 fired</text>"), 2);
    EXPECT_THAT(html, HasSubstr("<b>Firing transitions</b>"));
    EXPECT_THAT(html, HasSubstr("title='Firings that have reached their end'><button>FIRED<"));
}

TEST_F(Pictures, TokensAreDrawnInTheirPlaces) {
    // At time 10 three parts are in RAW.
    EXPECT_THAT(page(workshop, {"--until", "10"}), HasSubstr(">●●●</text>"));
    ASSERT_EQ(run("Pool PLACE ALL,,17\n", {"--diagram", "m.svg"}).status, 0);
    EXPECT_THAT(folder.read("m.svg"), HasSubstr(">17 ●</text>"));
}

TEST_F(Pictures, ATimerIsNoBottleneck) {
    const std::string html = page(R"(Clock PLACE 1,,1
Line PLACE ALL
Arrive TRANSITION F Clock,(Clock,Line),4
Serve TRANSITION T Line,,1,,(CountDown(1))
 START 1
)");
    EXPECT_THAT(html, HasSubstr("<b>Transition SERVE</b>20.0% utilised"));
    EXPECT_THAT(html, HasSubstr("<small>Fullest place</small><b>LINE<"));
}

TEST_F(Pictures, ArraysAndChoicesAreDrawnWithTheirValues) {
    const std::string model = R"(Sound COMPONENT In,Out,Time
Work TRANSITION T In,Out,Time
ENDCOMPONENT
Broken COMPONENT In
Leak TRANSITION T In
ENDCOMPONENT
Joint[0] PLACE 1,,1
Joint[1..2] PLACE
Part[K=1..2] INSTANCE (Sound,Broken),1,Joint[K-1],Joint[K],(100#K)
TAKE Joint[2]
TERMINATE 1
START 1
)";
    ASSERT_EQ(run(model, {"--diagram", "m.dot", "--set", "Part[1].Time=7"}).status, 0);
    const std::string dot = folder.read("m.dot");
    for (const char* part : {"p1 -> t1 ", "p1 -> t2 ", "t1 -> p2 ", "p2 -> t3 ", "p2 -> t4 ", "t3 -> p3 ",
                             "PART[2]: SOUND or BROKEN", "PART[2].BROKEN: BROKEN", "JOINT[2]", "(100#2)", "\\n7\""}) {
        EXPECT_THAT(dot, HasSubstr(part));
    }
    EXPECT_THAT(page(model), HasSubstr("<b>Transition PART[2].SOUND.WORK</b>66.7% utilised"));  // 200 / 300
}

TEST_F(Pictures, ArcsJoinPlacesToTransitionsAndBlocks) {
    ASSERT_EQ(run(workshop, {"--diagram", "m.dot"}).status, 0);
    const std::string dot = folder.read("m.dot");
    for (const char* arc :
         {"1 -> 2 ", "2 -> p1 ", "p1 -> t1 ", "t1 -> p2 ", "p2 -> t2 ", "t2 -> p3 ", "p3 -> 3 ", "3 -> 4 "}) {
        EXPECT_THAT(dot, HasSubstr(arc));
    }
    EXPECT_EQ(occurrences(dot, " -> "), 8);
    EXPECT_THAT(dot, HasSubstr("label=\"FINISH.POLISHER: STATION\""));
    EXPECT_EQ(shell("dot -Tsvg m.dot >m.svg 2>complaints"), 0);
    EXPECT_EQ(folder.read("complaints"), "");
}

TEST_F(Pictures, AChoiceNumbersItsArcsAndNewTokenIsDashed) {
    const std::string model =
        "In PLACE\nLeft PLACE\nRight PLACE\nLog PLACE\nWay TRANSITION X In,(Right,Left),,,(NewToken(Log))\n";
    ASSERT_EQ(run(model, {"--diagram", "m.dot"}).status, 0);
    EXPECT_THAT(folder.read("m.dot"), HasSubstr("t1 -> p3 [weight=1, label=\" 1\"]"));
    EXPECT_THAT(folder.read("m.dot"), HasSubstr("t1 -> p2 [weight=1, label=\" 2\"]"));
    EXPECT_THAT(folder.read("m.dot"), HasSubstr("t1 -> p4 [weight=1, style=dashed]"));
}

TEST_F(Pictures, AnInstanceShowsItsOwnArguments) {
    EXPECT_THAT(page(workshop), HasSubstr("line 2: FINISH.POLISHER.WORK TRANSITION T CUT,DONE,(2#2.5)<"));
    const std::string html = page(R"(Desk COMPONENT Clerk,Time=2
 SEIZE Clerk
 ADVANCE Time,(Q$Line+F$Clerk)
 RELEASE Clerk
 ENDCOMPONENT
 GENERATE 5,,,1
Front INSTANCE Desk,Ann
Back INSTANCE Desk,Bob,(PR+3)
 TERMINATE 1
 START 1
)");
    EXPECT_THAT(html, HasSubstr(">2,(Q$Line+F$ANN)</text>"));
    EXPECT_THAT(html, HasSubstr(">(PR+3),(Q$Line+F$BOB)</text>"));
    EXPECT_EQ(occurrences(html, "<pre class='listing'>"), 1);
}

TEST_F(Pictures, AnArgumentThatDoublesAtEachLevelIsCutShort) {
    std::string model = "Layer0 COMPONENT Time\n ADVANCE Time\n ENDCOMPONENT\n";
    for (int i = 1; i <= 30; ++i) {
        model += "Layer" + std::to_string(i) + " COMPONENT Time\nInner INSTANCE Layer" + std::to_string(i - 1) +
                 ",(Time+Time)\n ENDCOMPONENT\n";
    }
    ASSERT_EQ(run(model + " GENERATE 1\nTop INSTANCE Layer30,1\n TERMINATE 1\n", {"--diagram", "m.svg"}).status, 0);
    EXPECT_LT(folder.read("m.svg").size(), 200'000U);
}

TEST_F(Pictures, ALibraryComponentIsListedOnce) {
    const std::string html = page(R"( INCLUDE "sources.gps"
Out PLACE
One INSTANCE Environment,Out,1
Two INSTANCE Environment,Out,2
 TAKE Out
 TERMINATE 1
 START 3
)");
    EXPECT_EQ(occurrences(html, "<pre class='listing'>"), 2);
    EXPECT_EQ(occurrences(html, "<a href='#line-1-7'>"), 2);  // EMIT
}

TEST_F(Pictures, ManyInstancesOfOneComponentArePiled) {
    EXPECT_THAT(page(line_of_stations(12)), Not(HasSubstr(" more</text>")));
    EXPECT_THAT(page(line_of_stations(13)), HasSubstr(">10 more</text>"));
}

TEST_F(Pictures, AThousandInstancesMakeASmallDiagram) {
    const std::string html = page(line_of_stations(1000));
    const std::string top = html.substr(0, html.find("<details"));
    EXPECT_EQ(occurrences(top, "<g class='instance"), 4);
    EXPECT_EQ(occurrences(top, "<g class='place"), 5);
    EXPECT_THAT(top, HasSubstr(">997 more</text>"));
    EXPECT_THAT(html, HasSubstr("<summary>STEP1000: Station,Buffer999,Buffer1000 "));
    EXPECT_THAT(html, HasSubstr("The insides of 100 instances are drawn, and those of 900 are not."));
    EXPECT_LT(html.size(), 2'000'000U);
}

TEST_F(Pictures, TheSvgFileHasALevelForEachInstance) {
    ASSERT_EQ(run(workshop, {"--diagram", "m.svg"}).status, 0);
    EXPECT_THAT(folder.read("m.svg"), HasSubstr(">FINISH: Finishing,Cut,Done,2.5</text>"));
    EXPECT_THAT(folder.read("m.svg"), HasSubstr(">FINISH.POLISHER: Station,CUT,DONE,(2#2.5)</text>"));
}

}  // namespace
}  // namespace simrun::test
