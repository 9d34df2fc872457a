// An operator's lines as they come down a pipe, and those that come too late.
#include "process/shell.hpp"

namespace simrun::test {
namespace {

using LiveInput = InShell;

constexpr const char* desk_model = "Note EVENT (SetSave(Last,EventArg()))\nOPERATOR Note\nPACE 1,1000\nSTART 1\n";

// Each part is sent only when the one before has had its effect, which the run must therefore write at once.
TEST_F(LiveInput, ActsWhileThePipeIsOpen) {
    const Outcome outcome = shell(desk_model, R"sh(
await() { until grep -qs "$1" "$2"; do sleep 0.01; done; }
(printf 'Note,1\nPump\nNo'; await '"error"' state; await NOTE,1 record; printf 'te,"two"') |
    simrun model.gps --input - --record record --state state)sh");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("PUMP is not an operator input"), Not(HasSubstr("the run ended"))));
    EXPECT_THAT(folder.read("record"),
                testing::MatchesRegex("; simrun-record 1\n[0-9]+,NOTE,1\n[0-9]+,NOTE,\"two\"\n[0-9]+,HALT\n"));
}

TEST_F(LiveInput, ALineAfterTheEndGetsAWarning) {
    const Outcome late = shell(desk_model, "simrun model.gps --act 1,Note --act 2,HALT --act 2,Note --act 9,Note");
    EXPECT_EQ(late.status, 0);
    EXPECT_THAT(late.err, HasSubstr("the run ended at time 2, before 2 of the operator's lines were applied"));
    EXPECT_EQ(shell(desk_model, "simrun model.gps --act 1,Note --act 2,HALT").err, "");

    folder.write("lines", "1e9,Note\nHALT\n");
    EXPECT_THAT(shell(desk_model, "simrun model.gps --input - <lines").err, HasSubstr("before 1 of the operator's"));
}

}  // namespace
}  // namespace simrun::test
