// A fast path must change nothing. Each model here runs twice: as written, and with an operand that has the same value
// but is put so that only the general way can take it.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <string>

#include "support/program.hpp"

namespace simrun::test {
namespace {

// Nothing can be told of a call in advance.
const std::string opaque = "PROCEDURE Opaque(Given) RETURN Given;\n";

std::string report_with(const std::string& model, const std::string& operands) {
    const ScratchFolder folder;
    folder.write("model.gps", opaque + boost::replace_all_copy(model, "?", operands));
    const Outcome outcome = run_program(folder.path(), {"model.gps", "--format", "csv", "--show", "cec,fec"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
}

// The checksum depends on who passed when, and in what order.
const std::string checksum = "SAVEVALUE Sum,((X$Sum#31+XN1+INT(AC1))@1000003)\n";

TEST(FastPaths, ACrowdIsRefusedAsEachMemberWouldBe) {
    const std::string model = "GENERATE ,,,40,(RN2@3)\nAgain ASSIGN Own,(RN1@9)\nTEST ?\n" + checksum +
                              "SAVEVALUE Level,(RN1@9)\nADVANCE (RN1@30)\nTRANSFER ,Again\n"
                              "GENERATE 1\nSAVEVALUE Level,(RN1@9)\nTERMINATE 1\nSTART 2000\n";
    for (const std::string relation : {"E ", "NE ", "L ", "LE ", "G ", "GE "}) {
        for (const std::string other : {"P$Own", "4"}) {
            SCOPED_TRACE(relation + other);
            const std::string general = "(" + other + "+0#XN1)";
            const auto test = [&](const std::string& left, const std::string& right) {
                return report_with(model, std::string(relation).append(left).append(",").append(right));
            };
            EXPECT_EQ(test("X$Level", other), test("X$Level", general));
            EXPECT_EQ(test(other, "X$Level"), test(general, "X$Level"));
        }
    }
}

TEST(FastPaths, ACrowdIsRefusedAlikeThroughAVariable) {
    const std::string model = "Fits BVARIABLE ?\nGENERATE ,,,40,(RN2@3)\nAgain TEST E BV$Fits,1\n" + checksum +
                              "SAVEVALUE Level,(RN1@9)\nADVANCE (RN1@30)\nTRANSFER ,Again\n"
                              "GENERATE 1\nSAVEVALUE Level,(RN1@9)\nTERMINATE 1\nSTART 2000\n";
    for (const std::string condition : {"X$Level>6", "X$Level=XN1@9", "X$Level+RN1@2>7"}) {
        EXPECT_EQ(report_with(model, condition), report_with(model, "Opaque(" + condition + ")")) << condition;
    }
}

// More come than the two desks can serve. The second way in is `?`.
TEST(FastPaths, ACrowdAtTransferBothIsRefusedAsEachMemberWouldBe) {
    for (const std::string second : {"ENTER Pool", "ENTER Pool,P1", "TEST L S$Pool,2\nENTER Pool"}) {
        const std::string leave = second.ends_with("P1") ? "LEAVE Pool,P1\n" : "LEAVE Pool\n";
        const std::string model = fmt::format(
            "Pool STORAGE 3\nGENERATE 1,,,,(RN2@2)\nASSIGN 1,(RN1@3+1)\nTRANSFER ?\n"
            "SEIZE Desk\nADVANCE 6,3\nRELEASE Desk\nTRANSFER ,Out\n"
            "Other {}\nADVANCE 9,3\n{}Out {}TERMINATE 1\nSTART 300\n",
            second, leave, checksum);
        EXPECT_EQ(report_with(model, "BOTH,,Other"), report_with(model, "BOTH,,(Opaque(Other))")) << second;
        EXPECT_EQ(report_with(model, "ALL,,Other,4"), report_with(model, "ALL,,(Opaque(Other)),4")) << second;
    }
}

// Some hundreds wait for the clock, in three priorities. Times are whole, so several pass in one instant. The upset
// comes within an instant: before the waiters' turn, in the middle of it, or after it. So does the end of the run.
std::string waiting_for_the_clock(const std::string& upset, int priority) {
    const std::string rank = std::to_string(priority);
    return "Margin EQU 0\nWaited VARIABLE AC1-P2\nDue BVARIABLE (M1>=P3)&(XN1@9)|(700<M1)\n"
           "Window BVARIABLE (M1>P3)&(M1<P3+2)\nAway BVARIABLE M1-P3\nGENERATE 1,,,,(RN2@3)\nASSIGN "
           "1,(AC1+300+RN1@300)\nASSIGN 2,AC1\n"
           "ASSIGN 3,(300+RN1@300)\nJOIN Members\nTEST ?\nOut " +
           checksum + "SAVEVALUE Passed+,1\nTEST E (X$Passed@450),0,Gone\n" + upset + "\nGone TERMINATE\n" +
           "GENERATE 701,,,," + rank + "\n" + upset + "\nTERMINATE\n" + "GENERATE 1800,,,," + rank +
           "\nTERMINATE 1\nPROCEDURE Shift() Margin = Margin - 40;\nSTART 1\n";
}

void expect_same_dozing(const std::string& relation, const std::string& left, const std::string& right,
                        const std::string& upset, int priority) {
    const std::string model = waiting_for_the_clock(upset, priority);
    EXPECT_EQ(report_with(model, relation + " " + left + "," + right),
              report_with(model, relation + " " + left + ",(Opaque(" + right + "))"))
        << relation << " " << left << "," << right << " with " << upset << " at priority " << priority;
}

TEST(FastPaths, ThoseWhoWaitForTheClockPassWhenEachTryWouldLetThem) {
    const auto expect_same = [](const std::string& relation, const std::string& left, const std::string& right) {
        expect_same_dozing(relation, left, right, "BUFFER", 1);
    };
    expect_same("GE", "AC1", "P1");
    expect_same("G", "M1", "P3");
    expect_same("E", "MP2", "400");
    expect_same("LE", "P3", "V$Waited");
    expect_same("L", "(P1-C1)", "0");
    expect_same("L", "AC1", "500");
    expect_same("GE", "(AC1+AC1)", "(P1+P1)");
    expect_same("E", "(AC1@400)", "0");
    expect_same("GE", "(M1/60)", "(P3/60)");
    expect_same("LE", "(-2#M1)", "(-2#P3)");
    expect_same("G", "(M1#1e305)", "(P3#1e305)");
    expect_same("E", "BV$Due", "1");
    expect_same("NE", "BV$Due", "0");
    expect_same("E", "BV$Window", "1");
    expect_same("E", "BV$Away", "0");
    expect_same("E", "((M1-P3)&1)", "0");
}

TEST(FastPaths, AChangeFindsThoseWhoWaitForTheClockWhereTheyWouldBe) {
    for (const std::string upset : {"SAVEVALUE Early+,40", "PLUS (Shift())", "ALTER Members,30,1,0",
                                    "ALTER Members,30,PR,1", "DISPLACE (XN1-20),Out"}) {
        for (const int priority : {-1, 1, 5}) {
            expect_same_dozing("GE", "(AC1+X$Early)", "(P1+Margin)", upset, priority);
        }
    }
}

// The chain grows to some hundreds. Members leave from both ends and the middle. Now and then one is altered in place,
// a newcomer pushes in, or a value in the key changes, which spoils the order.
std::string chain_model(int ticks_between_upsets) {
    const std::string upset = "GENERATE " + std::to_string(ticks_between_upsets) + "\n";
    return "Weight EQU 2\nKey VARIABLE P1#Weight+X$Factor#P2\nPROCEDURE Flip() Weight = -Weight;\n"
           "GENERATE 0.25\nASSIGN 1,(RN1@60)\nASSIGN 2,(RN1@10)\nPRIORITY (RN1@60)\nADVANCE P2\nJOIN Members\n"
           "LINK Line,?\nOut " +
           checksum +
           "TERMINATE\n"
           "GENERATE 1\nUNLINK Line,Out,1\nUNLINK Line,Out,1,BACK\nUNLINK Line,Out,1,2,(RN1@10)\nTERMINATE 1\n" +
           upset + "ALTER Members,1,1,(RN1@60)\nTERMINATE\n" + upset +
           "ADVANCE 100\nALTER Members,1,PR,(RN1@60)\nTERMINATE\n" + upset +
           "ADVANCE 200\nASSIGN 1,59\nASSIGN 2,0\nLINK Line,LIFO\n"
           "GENERATE 400\nPLUS (Flip())\nADVANCE 50\nSAVEVALUE Factor+,9\nTERMINATE\nSTART 900\n";
}

TEST(FastPaths, AnIndexedUserChainKeepsTheOrderOfAWalk) {
    for (const int ticks_between_upsets : {7, 250, 1000}) {
        SCOPED_TRACE(ticks_between_upsets);
        const std::string model = chain_model(ticks_between_upsets);
        EXPECT_EQ(report_with(model, "P1"), report_with(model, "(Opaque(0-P1))"));
        for (const std::string key : {"PR", "M1", "V$Key", "(Abs(P1-30)+X$Factor#P2)", "((P1+AC1)@60)"}) {
            EXPECT_EQ(report_with(model, key), report_with(model, "(Opaque(" + key + "))")) << key;
        }
        EXPECT_NE(report_with(model, "P1"), report_with(model, "PR"));
    }
}

// The arguments lie on the points, between them and beyond both ends. Some are reals or strings.
TEST(FastPaths, AFunctionOfAParameterGivesWhatASearchFinds) {
    const std::string model =
        "Steps FUNCTION ?,D4\n2,7/3,2.5/6.5,11/90,13\nList FUNCTION ?,L3\n1,5/2,0.5/3,8\n"
        "GENERATE 1\nASSIGN 1,(RN1@100-3)\nSAVEVALUE Whole+,(XN1#FN$Steps+Length(DataType(FN$Steps)))\n"
        "ASSIGN 1,(P1/10)\nSAVEVALUE Real+,(XN1#FN$Steps)\nASSIGN 1,\"3\"\nSAVEVALUE Text+,FN$Steps\n"
        "ASSIGN 1,(RN1@3+1)\nSAVEVALUE Listed+,(XN1#FN$List)\nTERMINATE 1\nSTART 500\n"
        "Steps FUNCTION ?,D2\n1,4/50,9\nSTART 100\nLimit EQU 20\nSteps FUNCTION ?,D2\nLimit,1/50,3\nSTART 100\n";
    EXPECT_EQ(report_with(model, "P1"), report_with(model, "(Opaque(P1))"));
}

// A block's operand has none of a procedure's short cuts.
TEST(FastPaths, AProcedureComputesWhatAnOperandDoes) {
    const std::array values{"0", "3", "-3", "2.5", "2147483647", "-2147483647", "65536", "1e150", "\"4\"", "\"0.5\""};
    for (const std::string op : {"+", "-", "#", "/", "<", "<=", ">", ">=", "=", "/="}) {
        const std::string procedures = fmt::format(
            "PROCEDURE Value_(Ab,Cd) RETURN Ab{0}Cd;\n"
            "PROCEDURE Truth(Ab,Cd) BEGIN WHILE (Ab{0}Cd) DO RETURN 1; RETURN 0; END;\n",
            op);
        std::string by_procedures = procedures;
        std::string by_operands = procedures;
        for (const std::string left : values) {
            for (const std::string right : values) {
                if (op == "/" && right == "0") {
                    continue;
                }
                const auto show = [](std::string& model, const std::string& value, const std::string& truth) {
                    model += fmt::format("SHOW {0}\nSHOW DataType({0})\nSHOW {1}\n", value, truth);
                };
                const std::string arguments = fmt::format("({},{})", left, right);
                const std::string written = fmt::format("(({}){}({}))", left, op, right);
                show(by_procedures, "Value_" + arguments, "Truth" + arguments);
                show(by_operands, written, "(" + written + "/=0)");
            }
        }
        const ScratchFolder folder;
        folder.write("procedures.gps", by_procedures);
        folder.write("operands.gps", by_operands);
        const Outcome expected = run_program(folder.path(), {"operands.gps"});
        ASSERT_EQ(expected.status, 0) << expected.err;
        EXPECT_EQ(run_program(folder.path(), {"procedures.gps"}).out, expected.out) << op;
    }
}

}  // namespace
}  // namespace simrun::test
