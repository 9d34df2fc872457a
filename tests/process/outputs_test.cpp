// What becomes of output files at a full disk, a closed pipe or a kill, and what they may never replace.
#include <fcntl.h>
#include <unistd.h>

#include "process/shell.hpp"

namespace simrun::test {
namespace {

using Outputs = InShell;
using Names = std::set<std::string>;

// Each of its outputs is longer than 512 bytes, which is what `ulimit -f 1` allows.
std::string trainer_model() {
    return "Note EVENT (SetSave(Last,EventArg()))\nOPERATOR Note\nSeen WATCH X$Last\nPACE 1,0\n"
           "GENERATE 1\nQUEUE Line\nSEIZE Desk\nDEPART Line\nADVANCE 0.5\nRELEASE Desk\nTERMINATE 1\nSTART 100\n";
}

std::string many_acts() {
    std::string acts;
    for (int time = 1; time < 90; ++time) {
        acts += " --act " + std::to_string(time) + ",Note,123456";
    }
    return acts;
}

TEST_F(Outputs, AFullDiskLeavesTheOldFile) {
    for (const std::string& options :
         std::vector<std::string>{"-o old.dot", "--format json -o old.dot", "--replications 2 -o old.dot",
                                  "--trace-file old.dot", "--diagram old.dot", "--replications 2 --raw old.dot",
                                  "--pace 0 --state old.dot", "--pace 0 --record old.dot" + many_acts()}) {
        SCOPED_TRACE(options);
        folder.write("old.dot", "old");
        const Outcome outcome = shell(trainer_model(), "ulimit -f 1; simrun model.gps >/dev/null " + options);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err,
                    HasSubstr(on_windows() ? "cannot write old.dot: " : "cannot write old.dot: File too large"));
        EXPECT_EQ(folder.read("old.dot"), "old");
        EXPECT_EQ(files(), (Names{"model.gps", "old.dot"}));
    }
}

TEST_F(Outputs, AFullDiskEndsAStudyAtOnce) {
    EXPECT_EQ(shell(trainer_model(), "simrun model.gps --replications 1000000000000 --raw /dev/full").status, 2);
}

// Half of the line 7,NOTE,123456 would replay as another value.
TEST_F(Outputs, AFullDiskLeavesWholeLinesInAFileThatGrows) {
    for (const std::string& options : std::vector<std::string>{"--record log" + many_acts(), "--state log",
                                                               "--measure AC1 --replications 99 --journal log"}) {
        SCOPED_TRACE(options);
        EXPECT_EQ(shell(trainer_model(), "rm -f log; ulimit -f 1; simrun model.gps >/dev/null " + options).status, 2);
        EXPECT_GT(folder.read("log").size(), 256);
        EXPECT_THAT(folder.read("log"), EndsWith("\n"));
    }
}

TEST_F(Outputs, ADataStreamThatIsLostFailsTheRunThoughTheModelGoesOn) {
    folder.write("data.txt", "old");
    const std::string model = "GENERATE ,,,1\nOPEN \"data.txt\"\nWRITE \"" + std::string(600, 'x') +
                              "\"\nCLOSE 1\nSAVEVALUE Code,P1\nTERMINATE 1\nSTART 1,NP\nSHOW X$Code\n";
    const Outcome outcome = shell(model, "ulimit -f 1; simrun model.gps");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "41.0000000\n");
    EXPECT_EQ(folder.read("data.txt"), "old");
    EXPECT_EQ(files(), (Names{"model.gps", "data.txt"}));
}

TEST_F(Outputs, AStandardOutputThatTakesNothingIsAFailure) {
    for (const std::string rest :
         {"model.gps >/dev/full", "model.gps --trace >/dev/full", "--help >/dev/full", "model.gps --state - >/dev/full",
          "model.gps --replications 2 >/dev/full", "model.gps --trace-file trace >&-"}) {
        EXPECT_EQ(shell(trainer_model(), "simrun " + rest).status, 2) << rest;
    }
}

// On other file systems a draft has a name from the start, and a kill leaves it behind.
bool has_nameless_files(const ScratchFolder& folder) {
    const int file = open(folder.path().c_str(), O_WRONLY | O_TMPFILE, S_IRWXU);
    return file >= 0 && close(file) == 0;
}

TEST_F(Outputs, AClosedPipeEndsTheRunAndLeavesTheOldFile) {
    for (const std::string setting : {"", "trap '' PIPE; "}) {
        folder.write("report", "old");
        shell(endless_model, setting + "(simrun model.gps --trace -o report; echo $? >status) | head -n 1");
        EXPECT_NE(folder.read("status"), "0\n");
        EXPECT_EQ(folder.read("report"), "old");
        EXPECT_TRUE(files() == (Names{"model.gps", "report", "status"}) || !has_nameless_files(folder));
    }
}

TEST_F(Outputs, AKillLeavesTheOldFilesAndNoDrafts) {
    const std::string model = std::string("GENERATE ,,,1\nOPEN \"begun\"\nWRITE 1\nCLOSE\nTERMINATE\n") + endless_model;
    for (const std::string signal : {"TERM", "KILL"}) {
        for (const std::string options : {"-o a --trace-file b --trace-until 9", "--pace 0 --state a --record b",
                                          "--replications 1 -o a --raw b"}) {
            SCOPED_TRACE(options);
            folder.write("a", "old");
            folder.write("b", "old");
            std::string script = "simrun model.gps " + options;
            script += " &\nuntil [ -f begun ] || [ -f begun*/r1 ]; do sleep 0.01; done\nkill -" + signal;
            script += " $!; wait $!; status=$?; rm -r begun*\n";
            if (on_windows()) {
                // Wine's server removes a draft a moment after the process has gone.
                script += "while ls -A | grep -q ^.simrun-; do sleep 0.01; done\n";
            }
            const Outcome outcome = shell(model, script + "exit $status");
            EXPECT_EQ(outcome.status, signal == "TERM" ? 128 + 15 : 128 + 9);
            EXPECT_EQ(folder.read("a") + folder.read("b"), "oldold");
            EXPECT_TRUE(files() == (Names{"model.gps", "a", "b"}) || !has_nameless_files(folder));
        }
    }
}

const std::vector<std::string> output_flags{
    "-o", "--trace-file", "--diagram", "--state", "--record", "--replications 2 --raw", "--replications 2 --journal"};

TEST_F(Outputs, NeverReplaceTheModelOrWhatItIncludes) {
    const std::string model = "INCLUDE \"part.dot\"\nSTART 1\n";
    const std::string part = "GENERATE 1\nTERMINATE 1\n";
    folder.write("part.dot", part);
    shell(model, "ln -s model.gps soft.dot; ln model.gps hard.dot");
    for (const std::string& flag : output_flags) {
        for (const char* name : {" soft.dot", " hard.dot", " ./part.dot"}) {
            const Outcome outcome = shell(model, "simrun model.gps " + flag + name);
            EXPECT_EQ(outcome.status, 2) << flag << name;
            EXPECT_THAT(outcome.err, ContainsRegex("would replace (the model|part.dot, which the model includes);"));
            EXPECT_EQ(folder.read("model.gps") + folder.read("part.dot"), model + part);
        }
    }
}

TEST_F(Outputs, NeverReplaceEachOther) {
    for (const std::string options :
         {"-o new --trace-file ./new", "-o new --trace-file NEW", "--state new --record new",
          "--trace-file new --record new", "--input new --record new", "--replications 2 --raw new --journal new"}) {
        const Outcome outcome = shell(trainer_model(), "simrun model.gps " + options);
        EXPECT_EQ(outcome.status, 2) << options;
        EXPECT_THAT(outcome.err, HasSubstr("would replace"));
        EXPECT_EQ(files(), Names{"model.gps"});
    }
    EXPECT_EQ(shell(trainer_model(), "simrun model.gps -o /dev/null --trace-file /dev/null").status, 0);
}

TEST_F(Outputs, NeverReplaceTheDataThatTheModelOpens) {
    folder.write("data.txt", "old");
    const Outcome outcome =
        shell("SHOW 1\nGENERATE 1\nOPEN \"data.txt\"\nTERMINATE 1\nSTART 1\n", "simrun model.gps -o data.txt");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("the report would replace data.txt, which the model opens"));
    EXPECT_EQ(folder.read("data.txt"), "old");
}

TEST_F(Outputs, NeverReplaceAFileWhoseNameTheModelComputes) {
    const std::string model = "GENERATE ,,3,1\nOPEN (Catenate(\"da\",\"ta\"))\nTERMINATE\n" + trainer_model();
    for (const std::string options :
         {"-o data", "--trace-file data", "--state data --record other", "--record data --state new --act 1,Note",
          "--pace 1e9 --state data", "--pace 0 --record data", "--replications 2 --raw data",
          "--replications 2 --journal data"}) {
        SCOPED_TRACE(options);
        folder.write("data", "old");
        folder.write("other", "old");
        EXPECT_EQ(shell(model, "simrun model.gps " + options).status, 2);
        EXPECT_EQ(folder.read("data") + folder.read("other"), "oldold");
        EXPECT_EQ(files(), (Names{"model.gps", "data", "other"}));
    }
}

// The run would never end.
TEST_F(Outputs, OneThatCannotBeWrittenIsFoundBeforeTheRunAndTheOthersStay) {
    // Windows has no device that is always full.
    shell(endless_model, on_windows() ? "mkdir folder.dot full.dot" : "mkdir folder.dot; ln -s /dev/full full.dot");
    for (const std::string& flag : output_flags) {
        for (const std::string& name :
             {std::string("none/a.dot"), std::string("model.gps/a.dot"), std::string("folder.dot"),
              std::string("full.dot"), std::string(300, 'a') + ".dot"}) {
            const char* const other = flag == "--record" ? " --state old" : flag == "--state" ? " --record old" : "";
            folder.write("old", "old");
            std::string script = "simrun model.gps " + flag;
            EXPECT_EQ(shell(endless_model, script.append(" ").append(name).append(other)).status, 2) << script;
            EXPECT_EQ(folder.read("old"), "old") << script;
        }
    }
    EXPECT_EQ(shell(endless_model, "ulimit -f 0; simrun model.gps -o old").status, 2);
    if (!on_windows()) {
        EXPECT_EQ(shell(endless_model, "simrun model.gps >&-").status, 2);
        EXPECT_EQ(shell(endless_model, "simrun model.gps >/dev/full").status, 2);
    }
}

TEST_F(Outputs, AnEndingThatPromisesAnotherFormatGetsAdvice) {
    const auto messages = [&](const std::string& options) {
        const Outcome outcome = shell(trainer_model(), "simrun model.gps " + options);
        EXPECT_EQ(outcome.status, 0);
        return outcome.err;
    };
    EXPECT_EQ(messages("-o a.HTML"), "simrun: warning: a.HTML gets plain text; for HTML, add --format html\n");
    EXPECT_THAT(messages("-o a.json"), HasSubstr("--format json"));
    EXPECT_THAT(messages("--replications 2 -o a.csv"), HasSubstr("--format csv"));
    EXPECT_THAT(messages("-o a.svg"), HasSubstr("--diagram"));
    EXPECT_THAT(messages("--trace-file a.jsonl"), HasSubstr("--trace-format jsonl"));
    EXPECT_EQ(messages("-o a.txt") + messages("-o a.csv --format csv") + messages("-o a.csv --format text"), "");
}

TEST_F(Outputs, NoModelCanChangeThem) {
    folder.write("vandal.gps", "GENERATE ,,,1\nOPEN \"a.dot\"\nWRITE 1\nCLOSE\nTERMINATE 1\nSTART 1,NP\n");
    std::vector<std::string> all_options = output_flags;
    for (const std::string format : {"text", "json", "csv", "html"}) {
        all_options.push_back("--format " + format + " -o");
        all_options.push_back("--replications 2 --format " + format + " -o");
    }
    all_options.insert(all_options.end(), {"--trace-format jsonl --trace-file", "--trace-chains --trace-file"});
    for (const std::string& options : all_options) {
        SCOPED_TRACE(options);
        ASSERT_EQ(shell(trainer_model(), "rm -f a.dot; simrun model.gps " + options + " a.dot").status, 0);
        const Outcome outcome = shell("", "simrun vandal.gps");
        EXPECT_EQ(outcome.status, 3);
        EXPECT_THAT(outcome.err, HasSubstr("a.dot is a report"));
    }
}

TEST_F(Outputs, HoldNoControlCodes) {
    const std::string codes = "\x1B]0;title\x07\x08\x7F\u009B\x9B\u202E";
    folder.write("data.txt", "a" + codes + "z\n");
    const std::string model =
        "Seen WATCH X$Text\nPACE 1,0\nGENERATE ,,,1\nOPEN \"data.txt\"\nREAD 1\nSAVEVALUE Text,P1\nADVANCE 2\n"
        "TERMINATE 1\nSTART 1\nSHOW X$Text\n";
    for (const std::string options :
         {"", "--trace", "--format csv", "--format json", "--format html", "--state -",
          "-c 'SHOW Open(2,Catenate(X$Text,\"/../../a\"))' -c 'SHOW Open(3,X$Text)' -c 'SHOW Read(3)'",
          "-i <<'END'\ncontinue\nSHOW X$Text\nEND"}) {
        const Outcome outcome = shell(model, "simrun model.gps " + options);
        EXPECT_THAT(outcome.out, HasSubstr("]0;title")) << options << outcome.err;
        const std::string all = outcome.out + outcome.err;
        EXPECT_EQ(all.find_first_of("\x1B\x07\x08\x7F\x9B"), std::string::npos) << options;
        EXPECT_THAT(all, Not(HasSubstr("\u202E"))) << options;
    }
    EXPECT_EQ(shell("", "simrun model.gps -c 'SHOW \"Я\t\x1B[2J\"'").out, "\"Я\t<U+001B>[2J\"\n");
    EXPECT_EQ(shell("; \x1B\f\n", "simrun model.gps --print-source").out, "; \x1B\f\n");
}

TEST_F(Outputs, ADataStreamNeverReplacesTheModelOrWhatItIncludes) {
    folder.write("part.txt", "TERMINATE 1\n");
    for (const std::string name : {"MODEL.GPS", "part.txt"}) {
        const std::string model = "GENERATE 1\nOPEN \"" + name + "\"\nWRITE 1\nCLOSE\nINCLUDE \"part.txt\"\nSTART 1\n";
        const Outcome outcome = shell(model, "simrun model.gps");
        EXPECT_EQ(outcome.status, 3);
        EXPECT_THAT(outcome.err, HasSubstr("model.gps:2:6: error: the data stream would replace"));
        EXPECT_EQ(folder.read("model.gps") + folder.read("part.txt"), model + "TERMINATE 1\n");
    }
}

// The study itself makes a folder of that name.
TEST_F(Outputs, AStudyPrintsItsFindingsThoughItsRawFileCannotBePutInPlace) {
    const Outcome outcome = shell("GENERATE 1\nOPEN \"log\"\nWRITE 1\nCLOSE\nSAVEVALUE Total,7\nTERMINATE 1\nSTART 1\n",
                                  "simrun model.gps --replications 2 --raw log.replications");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("log.replications"));
    EXPECT_THAT(outcome.out, HasSubstr("TOTAL"));
}

}  // namespace
}  // namespace simrun::test
