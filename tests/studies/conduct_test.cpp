// However a study is shared out, stopped or resumed, nothing is lost and no digit changes.
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "studies/study_test.hpp"

namespace simrun::test {
namespace {

Words long_study() {
    return {"--sweep", "Service=0.4,0.6", "--replications", "1000", "--format", "csv"};
}

TEST_F(Studies, ThreadsChangeNoByte) {
    const Outcome alone = run(mm1, long_study() + Words{"--jobs", "1", "--raw", "alone.csv"});
    EXPECT_THAT(alone.out, HasSubstr("\n0.6,queues.LINE.average_content,1000,"));
    for (const char* jobs : {"2", "7"}) {
        EXPECT_EQ(run(mm1, long_study() + Words{"--jobs", jobs, "--raw", "shared.csv"}).out, alone.out);
        EXPECT_TRUE(folder.read("shared.csv") == folder.read("alone.csv"));
    }
}

TEST_F(Studies, RanksChangeNoByte) {
#ifdef SIMRUN_MPI_PROGRAM
    const std::string alone = run(mm1, long_study()).out;
    std::string command = fmt::format(
        "cd '{}' && '{}' -n 2 --allow-run-as-root --oversubscribe --timeout 120 --mca pml ob1 --mca btl self,tcp "
        "--mca btl_tcp_if_include lo --mca oob_tcp_if_include lo '{}' model.gps -o ranks.csv",
        folder.path().string(), SIMRUN_MPIRUN, SIMRUN_MPI_PROGRAM);
    for (const std::string& word : long_study()) {
        command += ' ' + word;
    }
    // NOLINTNEXTLINE(bugprone-command-processor): the test is of a shell command
    ASSERT_EQ(std::system(command.c_str()), 0);
    EXPECT_EQ(folder.read("ranks.csv"), alone);
#else
    GTEST_SKIP() << "MPI was not found";
#endif
}

TEST_F(Studies, AKilledStudyResumesToTheSameBytes) {
    const Words study{"--measure", "QA$Line", "--precision", "1%", "--until", "1000", "--format", "csv"};
    const Words journalled = study + Words{"--journal", "journal"};
    const Outcome whole = run(mm1, study);
    ASSERT_EQ(whole.status, 0);
    {
        Program killed(folder.path(), Words{"model.gps", "--jobs", "1"} + journalled);
        killed.wait_until([&] { return folder.has("journal") && folder.read("journal").size() > 2000; });
    }  // SIGKILL
    const std::string part = folder.read("journal");
    folder.write("journal", part.substr(0, part.size() - 5));  // as if it came in the middle of a write
    EXPECT_EQ(run(mm1, journalled).out, whole.out);
    const std::string finished = folder.read("journal");
    EXPECT_TRUE(finished.starts_with(part));
    EXPECT_EQ(run(mm1, journalled).out, whole.out);
    EXPECT_EQ(folder.read("journal").size(), finished.size());
}

// Every later release must read this text, and so have nothing to add to it.
TEST_F(Studies, AJournalOfVersionOneStillOpens) {
    const std::string stored = R"journal(simrun-journal 1 924313c199b3f533
1389e75f7905fdaa [[30.0],[],[],[],{}]
1389e75f7905fdaa [[30.0],[],[],[],{}]
)journal";
    folder.write("journal", stored);
    const Json clock = estimate("GENERATE 10\nTERMINATE 1\nSTART 3\n",
                                {"--measure", "AC1", "--replications", "2", "--journal", "journal"});
    EXPECT_EQ(clock["mean"], 30);
    EXPECT_EQ(folder.read("journal"), stored);
}

TEST_F(Studies, AJournalOfAnythingElseIsRefusedAndKept) {
    const Words study{"--replications", "3", "--journal", "journal"};
    const std::string reader = one_pass("OPEN (\"data.txt\")\nREAD 1\nSAVEVALUE 1,P1");
    folder.write("data.txt", "1\n");
    ASSERT_EQ(run(reader, study).status, 0);
    std::string journal = folder.read("journal");
    expect_refusal(mm1, study, "for another model");
    expect_refusal(reader, study + Words{"--seed", "2"}, "other options");
    expect_refusal(mm1, {"--replications", "3", "--journal", "data.txt"}, "is not a journal");
    EXPECT_EQ(folder.read("data.txt"), "1\n");
    folder.write("data.txt", "2\n");
    expect_refusal(reader, study, "data.txt, which has changed");
    EXPECT_EQ(folder.read("journal"), journal);
    folder.write("journal", journal.insert(journal.find("[[") + 2, "1"));
    expect_refusal(reader, study, "line 2 is damaged");
}

TEST_F(Studies, AStoppedReplicationIsCountedAndCanBeReplayed) {
    const std::string model = "Mean EQU 9\n" + one_pass("ADVANCE (Normal(1,Mean,1))");
    const Json study = json(model, {"--sweep", "Mean=1", "--measure", "AC1", "--replications", "100"}, 3);
    const Json& scenario = study["scenarios"][0];
    EXPECT_NEAR(scenario["stopped"], 16, 12);  // the share of a normal below one deviation
    EXPECT_EQ(scenario["stopped"].get<int>() + scenario["measures"][0]["n"].get<int>(), 100);

    const Json& stop = study["stops"][0];
    const std::string number = stop["replication"].dump();
    EXPECT_EQ(stop["command"], "simrun model.gps --set Mean=1 --rng xoshiro --seed 1 --replay " + number);
    const Outcome alone = run(model, {"--set", "Mean=1", "--replay", number});
    EXPECT_EQ(alone.status, 3);
    EXPECT_THAT(alone.err, HasSubstr(stop["cause"].get<std::string>()));
}

TEST_F(Studies, AMeasureThatFailsStopsItsReplication) {
    const Outcome outcome =
        run(docks, {"--measure", "1/Q1", "--replications", "1", "--star-multiplies", "-c", "REPORT"});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("simrun model.gps --command REPORT --star-multiplies --command 'SHOW 1/Q1'"));
}

TEST_F(Studies, EachReplicationHasItsOwnFiles) {
    const std::string model =
        one_pass("OPEN (\"log.txt\")\nWRITE \"own\"\nCLOSE\nOPEN (\"log.txt\")\nREAD 1\nSAVEVALUE 1,(Length(P1))");
    EXPECT_EQ(estimate(model, {"--measure", "X1", "--replications", "3"})["mean"], 3);
    EXPECT_FALSE(folder.has("log.txt"));
    for (const char* name : {"r1.txt", "r2.txt", "r3.txt"}) {
        EXPECT_THAT(folder.read(std::filesystem::path("log.txt.replications") / name), testing::StartsWith("own"));
    }
}

TEST_F(Studies, ACopyOfALogHasNoLinesOfAnEarlierRun) {
    for (const char* blocks : {"WRITE \"own\"", "SEEK 999\nWRITE \"own\"", "SEEK 3\nWRITE \"own\"",
                               "More READ 1,1,End\nTRANSFER ,More\nEnd WRITE \"own\""}) {
        folder.write("log.txt", "own\nold\nolder\n");
        ASSERT_EQ(run(one_pass(fmt::format("OPEN (\"log.txt\")\n{}\nCLOSE", blocks)), {"--replications", "2"}).status,
                  0);
        EXPECT_EQ(folder.read("log.txt.replications/r2.txt"), "own\r\n") << blocks;
        EXPECT_EQ(folder.read("log.txt"), "own\nold\nolder\n");
    }
}

TEST_F(Studies, ACopyOfALogMayDependOnTheOldLines) {
    folder.write("log.txt", "title\nrun 1\n");
    const std::string model = one_pass(
        "OPEN \"log.txt\"\nMore READ 1,1,End\nSAVEVALUE 1+,1\nTRANSFER ,More\n"
        "End SEEK 1\nWRITE \"title\"\nWRITE (Catenate(\"run \",X1))\nCLOSE");
    ASSERT_EQ(run(model, {"--replications", "2"}).status, 0);
    EXPECT_EQ(folder.read("log.txt.replications/r2.txt"), "title\r\nrun 2\r\n");
}

TEST_F(Studies, ACopyOfDataThatTheModelUpdatesIsWhole) {
    folder.write("stock.txt", "5\nbolts\n");
    const std::string model =
        "GENERATE 1\nOPEN (\"stock.txt\")\nREAD 1,1,Empty\nSEEK 1\nWRITE (P1+1),1,,Off\nCLOSE\nTERMINATE 1\n"
        "Empty TERMINATE\nSTART 1\n";
    ASSERT_EQ(run(model, {"--replications", "2"}).status, 0);
    EXPECT_EQ(folder.read("stock.txt.replications/r2.txt"), "6\r\nbolts\r\n");
}

TEST_F(Studies, TheManualShowsWhatItsCommandsPrint) {
    constexpr std::string_view prompt = "$ simrun ";
    std::istringstream page(read_file(SIMRUN_SOURCE_DIR "/docs/studies.md"));
    int commands = 0;
    for (std::string line; std::getline(page, line);) {
        if (!line.starts_with(prompt)) {
            continue;
        }
        ++commands;
        const std::string command = fmt::format("cd '{}' && '{}' {} >'{}' 2>&1", SIMRUN_SOURCE_DIR, SIMRUN_PROGRAM,
                                                line.substr(prompt.size()), (folder.path() / "out").string());
        // NOLINTNEXTLINE(bugprone-command-processor): the test is of a shell command
        ASSERT_EQ(std::system(command.c_str()), 0) << line;
        while (std::getline(page, line) && line != "```") {
            EXPECT_THAT(folder.read("out"), HasSubstr(line == "..." ? "" : line));
        }
    }
    EXPECT_GT(commands, 0);
}

TEST_F(Studies, CtrlCLeavesNoResults) {
    folder.write("model.gps", mm1);
    Program program(folder.path(), {"model.gps", "--replications", "1000000000", "--journal", "journal", "-o", "out"});
    program.wait_until([&] { return folder.has("journal"); });
    program.interrupt();
    EXPECT_EQ(program.finish().status, 130);
    EXPECT_FALSE(folder.has("out"));
}

}  // namespace
}  // namespace simrun::test
