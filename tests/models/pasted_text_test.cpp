// What comes with a model from a word processor, a PDF or a spreadsheet gives the clean result, or names its cause.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/program.hpp"

namespace simrun::test {
namespace {

using testing::HasSubstr;

constexpr const char* clean_model =
    "GENERATE 10\nQUEUE Office\nADVANCE 7.5,0\nTEST GE AC1,-1\nSAVEVALUE Profit,(X$Profit+2)\nDEPART Office\n"
    "TERMINATE 1\nSTART 3,NP\nSHOW AC1+X$Profit\n";
// The third leaves at 30 + 7.5, and each has added 2.
constexpr const char* clean_result = "43.5000000\n";

struct Change {
    std::string clean;
    std::string pasted;
    std::string cause = {};
};

class PastedText : public testing::Test {
protected:
    Outcome run(const std::string& model) const {
        folder.write("model.gps", model);
        return run_program(folder.path(), {"model.gps"});
    }

    Outcome run_with(const Change& change) const {
        std::string model = clean_model;
        return run(model.replace(model.find(change.clean), change.clean.size(), change.pasted));
    }

    void expect_causes(const std::vector<Change>& changes) const {
        for (const Change& change : changes) {
            EXPECT_THAT(run_with(change).err, HasSubstr(change.cause)) << change.pasted;
        }
    }

    ScratchFolder folder;
};

TEST_F(PastedText, HarmlessChangesGiveTheCleanResult) {
    for (const Change& change : std::vector<Change>{
             {"QUEUE ", "QUEUE\u00A0"},
             {"QUEUE", "\u200BQUEUE"},
             {"Office", "Office\u200B ; the ﬁrst “of\u00ADfice” – 2,5 m\u2028"},
             {"QUEUE", "12\n\fQUEUE"},
             {"QUEUE", "2. QUEUE"},
         }) {
        const Outcome outcome = run_with(change);
        EXPECT_EQ(outcome.out, clean_result) << change.pasted;
        EXPECT_EQ(outcome.err, "") << change.pasted;
    }
}

TEST_F(PastedText, TypographicSigns) {
    expect_causes({
        {"-1", "–1", "typographic sign"},
        {"Office", "“Office”", "typographic quote"},
        {"7.5,0", "7.5，0", "full-width sign"},
        {"(X$", "（X$", "type a plain ( instead"},
    });
}

TEST_F(PastedText, InvisibleCharacters) {
    expect_causes({
        {"ADVANCE", "AD\u00ADVANCE", "3:3: error: there is an invisible character here, U+00AD"},
        {"ADVANCE", "AD\u200BVANCE", "invisible character here, U+200B"},
        {"GENERATE", "\u200EGENERATE", "invisible character here, U+200E"},
        {"Office", "Of\u00ADfice", "invisible character here, U+00AD"},
        {" GE ", " G\u00ADE ", "invisible character here, U+00AD"},
        {"10", "1\u200B0", "1:11: warning: there is an invisible character here, U+200B"},
        {"SHOW", "PROCEDURE One() RETURN 1\u2060;\nSHOW", "invisible character here, U+2060"},
    });
}

TEST_F(PastedText, ColourCodesOfATerminal) {
    expect_causes({
        {"GENERATE", "\x1B[1;32mGENERATE\x1B[0m", "1:1: error: this is a terminal's colour code"},
        {"ADVANCE", "ADVANCE\x1B[0m", "a terminal's colour code"},
        {"7.5", "\x1B[31m7.5", "a terminal's colour code"},
        {"Office", "Office\x1B[0m", "a terminal's colour code"},
    });
}

TEST_F(PastedText, LineBreaksThatEndNoLine) {
    expect_causes({
        {"\n", "\u2028", "error: U+2028 does not end a line"},
        {"\nADVANCE", " ; wait\u2029ADVANCE", "warning: U+2029 does not end a line"},
        {"ADVANCE", "* wait\vADVANCE", "warning: U+000B does not end a line"},
    });
}

TEST_F(PastedText, LettersThatOnlyLookLatin) {
    expect_causes({
        {"TEST", "T\u0415ST", "retype it as TEST"},
        {"TEST", "\u03A4\u0395ST", "retype it as TEST"},
        {"START", "ﬆart", "retype it as START"},
        {" GE ", " G\u0415 ", "only looks like GE"},
        {"AC1", "\u0410\u04211", "only looks like AC1"},
        {"NP", "N\u0420", "only looks like NP"},
        {"X$Profit", "\u0425$Profit", "only looks like X$PROFIT"},
        {"X$Profit", "X$\u0420rofit", "look alike, but each is a separate savevalue"},
        {"X$Profit", "X$Proﬁt", "look alike, but each is a separate savevalue"},
        {"Office", "Oﬃce", "look alike, but each is a separate queue"},
    });
}

TEST_F(PastedText, NumbersInAnotherSpelling) {
    expect_causes({
        {"7.5", "7,5", "a decimal number takes a point"},
        {"7.5,0", "(Exponential(1,0,7,5))", "a decimal number takes a point"},
        {"START 3,NP", "START 1\u202F000", "a number cannot contain spaces"},
    });
}

TEST_F(PastedText, TitleAboveTheModel) {
    expect_causes({
        {"", "Barber shop model\n", "if this line is a title, start it with ;"},
        {"", "Test model\n", "if this line is a title, start it with ;"},
        {"", "Bank queue model\n", "if it is a title, start it with ;"},
        {"", "Lab 3: an office\n", "if this line is a comment, start it with ;"},
    });
}

TEST_F(PastedText, ATitleThatRunsAsAStatement) {
    for (const char* title : {"Start of model", "START OF MODEL", "Start simulation", "Report on the office, part 2",
                              "Lab report", "Simulate an office", "Show results", "Step 1", "Exit", "Queue model",
                              "Priority queue", "Clear the office", "Stop here", "Start 1 of 3"}) {
        for (const char* above : {"GENERATE", "DEPART"}) {
            const std::string told = run_with({above, std::string(title) + '\n' + above}).err;
            EXPECT_THAT(told, HasSubstr("title, start it with ;")) << title;
            EXPECT_THAT(told, testing::Not(HasSubstr("EQU"))) << title;
        }
    }
    for (const char* start : {"SIMULATE\n", "Simulate\n", "rmult 7\n", "CLEAR OFF\n", "Count EQU 3\n"}) {
        EXPECT_EQ(run_with({"", start}).err, "") << start;
    }
    EXPECT_EQ(run("generate 5\nqueue lost\nterminate 1\nstart 1,np\n").err, "");
}

TEST_F(PastedText, AnOperandWrappedOntoItsOwnLine) {
    expect_causes({
        {" 7.5,0", "\n7.5", "4:1: warning: this 7.5 is read as a line number"},
        {" 7.5,0", "\n\n  7 ; minutes", "5:3: warning: this 7 is read as a line number"},
        {",0\n", ",\n2\n", "4:1: warning: this 2 is read as a line number"},
        {" 7.5,0\n", "\n7 ", "4:1: warning: this 7 is read as a line number"},
        {"ADVANCE 7.5,0", "30 ADVANCE\n7", "4:1: warning: this 7 is read as a line number"},
        {" 7.5,0", "\n*1", "4:1: warning: this *1 is read as a comment"},
        {"TERMINATE 1", "TERMINATE\n1", "not as an operand of the TERMINATE above"},
    });
    for (const char* lines :
         {"10 ADVANCE\n20\n30 ", "ADVANCE\n10 BUFFER\n20 ", "ADVANCE\n12\n\f", "ADVANCE ; part\n2\n"}) {
        EXPECT_EQ(run_with({"QUEUE", lines + std::string("QUEUE")}).err, "") << lines;
    }
}

TEST_F(PastedText, DataThatIsOnlyPartlyANumberIsToldOfWhereItIsUsed) {
    const auto use = [this](const std::string& block, const std::string& data) {
        folder.write("data.txt", data);
        folder.write("model.gps", "Grid MATRIX ,1,1\nGENERATE ,,,1\nOPEN \"data.txt\"\nMore READ Row,1,Done\n" + block +
                                      "\nTRANSFER ,More\nDone TERMINATE 1\nSTART 1,NP\n");
        return run_program(folder.path(), {"model.gps"}).err;
    };
    for (const std::string number : {"2,5", "1,5E-03", "1\u04153", "\u22123", "1\u00A0000", "\"2.5\"", "(3)", "3-",
                                     "1 500", "12%", "8:30", "Time", ""}) {
        EXPECT_THAT(use("ADVANCE P$Row", "1\n" + number + "\n2\n"),
                    HasSubstr("model.gps:5:1: warning: the text \"" + number + "\" is used as a number"));
    }
    for (const std::string block :
         {"SAVEVALUE Sum+,P$Row", "ASSIGN Row+,1", "MSAVEVALUE Grid+,1,1,P$Row", "SAVEVALUE Sum,(P$Row#2)",
          "TEST G P$Row,0", "ADVANCE (Value(P$Row))", "ADVANCE (Word(P$Row,1))"}) {
        EXPECT_THAT(use(block, "2,5\n"), HasSubstr("\"2,5\" is used as a number")) << block;
    }
    EXPECT_THAT(use("ADVANCE P$Row", "2,5\n3,5\n"), testing::Not(HasSubstr("3,5")));
    EXPECT_EQ(use("ADVANCE P$Row", "\xEF\xBB\xBF 1.5 \r\n+2e1\r\n.5\t\r\n"), "");
    EXPECT_EQ(use("SAVEVALUE Name,P$Row", "Smith, J.\n2,5\n"), "");
}

TEST_F(PastedText, AStoredNameThatLooksLikeAnSna) {
    folder.write("model.gps", "GENERATE 5\nSAVEVALUE Now,\u0410\u04211\nTERMINATE 1\nSTART 1,NP\n");
    EXPECT_THAT(run_program(folder.path(), {"model.gps"}).err, HasSubstr("only looks like AC1"));
}

TEST_F(PastedText, OperatorLinesAsAnEditorSavesThem) {
    folder.write("model.gps", "Quit EVENT (CountDown(1))\nOPERATOR Quit\nSTART 1,NP\nSHOW AC1\n");
    for (const char* lines : {"\xEF\xBB\xBF"
                              "2.5,Quit\r\n",
                              "; shift\r2.5,Quit\r"}) {
        folder.write("shift.txt", lines);
        EXPECT_EQ(run_program(folder.path(), {"model.gps", "--input", "shift.txt"}).out, "2.5000000\n");
    }
}

}  // namespace
}  // namespace simrun::test
