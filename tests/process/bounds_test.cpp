// --max-seconds, --max-memory and ulimit -v. Each model would never end, so no test depends on the machine's speed.
#include "process/shell.hpp"

namespace simrun::test {
namespace {

using TimeBound = InShell;

void expect_out_of_time(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 4) << outcome.err;
    EXPECT_THAT(outcome.err, EndsWith(" s was reached; raise it with --max-seconds\n"));
}

// On a slow machine the time may be up before the run has begun, and then there is nothing to report.
class TimeBoundInRun : public InShell {
protected:
    Outcome run_until_it_reports(const std::string& model, const std::string& options) const {
        for (double seconds = 0.1;; seconds *= 2) {
            Outcome outcome = shell(model, "simrun model.gps --max-seconds " + std::to_string(seconds) + " " + options);
            expect_out_of_time(outcome);
            if (HasFailure() || seconds > 20 || outcome.err.find("stopped at time") != std::string::npos ||
                outcome.err.find("cut short") != std::string::npos) {
                return outcome;
            }
        }
    }
};

TEST_F(TimeBoundInRun, EndsEveryKindOfWork) {
    for (const std::string model : {
             endless_model,
             "GENERATE 1\nAgain TEST L AC1,0,Again2\nTERMINATE 1\nAgain2 TRANSFER ,Again\nSTART 1\n",
             "PROCEDURE Spin() BEGIN WHILE (1) DO Turns = 1; END;\nGENERATE 1\nPLUS (Spin())\nTERMINATE 1\nSTART 1\n",
             "Pos EQU 1\nVel EQU 0\nPos INTEGRATE (Vel)\nVel INTEGRATE (-Pos)\nGENERATE 1e12\nTERMINATE 1\nSTART 1\n",
             "PACE 1\nGENERATE 1e6\nTERMINATE 1\nSTART 1\n",
         }) {
        SCOPED_TRACE(model);
        const Outcome outcome = run_until_it_reports(model, "--max-instant 9000000000000000 -c 'SHOW \"later\"'");
        EXPECT_THAT(outcome.out, AllOf(HasSubstr(report_title), Not(HasSubstr("later"))));
    }
}

TEST_F(TimeBoundInRun, IsCalledALimitInDataFormats) {
    EXPECT_THAT(run_until_it_reports(endless_model, "--format json --state state").out,
                ContainsRegex("\"outcome\": ?\"limit\""));
    EXPECT_THAT(folder.read("state"), EndsWith("\"reason\":\"limit\"}\n"));
}

TEST_F(TimeBoundInRun, LeavesAStudyItsFirstReplicationsAndItsJournal) {
    const std::string study = "--measure AC1 --replications 1000000000000 --journal journal --format csv";
    const std::string model = "GENERATE 7\nTERMINATE 1\nSTART 10000\n";
    EXPECT_THAT(run_until_it_reports(model, study).out, HasSubstr("70000"));
    const std::string first = folder.read("journal");
    expect_out_of_time(shell(model, "simrun model.gps --max-seconds 0.15 " + study));
    EXPECT_TRUE(folder.read("journal").starts_with(first));
}

TEST_F(TimeBoundInRun, IsNamedInAStudysOwnOutput) {
    const std::string study = "--measure AC1 --replications 1000000000000";
    const std::string model = "GENERATE 7\nTERMINATE 1\nSTART 10000\n";
    EXPECT_THAT(run_until_it_reports(model, study).out, HasSubstr("A limit cut the study short"));
    EXPECT_THAT(run_until_it_reports(model, study + " --format json").out, ContainsRegex("\"outcome\": ?\"limit\""));
}

TEST_F(TimeBound, EndsAnExperimentAndAStudyThatHasNothingYet) {
    expect_out_of_time(shell(R"(GENERATE 1
TERMINATE 1
EXPERIMENT Endless() WHILE (1) DO DoCommand("START 1,NP");
CONDUCT Endless()
)",
                             "simrun model.gps --max-seconds 0.1"));
    for (const std::string options : {"--replications 4", "--warmup auto"}) {
        expect_out_of_time(shell(endless_model, "simrun model.gps --max-seconds 0.1 -o report " + options));
        EXPECT_FALSE(folder.has("report"));
    }
}

TEST_F(TimeBound, DoesNotHoldUpARunThatEnds) {
    const Outcome outcome = shell("SHOW 7\n", "simrun model.gps --max-seconds 1e9");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "7.0000000\n");
}

TEST_F(TimeBound, RefusesWhatIsNoBound) {
    for (const std::string options :
         {"--max-seconds 0", "--max-seconds nan", "--max-seconds 1,5", "--max-seconds 2e9", "--max-seconds 1 -i",
          "--max-memory 500", "--max-memory 0.5M", "--max-memory G", "--max-memory 1X", "--max-memory 1G -i"}) {
        const Outcome outcome = shell("SHOW 7\n", "simrun model.gps " + options);
        EXPECT_EQ(outcome.status, 2) << options;
        EXPECT_THAT(outcome.err, HasSubstr(options.substr(0, options.find(' '))));
    }
}

class MemoryBound : public InShell {
protected:
    // A sanitizer's allocator aborts where the ordinary one refuses.
    void SetUp() override {
        if (read_file(SIMRUN_PROGRAM).find("san_init") != std::string::npos) {
            GTEST_SKIP() << "simrun is built with a sanitizer";
        }
    }

    static constexpr const char* growing_queue =
        "GENERATE 1\nASSIGN 1,1\nSEIZE Desk\nADVANCE 1e16\nTERMINATE\n"
        "GENERATE 1e15\nTERMINATE 1\nSTART 1\n";
    static constexpr const char* complaint = "the memory limit of 40 MiB was reached; raise it with --max-memory\n";
};

TEST_F(MemoryBound, StopsARunWhichStillReports) {
    for (const std::string model : {
             growing_queue,
             "GENERATE 1\nADVANCE 1e9,1e8\nTERMINATE 1\nSTART 1\n",
             "GENERATE 1\nSPLIT 15000000,Gone\nGone TERMINATE 1\nSTART 1\n",
             "GENERATE 1\nSAVEVALUE XN1,1\nTERMINATE\nGENERATE 1e15\nTERMINATE 1\nSTART 1\n",
             ("INITIAL X$Text,\"ab\"\nGENERATE ,,,20\nSAVEVALUE Text,(Catenate(X$Text,X$Text))\nTERMINATE\n"
              "GENERATE 1\nSAVEVALUE XN1,(Catenate(X$Text,XN1))\nLINK Kept,FIFO\nGENERATE 1e15\nTERMINATE 1\nSTART "
              "1\n"),
         }) {
        SCOPED_TRACE(model);
        const Outcome outcome = shell(model, "simrun model.gps --max-memory 40M --hide savevalues");
        EXPECT_EQ(outcome.status, 4);
        EXPECT_THAT(outcome.err, EndsWith(complaint));
        EXPECT_THAT(outcome.out, HasSubstr(report_title));
    }
}

// The JSON library allocates even while it frees.
TEST_F(MemoryBound, EndsCleanlyWhenTheReportDoesNotFitEither) {
    const std::string model = "GENERATE 1\nSAVEVALUE XN1,1\nTERMINATE\nGENERATE 1e15\nTERMINATE 1\nSTART 1\n";
    for (const std::string size : {"3M", "5M", "8M", "12M", "17M"}) {
        const Outcome outcome = shell(model, "simrun model.gps --format json --max-memory " + size);
        EXPECT_EQ(outcome.status, 4) << size;
        EXPECT_THAT(outcome.err, HasSubstr("--max-memory"));
    }
}

// Its 9 million cells take at least 8 bytes each.
TEST_F(MemoryBound, RefusesOneHugeMatrixUntilItIsRaised) {
    const std::string model = "Grid MATRIX ,3000,3000\n";
    const Outcome outcome = shell(model, "simrun model.gps --max-memory 40M");
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("model.gps:1:"), EndsWith(complaint)));
    EXPECT_EQ(shell(model, "simrun model.gps --max-memory '0.5 GiB'").status, 0);
}

TEST_F(MemoryBound, EndsAStudyAndKeepsNoFailureInItsJournal) {
    const Outcome outcome =
        shell(growing_queue, "simrun model.gps --max-memory 40M --replications 4 --journal journal");
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.err, EndsWith(complaint));
    EXPECT_EQ(folder.read("journal").find('\n') + 1, folder.read("journal").size());
}

TEST_F(MemoryBound, DoesNotCountTheStacksOfThreads) {
    const std::string script = "simrun model.gps --max-memory 40M --replications 64 --jobs 32";
    EXPECT_EQ(shell("GENERATE 1\nTERMINATE 1\nSTART 1\n", script).status, 0);
}

TEST_F(MemoryBound, OfTheSystemIsMetCleanlyToo) {
    if (on_windows()) {
        GTEST_SKIP() << "Wine itself cannot start under ulimit -v";
    }
    for (const std::string options : {"", "--max-memory 1G"}) {
        const Outcome outcome = shell(growing_queue, "ulimit -v 100000; simrun model.gps " + options);
        EXPECT_EQ(outcome.status, 4);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("ulimit -v"), Not(HasSubstr("--max-memory"))));
        EXPECT_THAT(outcome.out, HasSubstr(report_title));
    }
}

}  // namespace
}  // namespace simrun::test
