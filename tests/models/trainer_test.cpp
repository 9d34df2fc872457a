// An operator's lines, the record of them, and the state that a front end reads.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/program.hpp"

namespace simrun::test {
namespace {

class TrainerRun : public testing::Test {
protected:
    TrainerRun() {
        folder.write("desk.gps",
                     "Inbox PLACE\n"
                     "Work  TRANSITION T Inbox,,2,,(SetSave(Last,P1))\n"
                     "Note  EVENT (SetSave(Last,EventArg()))\n"
                     "      OPERATOR Inbox,Note\n"
                     "Seen  WATCH X$Last\n"
                     "      PACE 60,0,2\n"
                     "      START 1\n"
                     "      SHOW \"after\"\n");
    }

    Outcome run(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "desk.gps");
        return run_program(folder.path(), std::move(arguments));
    }

    ScratchFolder folder;
};

// The token of time 0.5 is worked on until 2.5, so the place is full at 1.
TEST_F(TrainerRun, WritesEachFrameAndEachLine) {
    const Outcome outcome = run({"--act", "0.5,inbox,7", "--act", "1,Inbox", "--act", R"(3,Note,"a,""b")", "--act",
                                 "5,HALT", "--state", "state.jsonl", "--record", "lines.txt"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, testing::Not(testing::HasSubstr("after")));
    EXPECT_THAT(outcome.err, testing::HasSubstr("place INBOX is full"));
    EXPECT_EQ(folder.read("state.jsonl"),
              R"({"type":"start","time":0,"scale":60,"inputs":["INBOX","NOTE"],"watches":["SEEN"]}
{"type":"state","time":0,"seconds":0,"values":{"SEEN":0},"places":{},"busy":[]}
{"type":"input","time":0.5,"name":"INBOX","value":7}
{"type":"error","time":1,"message":"place INBOX is full"}
{"type":"state","time":2,"seconds":120,"values":{"SEEN":0},"places":{"INBOX":1},"busy":["WORK"]}
{"type":"input","time":3,"name":"NOTE","value":"a,\"b"}
{"type":"state","time":4,"seconds":240,"values":{"SEEN":"a,\"b"},"places":{},"busy":[]}
{"type":"input","time":5,"name":"HALT","value":0}
{"type":"end","time":5,"reason":"halt"}
)");
    EXPECT_EQ(folder.read("lines.txt"), "; simrun-record 1\n0.5,INBOX,7\n3,NOTE,\"a,\"\"b\"\n5,HALT\n");
}

TEST_F(TrainerRun, ReplaysARecordExactly) {
    run({"--act", "0.1,Inbox,0.30000000000000004", "--act", "7,HALT", "--state", "first", "--record", "lines.txt"});
    EXPECT_EQ(run({"--input", "lines.txt", "--pace", "0", "--state", "second"}).status, 0);
    EXPECT_THAT(folder.read("first"), testing::HasSubstr(R"("SEEN":0.30000000000000004)"));
    EXPECT_EQ(folder.read("second"), folder.read("first"));
}

// Version 0.1.0 wrote these bytes for this model. Users have such records, so never change them.
TEST_F(TrainerRun, ReplaysARecordOfTheFirstRelease) {
    folder.write("lines.txt", "; simrun-record 1\n0.5,INBOX,7\n3,NOTE,\"a,\"\"b\"\n5,HALT\n");
    EXPECT_EQ(run({"--input", "lines.txt", "--state", "state.jsonl"}).status, 0);
    EXPECT_THAT(folder.read("state.jsonl"), testing::EndsWith(R"({"type":"input","time":0.5,"name":"INBOX","value":7}
{"type":"state","time":2,"seconds":120,"values":{"SEEN":0},"places":{"INBOX":1},"busy":["WORK"]}
{"type":"input","time":3,"name":"NOTE","value":"a,\"b"}
{"type":"state","time":4,"seconds":240,"values":{"SEEN":"a,\"b"},"places":{},"busy":[]}
{"type":"input","time":5,"name":"HALT","value":0}
{"type":"end","time":5,"reason":"halt"}
)"));
}

// Version 0.1.0 gave these values for this record. The library's components have had new parts since.
TEST_F(TrainerRun, ReplaysARecordOfTheFirstReleaseWithTheLibrary) {
    folder.write("desk.gps",
                 "       INCLUDE \"sources.gps\"\n"
                 "       INCLUDE \"servers.gps\"\n"
                 "Fault  PLACE\nMended PLACE\nJobs PLACE ALL\nDone PLACE ALL\n"
                 "Wear   INSTANCE Fault_Generator,Fault,Mended,(Exponential(1,0,5))\n"
                 "Mend   TRANSITION T Fault,Mended,(Uniform(1,1,2))\n"
                 "Lathe  INSTANCE Breaking_Server,Jobs,Done,(Uniform(1,5,9)),(Exponential(1,0,6)),1\n"
                 "       OPERATOR Jobs\n"
                 "Faults WATCH EPA$Fault\n"
                 "Made   WATCH EPA$Done\n"
                 "       START 1\n");
    folder.write("lines.txt", "; simrun-record 1\n2,JOBS,0\n3,JOBS,0\n30,JOBS,0\n60,HALT\n");
    EXPECT_EQ(run({"--input", "lines.txt", "--state", "state.jsonl"}).status, 0);
    EXPECT_THAT(folder.read("state.jsonl"),
                testing::HasSubstr(R"("values":{"FAULTS":0.26324262515305297,"MADE":1.8639383916898926})"));
}

TEST_F(TrainerRun, ARecordForgetsWhatItsInstructorTookBack) {
    folder.write("lines.txt", "; simrun-record 1\n2,NOTE,1\n4,NOTE,2\n6,HALT\n/BACK,4\n6,/INJECT,NOTE,3\n8,HALT\n");
    EXPECT_EQ(run({"--input", "lines.txt", "--record", "again.txt", "--state", "state.jsonl"}).status, 0);
    EXPECT_EQ(folder.read("again.txt"), "; simrun-record 1\n2,NOTE,1\n6,/INJECT,NOTE,3\n8,HALT\n");
    EXPECT_THAT(folder.read("state.jsonl"),
                testing::HasSubstr(R"({"type":"inject","time":6,"name":"NOTE","value":3})"));
}

TEST_F(TrainerRun, RecordsALineThatStopsTheRun) {
    folder.write("desk.gps", "Sorted PLACE ALL,P$Due\nGENERATE 9\nTERMINATE 1\nSTART 1\n");
    EXPECT_EQ(run({"--act", "2,/INJECT,Sorted", "--record", "lines.txt"}).status, 3);
    EXPECT_EQ(folder.read("lines.txt"), "; simrun-record 1\n2,/INJECT,SORTED,0\n");
}

TEST_F(TrainerRun, RefusesARecordOfALaterVersion) {
    folder.write("lines.txt", "; simrun-record 2\n5,HALT\n");
    const Outcome outcome = run({"--input", "lines.txt"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr("lines.txt:1: this simrun reads records of version 1 only"));
}

TEST_F(TrainerRun, HaltsAtAStandstillOnceLiveInputHasEnded) {
    EXPECT_EQ(run({"--input", "-", "--pace", "1e6", "--record", "lines.txt"}).status, 0);
    EXPECT_EQ(folder.read("lines.txt"), "; simrun-record 1\n0,HALT\n");
}

TEST_F(TrainerRun, CallsAStandstillWithoutAnOperatorADeadlock) {
    EXPECT_EQ(run({"--state", "state.jsonl"}).status, 3);
    EXPECT_THAT(folder.read("state.jsonl"), testing::EndsWith("\"reason\":\"deadlock\"}\n"));
}

TEST_F(TrainerRun, RefusesBadLinesBeforeItRuns) {
    for (const char* line : {"Inbox", "-1,Inbox", "1,Work", "1,Inbox,1+1", "1,Inbox,\"a", "1,", "1,Inbox,nan", "/PAUSE",
                             "/SPEED,2", "/INJECT,Inbox", "1,/INJECT,Work"}) {
        const Outcome outcome = run({std::string("--act=") + line, "--record", "lines.txt"});
        EXPECT_EQ(outcome.status, 2) << line;
        EXPECT_THAT(outcome.err, testing::HasSubstr(line));
        EXPECT_FALSE(folder.has("lines.txt"));
    }
}

TEST_F(TrainerRun, KeepsTheOldRecordIfAnotherOutputIsRefused) {
    folder.write("lines.txt", "5,HALT\n");
    for (const char* flag : {"--state", "-o", "--trace-file"}) {
        EXPECT_EQ(run({"--pace", "1e6", "--record", "lines.txt", flag, "missing/file"}).status, 2) << flag;
        EXPECT_EQ(folder.read("lines.txt"), "5,HALT\n") << flag;
    }
}

TEST_F(TrainerRun, NeverWritesOverTheModel) {
    const std::string model = folder.read("desk.gps");
    EXPECT_EQ(run({"--record", "desk.gps"}).status, 2);
    EXPECT_EQ(run({"--state", "./desk.gps"}).status, 2);
    EXPECT_EQ(folder.read("desk.gps"), model);
}

}  // namespace
}  // namespace simrun::test
