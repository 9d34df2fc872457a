// What becomes of the files of data streams: missing ones, other encodings, failed saves and forgotten CLOSEs.
#include "process/shell.hpp"

namespace simrun::test {
namespace {

using namespace std::string_literals;

class DataFiles : public InShell {
protected:
    // One transaction passes the blocks.
    [[nodiscard]] Outcome pass(const std::string& blocks, const std::string& options = "") const {
        return shell("GENERATE ,,,1\n" + blocks + "\nDone TERMINATE 1\nSTART 1,NP\n", "simrun model.gps " + options);
    }
};

TEST_F(DataFiles, ReadingAMissingOneStopsAndOffersANearName) {
    folder.write("in/orders.txt", "1\n");
    folder.write("in/Prices.txt.txt", "1\n");
    folder.write("in/.secrets", "1\n");
    EXPECT_THAT(pass("OPEN \"in/odrers.txt\"\nREAD 1,,Done").err, HasSubstr("did you mean in/orders.txt?"));
    EXPECT_THAT(pass("OPEN \"in/prices.txt\"\nREAD 1").err, HasSubstr("did you mean in/Prices.txt.txt?"));
    EXPECT_THAT(pass("OPEN \"in/secrets\"\nREAD 1").err, Not(HasSubstr("did you mean")));
    for (const std::string options : {"", "--replications 2"}) {
        const Outcome outcome = pass("PLUS (Open(2,\"none.txt\"))\nPLUS (Read(2))", options);
        EXPECT_EQ(outcome.status, 3);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("there is no file none.txt"), HasSubstr("--as-world")));
    }
}

TEST_F(DataFiles, AnEmptyOneOrANewOneIsNotMissing) {
    folder.write("empty.txt", "");
    const Outcome outcome = pass(
        "OPEN \"empty.txt\",2\nREAD 1,2\nOPEN \"new.txt\"\nWRITE 1\nREAD 1\nCLOSE\n"
        "OPEN \"NEW.TXT\"\nREAD 1");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(DataFiles, OneThatCannotBeReadIsNotTheEndOfTheData) {
    folder.write("book.xlsx", "PK\x03\x04");
    const Outcome outcome = pass("OPEN \"book.xlsx\"\nREAD 1,,Done");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("book.xlsx cannot be read, because its OPEN failed"));
    EXPECT_EQ(pass("OPEN \"book.xlsx\"\nREAD 1,,Done", "--as-world").status, 0);
    EXPECT_EQ(pass("OPEN \"book.xlsx\",,Done\nREAD 1").status, 0);
}

TEST_F(DataFiles, LinesThatAreNotSavedFailTheProgramUnlessTheModelHasAnExit) {
    folder.write("folder/file", "");
    for (const std::string blocks :
         {"OPEN \"none/log\"\nWRITE 1\nCLOSE", "OPEN \"none/log\"\nWRITE 1\nCLOSE Code", "OPEN \"none/log\"\nWRITE 1",
          "OPEN \"none/log\"\nWRITE 1\nPLUS (Close(1))", "OPEN \"folder\"\nWRITE 1\nCLOSE"}) {
        for (const std::string options : {"", "--replications 2", "-i <<END\ncontinue\nEND"}) {
            EXPECT_EQ(pass(blocks, options).status, 2) << blocks << '\n' << options;
        }
    }
    EXPECT_EQ(pass("OPEN \"none/log\"\nWRITE 1\nCLOSE ,,Done").status, 0);
}

TEST_F(DataFiles, ALogThatIsNeverClosedIsSaved) {
    EXPECT_EQ(pass("OPEN \"log\"\nWRITE 1").status, 0);
    EXPECT_EQ(pass("OPEN \"log\"\nWRITE 2\nRELEASE Nothing").status, 3);
    EXPECT_EQ(folder.read("log"), "2\r\n1\r\n");
}

TEST_F(DataFiles, AChangeThatIsNeverClosedLeavesTheData) {
    for (const std::string blocks :
         {"READ 1\nWRITE 2", "WRITE 2,,,OFF", "WRITE 2\nOPEN \"DATA\",2\nWRITE 1,2,,OFF\nCLOSE ,2\nWRITE 3,,,OFF"}) {
        folder.write("data", "1\r\n");
        const Outcome outcome = pass("OPEN \"data\"\n" + blocks);
        EXPECT_EQ(outcome.status, 2) << blocks;
        EXPECT_THAT(outcome.err, HasSubstr("never closed"));
        EXPECT_EQ(folder.read("data"), "1\r\n");
    }
}

TEST_F(DataFiles, ALongLogIsWholeUnderAnyNameAndAfterAStop) {
    std::string lines;
    for (int line = 0; line < 30'000; ++line) {
        lines += "old\r\n";
    }
    folder.write("log", lines);
    const Outcome outcome = pass(
        "ASSIGN Left,20\nMore OPEN \"log\"\nWRITE \"a\"\nCLOSE\nLOOP Left,More\nOPEN \"./LOG\"\nWRITE \"b\"\nCLOSE\n"
        "OPEN \"./LOG\"\nWRITE \"c\"\nCLOSE\nRELEASE Nothing");
    EXPECT_EQ(outcome.status, 3);
    for (int line = 0; line < 20; ++line) {
        lines.insert(0, "a\r\n");
    }
    EXPECT_TRUE(folder.read("log") == "c\r\nb\r\n" + lines);
}

TEST_F(DataFiles, AnEncodingThatIsPlainToSeeIsReadAndKept) {
    // The model is in CP1251, where the letter Я is DF. In Unicode it is 042F.
    const std::string blocks = "OPEN \"data\"\nREAD 1\nTEST E (StringCompare(P1,\"\xDF\")),0,Done\nWRITE P1\nCLOSE";
    for (const auto& [mark, line, message] : std::vector<std::tuple<std::string, std::string, std::string>>{
             {"", "\xDF\r\n", ""},
             {"", "Я\r\n", "note: data is in the encoding UTF-8, not CP1251"},
             {"\xEF\xBB\xBF", "Я\r\n", "note: data is in the encoding UTF-8, not CP1251"},
             {"\xFF\xFE", "\x2F\x04\r\0\n\0"s, "note: data is in the encoding UTF-16LE, not CP1251"}}) {
        folder.write("data", mark + line);
        const Outcome outcome = pass(blocks, "--encoding CP1251");
        EXPECT_EQ(outcome.err.empty(), message.empty());
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(folder.read("data"), (mark + line).append(line));
    }
}

TEST_F(DataFiles, WideTextNeedsNoByteOrderMark) {
    for (const std::string& line : {"7\0\n\0"s, "\0007\0\n"s, "7\0\0\0\n\0\0\0"s, "7\0"s}) {
        folder.write("data", line);
        const Outcome outcome = pass("OPEN \"data\"\nREAD 1\nSAVEVALUE 1,(P1+1)", "-c 'SHOW X1'");
        EXPECT_EQ(outcome.out + outcome.err, "8.0000000\n");
    }
    folder.write("data", "7\0\r\0\n\0"s);
    EXPECT_EQ(pass("OPEN \"data\"\nWRITE 6\nCLOSE").status, 0);
    EXPECT_EQ(folder.read("data"), "6\0\r\0\n\0007\0\r\0\n\0"s);
    folder.write("data", "7\0\1\0"s);
    EXPECT_THAT(pass("OPEN \"data\"").err, AllOf(HasSubstr("NUL bytes"), Not(HasSubstr("--encoding"))));
}

TEST_F(DataFiles, TwoStreamsThatAddLinesToOneKeepThemAll) {
    const std::string both = "OPEN \"log\",1\nOPEN \"./LOG\",2\nWRITE 1,1\nWRITE 2,2\nSEEK 9,2\nWRITE 3,2\n";
    for (const std::string end : {"CLOSE ,1\nCLOSE ,2", "CLOSE ,1", ""}) {
        folder.write("log", "old\n");
        EXPECT_EQ(pass(both + end).status, 0) << end;
        EXPECT_EQ(folder.read("log"), "1\r\n2\r\nold\r\n3\r\n") << end;
    }
    const Outcome clash = pass(both + "WRITE 4,1,,OFF\nWRITE 5,1,,OFF\nCLOSE ,1\nCLOSE ,2");
    EXPECT_EQ(clash.status, 2);
    EXPECT_THAT(clash.err, HasSubstr("undoes what another stream has saved"));
}

TEST_F(DataFiles, AnOpenStreamOpensAgainOnlyOnTheSameFile) {
    EXPECT_EQ(pass("OPEN \"a\"\nWRITE 1\nOPEN \"./A\"\nWRITE 2\nCLOSE\nOPEN \"\"\nOPEN \" \"").status, 0);
    EXPECT_EQ(folder.read("a"), "1\r\n2\r\n");
    for (const std::string second : {"OPEN \"b\"", "OPEN \"\"", "PLUS (Open(1,\"b\"))"}) {
        const Outcome outcome = pass("OPEN \"a\"\n" + second + "\nWRITE 3\nCLOSE");
        EXPECT_EQ(outcome.status, 3);
        EXPECT_THAT(outcome.err, HasSubstr("data stream 1 is still open on \"a\""));
        EXPECT_EQ(folder.read("a"), "1\r\n2\r\n");
    }
    EXPECT_EQ(pass("OPEN \"a\"\nOPEN \"b\"\nREAD 1", "--as-world").status, 0);
}

TEST_F(DataFiles, OneThatCannotBeWrittenIsFoundBeforeTheRun) {
    for (const auto& [blocks, status] :
         std::vector<std::pair<std::string, int>>{{"OPEN \"none/log\"\nWRITE 1\nCLOSE", 2},
                                                  {"OPEN \"\"\nCLOSE\nOPEN (\"none/log\"),,Done\nWRITE 1", 2},
                                                  {"PLUS (Open(2,\"none/log\"))\nPLUS (Write(2,\"a\"))", 2},
                                                  {"OPEN \"a.gps\"\nWRITE 1\nCLOSE ,,Done", 3},
                                                  {"OPEN \"../log\"\nWRITE 1", 3}}) {
        for (const std::string options : {"", "--replications 2"}) {
            const Outcome outcome = pass("OPEN \"begun\",9\nWRITE 1,9\nCLOSE ,9\n" + blocks, options);
            EXPECT_EQ(outcome.status, status) << blocks;
            EXPECT_EQ(files(), std::set<std::string>{"model.gps"}) << blocks;
        }
    }
    EXPECT_EQ(pass("OPEN \"model.gps\"\nREAD 1\nCLOSE\nOPEN \"log\"\nWRITE 1\nCLOSE").status, 0);
}

TEST_F(DataFiles, OneWithAComputedNameIsTriedAtTheFirstWrite) {
    for (const std::string name : {"a.gps", "none/log"}) {
        const std::string blocks = "OPEN (Catenate(\"" + name + "\",\"\"))\nWRITE 1\nCLOSE";
        EXPECT_THAT(pass(blocks).err, testing::StartsWith("model.gps:3:"));
    }
    EXPECT_EQ(pass("OPEN \"log\"\nWRITE \"#!/bin/sh\"\nCLOSE", "--replications 2").status, 3);
    EXPECT_EQ(files(), std::set<std::string>{"model.gps"});
}

TEST_F(DataFiles, ACopyIsAsPrivateAsItsOriginal) {
    if (on_windows()) {
        GTEST_SKIP() << "Windows has no modes";
    }
    const std::string model = "GENERATE ,,,1\nOPEN \"log\"\nWRITE 1\nCLOSE\nTERMINATE 1\nSTART 1\n";
    const Outcome outcome = shell(model, R"sh(
        umask 022
        echo old >log
        for mode in 644 640 600; do
            chmod $mode log
            simrun model.gps --replications 2 >/dev/null
            stat -c %a log.replications log.replications/r2
        done)sh");
    EXPECT_EQ(outcome.out, "755\n644\n750\n640\n700\n600\n");
}

TEST_F(DataFiles, CopiesOfAnEarlierStudyAreNamed) {
    const std::string blocks = "OPEN \"log\"\nWRITE 1\nCLOSE";
    EXPECT_EQ(pass(blocks, "--replications 4 --journal journal").err, "");
    EXPECT_EQ(pass(blocks, "--replications 4 --journal journal").err, "");
    EXPECT_THAT(pass(blocks, "--replications 3").err,
                HasSubstr("1 of the 4 files in log.replications did not come from this study"));
}

TEST_F(DataFiles, AJournalRemembersALostSave) {
    for (int time = 0; time < 2; ++time) {
        EXPECT_EQ(pass("WRITE 1", "--replications 2 --journal journal").status, 2) << time;
    }
}

TEST_F(DataFiles, AnEncodingThatIsNotKnownGetsAWarning) {
    folder.write("cp1251", "1\n\xDF\n");
    folder.write("utf8", "Я\n");
    folder.write("marked", "\xEF\xBB\xBFЯ\n");
    EXPECT_THAT(pass("OPEN \"cp1251\"").err, HasSubstr("warning: line 2 of cp1251 is not in the encoding UTF-8"));
    EXPECT_THAT(pass("OPEN \"utf8\" ; \xDF").err, HasSubstr("warning: utf8 is in another encoding than the model"));
    EXPECT_EQ(pass("OPEN \"cp1251\" ; \xDF").err + pass("OPEN \"utf8\"").err + pass("OPEN \"marked\"").err, "");
}

}  // namespace
}  // namespace simrun::test
