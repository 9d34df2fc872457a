// Whoever does what a message advises gets the model that they meant. Each row takes the advice from the message
// itself, puts it into the faulty model, and runs that.
#include <gtest/gtest.h>

#include <regex>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace simrun::test {
namespace {

struct Slip {
    std::string lines;   // the faulty part of a model, with the place to mend between « and »
    std::string advice;  // a pattern for the text after "help:" or "note:"
    std::string mend;    // what goes in that place; $1 is the pattern's first group
    double meant;        // what the mended model shows
};

// A model with @@ for the lines under test.
using Frame = std::string;

// One transaction passes the lines at time 1, and the savevalue Out is shown.
const Frame once =
    "Grid MATRIX ,2,2\nINITIAL X$Out,10\nINITIAL Grid,10\nTwo EQU 2\nGENERATE 1,,,1\nASSIGN 1,10\n@@\nDone TERMINATE "
    "1\n"
    "START 1,NP\nSHOW X$Out\n";
// The same, but the clock is shown.
const Frame delay = "Two EQU 2\nGENERATE ,,,1\nASSIGN 1,3\n@@\nTERMINATE 1\nSTART 1,NP\nSHOW AC1\n";
const Frame whole = "@@\n";

// Shows the least and the greatest of 1000 times, each rounded, as 812 for 8 and 12.
Frame range_of(const std::string& flow) {
    return "Least EQU 1000\nMost EQU 0\nLast EQU 0\nMean EQU 10\nHalf FUNCTION RN1,D1\n1,2\n"
           "PROCEDURE Note() BEGIN\nIF (AC1-Last<Least) THEN Least=AC1-Last;\nIF (AC1-Last>Most) THEN Most=AC1-Last;\n"
           "Last=AC1;\nEND;\n" +
           flow + "\nSTART 1000,NP\nSHOW Int(Least+0.5)#100+Int(Most+0.5)\n";
}

class Advice : public testing::Test {
protected:
    Outcome run(const std::string& model, std::vector<std::string> options = {}) const {
        folder.write("model.gps", model);
        options.insert(options.begin(), "model.gps");
        return run_program(folder.path(), std::move(options));
    }

    void obey(const Frame& frame, const std::vector<Slip>& slips, const std::vector<std::string>& options = {}) const {
        const std::string open = "«";
        const std::string close = "»";
        for (const Slip& slip : slips) {
            SCOPED_TRACE(slip.lines);
            const std::string model = std::string(frame).replace(frame.find("@@"), 2, slip.lines);
            const std::size_t start = model.find(open) + open.size();
            const std::size_t end = model.find(close);
            const auto with = [&](const std::string& text) {
                return model.substr(0, start - open.size()) + text + model.substr(end + close.size());
            };
            std::vector<std::string> checking = options;
            if (!is_told_by_run) {
                checking.emplace_back("--check");
            }
            const std::string told = run(with(model.substr(start, end - start)), checking).err;
            std::smatch advice;
            if (!std::regex_search(told, advice, std::regex("= (?:help|note): .*?" + slip.advice))) {
                ADD_FAILURE() << "no such advice in:\n" << told;
                continue;
            }
            expect_shows(run(with(advice.format(slip.mend)), options), slip.meant, told);
        }
    }

    static void expect_shows(const Outcome& mended, double meant, const std::string& told) {
        EXPECT_EQ(mended.status, 0) << told;
        EXPECT_EQ(mended.err, "") << told;
        EXPECT_EQ(mended.out, std::to_string(meant) + "0\n") << told;
    }

    ScratchFolder folder;
    bool is_told_by_run = false;
};

Slip write(std::string lines, double meant) {
    return {std::move(lines), "write (.*)\n", "$1", meant};
}

Slip did_you_mean(std::string lines, double meant) {
    return {std::move(lines), "did you mean (.*)\\?", "$1", meant};
}

TEST_F(Advice, OnASpread) {
    std::vector<Slip> slips;
    for (const char* time :
         {"10+-2",   "10±2",           "10+/-2",     "10-+2",      "10 +- 2", "10 ± 2",   "10 +/- 2",    "10 ±2",
          "10± 2",   "10+ -2",         "10+–2",      "10\xB1\x32", "(10+-2)", "(10 ± 2)", "Mean±2",      "2*5±1+1",
          "10±20%",  "10 ± 2 minutes", "10min±2min", "10±FN$Half", "8-12",    "8–12",     "8..12",       "10,±2",
          "9,9±1,9", "8 to 12",        "8 TO 12",    "8 до 12",    "8~12",    "8 ~ 12",   "8.0 to 12min"}) {
        slips.push_back(write(std::string("«") + time + "» ; a comment", 812));
    }
    obey(range_of("GENERATE @@\nPLUS (Note())\nTERMINATE 1"), slips);
    obey(range_of("GENERATE ,,,1\nMore ADVANCE @@\nPLUS (Note())\nSPLIT 1,More\nTERMINATE 1"), slips);
    obey(range_of("GENERATE ,,,1\nMore ASSIGN @@\nADVANCE P1\nPLUS (Note())\nSPLIT 1,More\nTERMINATE 1"),
         {write("«1,10+-2»", 812), write("«1,10±2»", 812), write("«1,(10±2)»", 812), write("«1,(10+-2)»", 812),
          write("1,«(0+(10±2))»", 812)});
    const std::string anew = "write (.*) and use (\\S+),";
    obey(range_of("GENERATE ,,,1\n@@\nPLUS (Note())\nSPLIT 1,More\nTERMINATE 1"),
         {{"«Wait EQU 10±2\nMore ADVANCE Wait»", anew, "$1\nMore ADVANCE $2", 812},
          {"«Wait EQU 10+-2\nMore ADVANCE Wait»", anew, "$1\nMore ADVANCE $2", 812},
          {"«INITIAL X$Wait,10±2\nMore ADVANCE X$Wait»", anew, "$1\nMore ADVANCE $2", 812},
          {"«INITIAL X1,10±2\nMore ADVANCE X1»", anew, "$1\nMore ADVANCE $2", 812},
          {"«Wait EQU 10±2\nMore ADVANCE Wait»", "put (\\S+) in the GENERATE", "More ADVANCE $1", 812},
          write("More ASSIGN «Wait=10±2»\nADVANCE P$Wait", 812),
          write("More ASSIGN 1,0\nASSIGN «1+10+-2»\nADVANCE P1", 812)});
    obey(whole, {write("GENERATE «10±2,,,3»\nTERMINATE\nGENERATE 99\nTERMINATE 1\nSTART 1,NP\nSHOW N2", 3)});
}

TEST_F(Advice, OnChangingAStoredValue) {
    obey(once, {
                   write("SAVEVALUE «Out+1»", 11),
                   write("SAVEVALUE «Out-1»", 9),
                   write("SAVEVALUE «Out + 1»", 11),
                   {"SAVEVALUE «Out+-1»", "write (Out-,1)\n", "$1", 9},
                   write("SAVEVALUE «Out-+1»", 9),
                   write("SAVEVALUE «Out+-3+1»", 8),
                   write("SAVEVALUE «Out,Out+-1»", 9),
                   write("SAVEVALUE Out,«X$Out+-1»", 9),
                   write("ASSIGN «P1+-1»\nSAVEVALUE Out,P1", 9),
                   write("SAVEVALUE «Out+ 1»", 11),
                   write("SAVEVALUE «Out +1»", 11),
                   write("SAVEVALUE «Out +,1»", 11),
                   write("SAVEVALUE «Out,1+»", 11),
                   write("SAVEVALUE «Out++»", 11),
                   write("SAVEVALUE «Out--»", 9),
                   write("SAVEVALUE «Out+=3»", 13),
                   write("SAVEVALUE «Out-=3+1»", 6),
                   write("SAVEVALUE «Out-3+1»", 8),
                   write("SAVEVALUE «Out=5»", 5),
                   write("SAVEVALUE «Out=Out+1»", 11),
                   write("SAVEVALUE «Out,Out+1»", 11),
                   write("SAVEVALUE «X$Out+1»", 11),
                   write("SAVEVALUE «Out+P1*Two»", 30),
                   write("SAVEVALUE «Out*2»", 20),
                   write("SAVEVALUE «Out,Out/2»", 5),
                   write("SAVEVALUE Out,«X$Out+1»", 11),
                   {"SAVEVALUE «Out,+1»", "to add, write (.*);", "$1", 11},
                   write("ASSIGN «1+5»\nSAVEVALUE Out,P1", 15),
                   write("ASSIGN «P1-1»\nSAVEVALUE Out,P1", 9),
                   write("ASSIGN «1#3»\nSAVEVALUE Out,P1", 30),
                   write("ASSIGN Sum,1\nASSIGN «P$Sum+1»\nSAVEVALUE Out,P$Sum", 2),
                   write("ASSIGN «P1+1»,7\nSAVEVALUE Out,P11", 7),
               });
    std::vector<Slip> cells;
    for (const char* change :
         {"Grid+1,2,5", "Grid,1,2+5", "Grid(1,2)+5", "Grid[1,2]+5", "MX$Grid(1,2)+5", "Grid,1,2#1.5"}) {
        cells.push_back(write(std::string("MSAVEVALUE «") + change + "»\nSAVEVALUE Out,MX$Grid(1,2)", 15));
    }
    cells.push_back(write("MSAVEVALUE «Grid-1,2,5»\nSAVEVALUE Out,MX$Grid(1,2)", 5));
    cells.push_back({"MSAVEVALUE «Grid+5»\nSAVEVALUE Out,MX$Grid(1,2)", "write (.*)row,column(.*)", "$011,2$2", 15});
    obey(once, cells);
}

// These are valid, as a way to compute a number, so only the run can tell that they fail.
TEST_F(Advice, OnAValueInPlaceOfAName) {
    is_told_by_run = true;
    obey(once,
         {
             write("«ASSIGN P2,5»\nSAVEVALUE Out,P2", 5),
             write("Here «ASSIGN P$Sum+,5» ; a comment\nSAVEVALUE Out,P$Sum", 5),
             {"«SPLIT 0, Done,P2»\nSAVEVALUE Out,P2", "write (SPLIT 0,) (.*)\n", "$1$2", 1},
             {"«PREEMPT F$Desk, PR»\nSAVEVALUE Out,F$Desk\nRETURN Desk", "write (PREEMPT Desk,) (.*)\n", "$1$2", 1},
             {"Part COMPONENT\n«ASSIGN P2,5»\nENDCOMPONENT\nOne INSTANCE Part\nSAVEVALUE Out,P2", "write (.*)\n", "$1",
              5},
             write("«MARK P2»\nSAVEVALUE Out,P2", 1),
             write("«SAVEVALUE X1,5»\nSAVEVALUE Out,X1", 5),
             write("«SAVEVALUE X$Sum+,5»\nSAVEVALUE Out,X$Sum", 5),
             write("«QUEUE Q$Line,2»\nSAVEVALUE Out,Q$Line", 2),
             write("«LOGIC S LS$Open»\nSAVEVALUE Out,LS$Open", 1),
         });
}

TEST_F(Advice, OnABlankAfterAComma) {
    const std::string told = run("GENERATE 1\nTRANSFER , Done\nDone TERMINATE 1\n", {"--as-world", "--check"}).err;
    EXPECT_NE(told.find("help: remove the space after the comma"), std::string::npos) << told;
    EXPECT_EQ(told.find("probability"), std::string::npos) << told;
}

TEST_F(Advice, OnExpressions) {
    obey(delay, {
                    write("ADVANCE «Two+1»", 3),
                    write("ADVANCE «12-8»", 4),
                    write("ADVANCE «2*3*4»", 24),
                    write("ADVANCE «2**3»", 8),
                    write("ADVANCE «2×3»", 6),
                    write("ADVANCE «6÷2–1»", 2),
                    write("ADVANCE «2*P1*Two»", 12),
                    write("ADVANCE «2**1+*1»", 5),
                    {"ADVANCE «2+»", "as in (.*)", "$1", 5},
                    {"ADVANCE (Two«*»3)", "write (.) to multiply", "$1", 6},
                    {"Aa EQU 2\nADVANCE (Aa«*»Two)", "to multiply, write (.)", "$1", 4},
                    {"R EQU 4\nADVANCE («R*2»)", "to multiply, write (.*)", "$1", 8},
                    {"ADVANCE (Two«»(3))", "write (.) before the parenthesis", "$1", 6},
                    {"ASSIGN Sum,2\nADVANCE (P$Sum«»(3))", "write (.) before the parenthesis", "$1", 6},
                    {"ADVANCE (2«**»3)", "write (.) for a power", "$1", 8},
                    {"ADVANCE (7«%»4)", "write (.) for a remainder", "$1", 3},
                    {"ADVANCE (7«–»4)", "type a plain (.)", "$1", 3},
                    {"ADVANCE (7«≥»4)", "type a plain (\\S+)", "$1", 1},
                    {"ADVANCE «（»7)", "type a plain (.)", "$1", 7},
                    {"ADVANCE (2«==»2)", "write a single (.)", "$1", 1},
                    write("ADVANCE (2«=<»3)", 1),
                    write("ADVANCE (1 «AND» 1)", 1),
                    {"ADVANCE («!»0)", "write (\\S+) to negate", "$1", 1},
                    {"ADVANCE (1 «'LT'» 2)", "the operators in quotes are ('L')", "$1", 1},
                    {"ADVANCE (1+2«»", "add (.) here", "$1", 3},
                    {"ADVANCE (1+2)«)»", "remove it", "", 3},
                    {"ADVANCE «(0,5)»", "with a point, as in ([0-9.]+)", "$1", 0.5},
                    {"ADVANCE «0,5»", "with a point, as in ([0-9.]+)", "$1", 0.5},
                    {"ADVANCE «1 000»", "write (1000)", "$1", 1000},
                    {"ADVANCE 5«min»", "a number has no unit", "", 5},
                    {"ADVANCE 5«» wait here", "put (;) before a comment", "$1", 5},
                    {"ADVANCE 5«//» wait", "start the comment with (;)", "$1", 5},
                    {"ADVANCE «P$1»", "needs no \\$, as in Q(1)", "P$1", 3},
                    {"ADVANCE (Length(«'abc'»))", "double quotes", "\"abc\"", 3},
                    {"ADVANCE (Length(«“»abc\"))", "type a plain (.)", "$1", 3},
                    {"Name EQU \"abc«»\nADVANCE (Length(Name))", "end it with a plain (.)", "$1", 3},
                    did_you_mean("ADVANCE («Lenght»(\"abc\"))", 3),
                    {"ADVANCE (Abs(«2,5»))", "a decimal number takes a point, as in (.*)", "$1", 2.5},
                });
    obey(delay,
         {{"ADVANCE (Two«#»3)", "write (.) to multiply", "$1", 6},
          {"ADVANCE (Two«»(3))", "write (.) before the parenthesis", "$1", 6},
          write("ADVANCE «2×3#4»", 24)},
         {"--star-multiplies"});
}

TEST_F(Advice, OnLines) {
    obey(delay, {
                    did_you_mean("«ADVNACE» 5", 5),
                    {"«\u0410DVANCE» 5", "retype it as (.*)", "$1", 5},
                    {"«AD\u00ADVANCE» 5", "type it again", "ADVANCE", 5},
                    {"ADVANCE 2«\u2028»ADVANCE 3", "end the line with the Enter key", "\n", 5},
                    {"«ADVANCE»5", "put a space after (.*)", "$1 ", 5},
                    write("«ADVANCE_5»", 5),
                    write("«TRANSFER_BOTH One,Other»\nOne ADVANCE 2\nOther ADVANCE 3", 5),
                    write("«TEST_GE 1,2,Other»\nADVANCE 2\nOther ADVANCE 3", 3),
                    {"Wait«:»ADVANCE 5", "put a space in its place", " ", 5},
                    {"Wait«\n»ADVANCE 5", "on the same line as its block", " ", 5},
                    {"Wait« »here ADVANCE 5", "join the words with (_)", "$1", 5},
                    {"«//» wait\nADVANCE 5", "start a comment with (.)", "$1", 5},
                    {"/* wait«»\nADVANCE 5", "end it with (.*)", "$1", 5},
                    {"«»The long wait\nADVANCE 5", "start it with (.)", "$1", 5},
                    {"«»Start of service\nADVANCE 5", "start it with (.)", "$1", 5},
                    {"«»Queue statistics\nADVANCE 5", "start it with (.)", "$1", 5},
                    {"ADVANCE«\n»5", "move it to the end of that line", " ", 5},
                    {"«Rate =» 5\nADVANCE Rate", "write (.*) and then the value", "$1", 5},
                    {"Rate EQU «0,5»\nADVANCE Rate", "as in (.*)", "$1", 0.5},
                    {"«PLOT Q1\n»ADVANCE 5", "remove this line", "", 5},
                    {"«END\n»ADVANCE 5", "remove this line", "", 5},
                    {"«Desk FACILITY\n»ADVANCE 5", "needs no definition", "", 5},
                    {"BUFFER «»now\nADVANCE 5", "put (;) before it", "$1", 5},
                });
    folder.write("part.gps", "ADVANCE 5\n");
    obey(delay, {write("«@part.gps»", 5), {"«INCLUDE part»", "as in (INCLUDE \")data.txt(\")", "$1part.gps$2", 5}});
}

TEST_F(Advice, OnBranches) {
    const std::string tail = "\nADVANCE 2\nOther ADVANCE 3";
    obey(delay, {
                    did_you_mean("TEST «>=» P1,4,Other" + tail, 3),
                    did_you_mean("TEST «=<» P1,4,Other" + tail, 5),
                    did_you_mean("TEST «GT» P1,2,Other" + tail, 5),
                    write("«TEST P1>5,Other»" + tail, 3),
                    write("«TEST P1 <= 5,Other»" + tail, 5),
                    write("«TEST E P1=3,Other»" + tail, 5),
                    write("«TEST P1+1<>4,Other»" + tail, 3),
                    write("«TEST P1<5&Two<3,Other»" + tail, 5),
                    write("«TEST P1<5 && Two==3,Other»" + tail, 3),
                    write("«TEST P1<5 AND Two>3,Other»" + tail, 3),
                    write("«TEST P1>5 or Two<>3,Other»" + tail, 5),
                    write("«TEST P1>5'OR'Two=2,Other»" + tail, 5),
                    write("«TEST (P1>5)|(Two=2),Other»" + tail, 5),
                    write("«TEST 1<P1<5,Other»" + tail, 5),
                    write("«TEST 1<P1<2,Other»" + tail, 3),
                    write("TEST E «P1=3»,1,Other" + tail, 5),
                    {"TEST «GE»1,2,Other" + tail, "if (.*) is the operator word, put a space after it", "$1 ", 3},
                    {"TEST GE«,»1,2,Other" + tail, "put a space between", " ", 3},
                    {"TEST E P1« »3" + tail, "is a comma missing", ",", 5},
                    {"TRANSFER «»Other" + tail, "put a comma before it", ",", 3},
                    {"«TRANSFER 1,,Other»" + tail, "(TRANSFER ,)Label", "$1Other", 3},
                    did_you_mean("TRANSFER ,«Ohter»" + tail, 3),
                    {"TRANSFER ,Far\nADVANCE 2\n«» ADVANCE 3", "write (.*) in front of the block", "$1", 3},
                });
}

TEST_F(Advice, OnNames) {
    obey(once, {
                   {"SAVEVALUE Out,(«Out»+1)", "to read savevalue OUT, write (.*)", "$1", 11},
                   {"Six VARIABLE 6\nSAVEVALUE Out,(«Six»+1)", "write (.*)", "$1", 7},
                   {"ASSIGN Size,4\nSAVEVALUE Out,(«Size»+1)", "write (.*)", "$1", 5},
                   {"«»\nSAVEVALUE Out,(Rate+1)", "above the START, add a line such as: (.*)", "$1", 2},
                   {"«» 5\nENTER Dock\nSAVEVALUE Out,R$Dock\nLEAVE Dock",
                    "above the START, with a line that starts: (.*)", "$1", 4},
                   did_you_mean("SAVEVALUE Total,3\nSAVEVALUE Out,X$«Totl»", 3),
                   did_you_mean("QUEUE Line\nDEPART «Lien»\nSAVEVALUE Out,Q$Line", 0),
                   {"QUEUE «Wait-Line»\nSAVEVALUE Out,Q$Wait_Line", "if it is one name, (.*)", "$1", 1},
                   {"QUEUE «Q1»\nSAVEVALUE Out,Q$Q1_", "such as (.*)", "$1", 1},
                   {"«S1» STORAGE 3\nSAVEVALUE Out,R$S1_", "such as (.*)", "$1", 3},
                   {"SAVEVALUE Cap,3\nSAVEVALUE Out,X$«\u0421ap»", "copy one over the other", "Cap", 3},
                   {"INITIAL «P$Out»,4", "write (X\\$)name", "$1Out", 4},
                   {"SAVEVALUE Out,MX$Grid«»", "as in MX\\$Grid\\((.),.\\)", "($1,$1)", 10},
                   {"Size FUNCTION P1,«D3»\n5,1/20,2\nSAVEVALUE Out,FN$Size", "or write (.*)", "$1", 2},
                   {"Size FUNCTION P1,D2\n«0,5»,1/20,2\nSAVEVALUE Out,FN$Size", "as in ([0-9.]+),", "$1", 2},
                   {"Size FUNCTION P1,D3\n«»\nSAVEVALUE Out,FN$Size", "on the next line, as in (.*)", "$1", 20},
                   {"Part COMPONENT\n«»\nSAVEVALUE Out,3\nSAVEVALUE Copy,(Two+1)\nENDCOMPONENT\nOne INSTANCE Part",
                    "write (GLOBAL TWO) in the component", "$1,Out", 3},
               });
}

TEST_F(Advice, OnAStorageTakenAsAFacility) {
    const Frame three = "Desks STORAGE 3\nGENERATE ,,,3\n@@\nTERMINATE 1\nSTART 3,NP\nSHOW AC1\n";
    obey(three,
         {
             {"«SEIZE Desks\nADVANCE 5\nRELEASE Desks»", "write (ENTER \\w+).* (LEAVE \\w+)", "$1\nADVANCE 5\n$2", 5},
             {"«PREEMPT Desks\nADVANCE 5\nRETURN Desks»", "write (ENTER \\w+).* (LEAVE \\w+)", "$1\nADVANCE 5\n$2", 5},
             {"ENTER Desks\nADVANCE 5\n«RELEASE Desks»", "(LEAVE \\w+)", "$1", 5},
             {"ENTER Desks\n«GATE U Desks»\nADVANCE 5\nLEAVE Desks", "write (.*);", "$1", 5},
         });
    obey(once, {{"Desks STORAGE 3\nENTER Desks\nSAVEVALUE Out,«FC$Desks»\nLEAVE Desks", "write (.*);", "$1", 1},
                {"Desks STORAGE 3\n«FUNAVAIL Desks»\nSAVEVALUE Out,SV$Desks", "write (SUNAVAIL \\w+)", "$1", 0}});
}

TEST_F(Advice, OnProcedures) {
    const Frame calling = "@@\nSHOW Next(2)\n";
    obey(calling,
         {
             {"PROCEDURE Next(a) BEGIN a «:=» a+1; RETURN a; END;", "write a plain (.)", "$1", 3},
             {"PROCEDURE Next(Total) BEGIN «Total++;» RETURN Total; END;", "as in (.*)", "$1", 3},
             did_you_mean("PROCEDURE Next(a) «RETRUN» a+1;", 3),
             {"PROCEDURE Next(a)«;» RETURN a+1;", "remove it", "", 3},
             {"PROCEDURE Next(a) BEGIN RETURN a+1;«»", "add (END;)", "$1", 3},
             {"PROCEDURE Next(a) BEGIN\n«// more»\nRETURN a+1; END;", "between (\\S+) and (\\S+)", "$1 more $2", 3},
             {"PROCEDURE Next(a) «a=a+1; RETURN a;»", "between (BEGIN) and (END)", "$1 a=a+1; RETURN a; $2;", 3},
             {"PROCEDURE Next(a) BEGIN IF (a) THEN «a=1; a=3;» ELSE a=0; RETURN a; END;",
              "put them in (BEGIN) ... (END;)", "$1 a=1; a=3; $2", 3},
             {"PROCEDURE Next(a) BEGIN GOTO Out; a=0; «» RETURN a+1; END;", "write (OUT:)", "$1", 3},
         });
    const std::string experiment =
        " BEGIN DoCommand(\"START 3,NP\"); DoCommand(\"SHOW AC1\"); END;\nGENERATE 2\nTERMINATE 1\n«»";
    obey(whole, {{"EXPERIMENT Trial()" + experiment, "the line (.*); or", "$1", 6},
                 {"EXPERIMENT Trial(Size)" + experiment, "the line (.*)\\.\\.\\.(\\)); .*give Size", "$015$2", 6}});
}

TEST_F(Advice, OfTheChecks) {
    const Frame twice = "Dock STORAGE 3\nGENERATE 10\n@@\nTERMINATE 1\nSTART 2,NP\nSHOW AC1+Q$Line+S$Dock\n";
    std::vector<Slip> slips;
    for (const char* take : {"QUEUE Line", "QUEUE Line,2", "SEIZE Desk", "PREEMPT Desk", "ENTER Dock,3"}) {
        slips.push_back({take + std::string("\nADVANCE 1\n«»"), "add (.*) before the transaction ends", "$1", 21});
    }
    slips.push_back(
        {"SEIZE Desk\nRELEASE Desk\nFUNAVAIL Desk\nADVANCE 1\n«»", "add (.*) where the outage ends", "$1", 21});
    slips.push_back(
        {"ENTER Dock\nLEAVE Dock\nSUNAVAIL Dock\nADVANCE 1\n«»", "add (.*) where the outage ends", "$1", 21});
    obey(twice, slips);
    obey(whole,
         {
             {"GENERATE 10\n«TERMINATE»\nSTART 2,NP\nSHOW AC1", "write (TERMINATE 1)", "$1", 20},
             {"GENERATE 10\nTERMINATE\n«»\nSTART 1,NP\nSHOW AC1", "add a timer: (.*) and then (.*)", "$1\n$2", 480},
             {"GENERATE 10\nADVANCE 1\n«»\nGENERATE 25\nTERMINATE 1\nSTART 1,NP\nSHOW AC1", "put a (TERMINATE)", "$1",
              25},
             {"«»\nADVANCE 1\nTERMINATE 1\nSTART 1,NP\nSHOW AC1", "come from a (GENERATE)", "$1 4", 5},
         });
}

TEST_F(Advice, OnTheEncoding) {
    const std::string tail = " EQU 3\nSHOW ";
    const auto model = [&](const std::string& name) { return name + tail + name + "\nSHOW " + name + "+\n"; };
    const auto count_errors = [](const std::string& told) {
        const std::regex error(": error: ");
        return std::distance(std::sregex_iterator(told.begin(), told.end(), error), std::sregex_iterator());
    };
    const std::string cyrillic = "\xEE\xF7\xE5\xF0\xE5\xE4\xFC";
    const std::string told = run(model(cyrillic)).err;
    EXPECT_EQ(count_errors(told), 1) << told;
    std::smatch option;
    ASSERT_TRUE(std::regex_search(told, option, std::regex("such as (\\S+) (\\S+) for Cyrillic")));
    expect_shows(run(cyrillic + tail + cyrillic, {option[1], option[2]}), 3, told);

    const std::string misnamed = run(model(cyrillic), {"--encoding", "CP1252"}).err;
    EXPECT_EQ(count_errors(misnamed), 1) << misnamed;
    EXPECT_NE(misnamed.find("does not seem to be in the encoding CP1252"), std::string::npos) << misnamed;

    const std::string needless = run(model("очередь"), {"--encoding", "CP1251"}).err;
    EXPECT_EQ(count_errors(needless), 1) << needless;
    EXPECT_NE(needless.find("leave out --encoding"), std::string::npos) << needless;

    // Comments may be in any encoding, so they hide no other error.
    EXPECT_EQ(count_errors(run("SHOW 1+ ; " + cyrillic + "\nSHOW 2+\n").err), 2);
}

}  // namespace
}  // namespace simrun::test
