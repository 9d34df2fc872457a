// What only a terminal gets: the progress line and colour.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>

#include "debugging/terminal.hpp"

namespace simrun::test {
namespace {

constexpr std::string_view very_long_run = "GENERATE 1\nTERMINATE 1\nSTART 1000000000000000\n";
constexpr std::string_view misspelt = "GENERATE 1\nTERMINAT 1\n";
// Clears the rest of the line. The carriage return before it is not kept.
const std::string wipe = "\x1b[K";

TEST(Screen, ALongRunShowsItsProgressAndWipesItBeforeAnyMessage) {
    Terminal terminal(very_long_run, {});
    EXPECT_THAT(terminal.read_through(wipe),
                testing::ContainsRegex(R"(^\[ {20}\] time [0-9.]+, count [0-9]+  [0-9]+:[0-9]{2}:[0-9]{2} left)"));
    terminal.press("\x03");
    const std::string shown = std::regex_replace(terminal.read_to_end(), std::regex("\\^C"), "");
    const std::size_t last_wipe = shown.rfind(wipe);
    ASSERT_NE(last_wipe, std::string::npos);
    EXPECT_TRUE(last_wipe == 0 || shown.substr(0, last_wipe).ends_with(wipe)) << shown;
    EXPECT_LT(last_wipe, shown.find('\n'));
    EXPECT_THAT(shown, testing::HasSubstr("Simulation Report"));
    EXPECT_EQ(terminal.finish(), 130);
}

TEST(Screen, ARunByATimerShowsItsClock) {
    Terminal terminal("GENERATE 1\nTERMINATE\nGENERATE 1e15\nTERMINATE 1\nSTART 1\n", {});
    EXPECT_THAT(terminal.read_through(wipe), testing::StartsWith("time "));
}

TEST(Screen, TheLineFitsANarrowScreen) {
    Terminal terminal(very_long_run, {.options = {"--until", "1e15"}, .columns = 25});
    EXPECT_EQ(terminal.read_through(wipe), "[                    ] t" + wipe);
}

TEST(Screen, AStudyShowsItsReplications) {
    Terminal terminal("GENERATE 1\nTERMINATE 1\nSTART 1000\n", {.options = {"--replications", "1000000000000"}});
    EXPECT_THAT(terminal.read_through(wipe), testing::ContainsRegex("\\] [0-9]+/1000000000000  .* left"));
}

TEST(Screen, ATraceOrADumbTerminalGetsNoProgress) {
    Terminal traced(very_long_run, {.options = {"--max-seconds", "1.5", "--trace-until", "2"}});
    Terminal dumb(very_long_run, {.options = {"--max-seconds", "1.5"}, .kind = "dumb"});
    for (Terminal* terminal : {&traced, &dumb}) {
        EXPECT_THAT(terminal->read_to_end(), testing::Not(testing::HasSubstr(wipe)));
        EXPECT_EQ(terminal->finish(), 4);
    }
}

TEST(Screen, ColourAddsNothingToAMessageButEscapes) {
    const std::string plain = Terminal(misspelt, {.kind = "dumb"}).read_to_end();
    EXPECT_THAT(plain, testing::StartsWith("model.gps:2:1: error: "));
    EXPECT_EQ(Terminal(misspelt, {.no_colour = "1"}).read_to_end(), plain);

    const std::string coloured = Terminal(misspelt, {}).read_to_end();
    EXPECT_THAT(coloured, testing::HasSubstr("\x1b[31merror\x1b[0m"));
    EXPECT_EQ(std::regex_replace(coloured, std::regex("\x1b\\[[0-9]+m"), ""), plain);
}

}  // namespace
}  // namespace simrun::test
