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

// Each Note adds its value to a log, and the value 9 also makes a second file. The model prints after times 2 and 6.
// It is too slow to get anywhere until it is given a speed.
constexpr const char* logging_model = R"(
PROCEDURE Add(File) BEGIN
   Open(1,File);
   Seek(1,Count+2);
   Write(1,Catenate("note ",String(EventArg())));
   Close(1);
END;
PROCEDURE Log() BEGIN
   Add("log.txt");
   IF (EventArg()=9) THEN Add("nine.txt");
   Count = Count+1;
END;
Count EQU 0
Note  EVENT (Log())
      OPERATOR Note
Notes WATCH Count
      GENERATE 2
      TERMINATE 1
      PACE 1,0.001
      START 1,NP
      SHOW Catenate("early ",String(Count))
      START 2,NP
      SHOW Catenate("late ",String(Count))
      START 1000000,NP
)";

std::string second_try(const std::string& options) {
    return R"sh(
echo old >log.txt
await() { until grep -qs "$1" state; do sleep 0.01; done; }
(printf '1,Note,1\n4,Note,9\n5,Note,9\n/SPEED,100\n'; await '"state","time":8,'
    printf '/PAUSE\n/BACK,3\n5,/INJECT,Note,2\n9,HALT\n/RESUME\n') |
    simrun model.gps --input - --record record --state state )sh" +
           options;
}

TEST_F(LiveInput, GoingBackLeavesTheFilesOfTheLastTry) {
    const std::string options = "--hide clock --trace-file trace -o report";
    const Outcome outcome = shell(logging_model, second_try(options));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(folder.read("log.txt"), "old\r\nnote 1\r\nnote 2\r\n");
    EXPECT_FALSE(folder.has("nine.txt"));
    EXPECT_EQ(folder.read("record"),
              "; simrun-record 1\n1,NOTE,1\n4,NOTE,9\n5,NOTE,9\n/BACK,3\n5,/INJECT,NOTE,2\n9,HALT\n");
    const std::string state = folder.read("state");
    EXPECT_THAT(state, ContainsRegex(R"("type":"back","time":3,"from":[0-9]+\}
\{"type":"state","time":3,"seconds":3,"values":\{"NOTES":1\}[^
]*
\{"type":"pace","time":3,"speed":100,"paused":false\})"));

    // The date is the one line that may differ.
    const std::string undated = " && grep -v '[0-9]:[0-9][0-9]:' report >undated";
    run_script("true" + undated);
    const std::string report = folder.read("undated");
    const std::string trace = folder.read("trace");
    EXPECT_THAT(report, AllOf(HasSubstr("early 1"), HasSubstr("late 2"), Not(HasSubstr("late 3"))));
    EXPECT_EQ(run_script("simrun model.gps --input record --pace 0 --state replayed " + options + undated).status, 0);
    EXPECT_EQ(folder.read("undated"), report);
    EXPECT_EQ(folder.read("trace"), trace);
    EXPECT_THAT(folder.read("replayed"), EndsWith(state.substr(state.rfind(R"({"type":"state","time":4,)"))));
}

TEST_F(LiveInput, GoingBackKeepsACopyOfAnEditedFile) {
    const Outcome outcome = shell(logging_model, R"sh(
echo taken >nine.1.txt
await() { until grep -qs "$1" state; do sleep 0.01; done; }
(printf '4,Note,9\n/SPEED,100\n'; await '"state","time":5,'; echo remark >>nine.txt; printf '/BACK,3\n5,HALT\n') |
    simrun model.gps --input - --state state)sh");
    EXPECT_THAT(outcome.err, HasSubstr("it is kept as nine.2.txt"));
    EXPECT_EQ(folder.read("nine.2.txt"), "note 9\r\nremark\n");
    EXPECT_EQ(folder.read("nine.1.txt"), "taken\n");
    EXPECT_FALSE(folder.has("nine.txt"));
    EXPECT_FALSE(folder.has("log.1.txt"));
}

TEST_F(LiveInput, GoingBackPrintsNothingTwice) {
    EXPECT_THAT(shell(logging_model, second_try("")).out, testing::StartsWith("\"early 1\"\n\"late 3\"\n\"late 2\"\n"));
}

TEST_F(LiveInput, TheEndOfInputEndsAPause) {
    const Outcome outcome = shell(desk_model, "echo /PAUSE | simrun model.gps --input - --state state");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(folder.read("state"), AllOf(HasSubstr(R"("paused":true)"), HasSubstr(R"("paused":false)")));
}

}  // namespace
}  // namespace simrun::test
