#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace simrun::test {
namespace {

using testing::HasSubstr;
using testing::Not;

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

class Pictures : public testing::Test {
protected:
    Outcome run(std::string_view model, std::vector<std::string> arguments) {
        folder.write("m.gps", model);
        arguments.insert(arguments.begin(), "m.gps");
        return run_program(folder.path(), arguments);
    }

    std::string page(std::string_view model, std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.end(), {"--format", "html"});
        const Outcome outcome = run(model, arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }

    int shell(const std::string& command) {
        return std::system(("cd '" + folder.path().string() + "' && " + command).c_str());
    }

    ScratchFolder folder;
};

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

// The page's security policy turns any request into an error on the console, so a silent console rules out both.
TEST_F(Pictures, ABrowserShowsTextAsTextAndSortsTables) {
    if (shell("command -v chromium >/dev/null") != 0) {
        GTEST_SKIP() << "chromium is not installed";
    }
    const std::string name = "<script>'a\".gps";
    folder.write(name,
                 " GENERATE 1 ; </pre><script>console.log('run')</script><img src=\"x\">\n"
                 " SAVEVALUE 1,\"<script>'b'</script>\"\n TERMINATE 1\n START 2\n");
    const std::string driver = R"(<script>
        const heading = document.querySelector('.blocks th');
        heading.click();
        heading.click();
        document.querySelector('.diagram a').dispatchEvent(new MouseEvent('click'));
        console.log(['seen', document.scripts.length, document.images.length, document.title,
            document.querySelector('.savevalues td:last-child').textContent,
            document.querySelector('.blocks td').textContent, document.querySelectorAll('.block').length,
            document.querySelector(':target').textContent.trim()].join('|'));
        </script>)";
    folder.write("m.html", run_program(folder.path(), {name, "--format", "html"}).out + driver);
    ASSERT_EQ(shell(std::string("timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run "
                                "--disable-background-networking --disable-component-update --disable-sync "
                                "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile "
                                "--enable-logging=stderr --dump-dom ") +
                    (geteuid() == 0 ? "--no-sandbox " : "") + "m.html 2>&1 >dom | grep :CONSOLE >console"),
              0);
    const std::string console = folder.read("console");
    EXPECT_THAT(console, HasSubstr("seen|2|0|" + name + "|<script>'b'</script>|3|3|GENERATE 1 ; </pre><script>"));
    EXPECT_THAT(console.substr(console.find('\n')), Not(HasSubstr("CONSOLE")));
}

}  // namespace
}  // namespace simrun::test
