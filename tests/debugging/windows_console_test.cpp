// simrun.exe in a console. Wine draws that on the terminal, so there are codes of its own between the words.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "debugging/terminal.hpp"

namespace simrun::test {
namespace {

using testing::HasSubstr;

class WindowsConsole : public testing::Test {
protected:
    void SetUp() override {
        if (!on_windows()) {
            GTEST_SKIP() << "it is for simrun.exe";
        }
    }
};

TEST_F(WindowsConsole, ShowsAnyLettersAndColour) {
    Terminal terminal("GENERATE 1\nSEZE Касса\n", {});
    const std::string shown = terminal.read_through("did you mean SEIZE?");
    EXPECT_THAT(shown, HasSubstr("SEZE Касса"));
    EXPECT_THAT(shown, HasSubstr("\x1B[31merror"));
    // Under Wine it is alone in its console, as it is when a model is dropped on it.
    terminal.read_through("Press Enter");
    terminal.wait_until_raw();
    terminal.press("\r");
    EXPECT_EQ(terminal.finish(), 1);
}

TEST_F(WindowsConsole, CompletesRecallsAndLeaves) {
    Terminal terminal("Ответ EQU 6\nGENERATE 1\nTERMINATE\nGENERATE 1e15\nTERMINATE 1\nSTART 1\n", {.options = {"-i"}});
    const auto expect_answer = [&](std::string_view keys, std::string_view answer) {
        terminal.press(keys);
        EXPECT_NO_THROW(terminal.read_through(answer)) << keys;
    };
    terminal.read_through("simrun>");
    terminal.wait_until_raw();
    expect_answer("sho\tотв\t#7\r", "42.0000000");
    expect_answer("\x1B[A+1\r", "43.0000000");
    expect_answer("sav\t", "savail  savevalue");
    expect_answer("\x7F\x7F\x7Fshow 44\r", "44.0000000");
    terminal.press("\x04");
    EXPECT_EQ(terminal.finish(), 0);
}

}  // namespace
}  // namespace simrun::test
