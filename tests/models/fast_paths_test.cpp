// A fast path must change nothing. Each model here runs twice: as written, and with an operand that has the same value
// but is put so that only the general way can take it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <boost/algorithm/string/replace.hpp>
#include <string>

#include "support/program.hpp"

namespace simrun::test {
namespace {

std::string report_with(const std::string& model, const std::string& operands) {
    const ScratchFolder folder;
    folder.write("model.gps", boost::replace_all_copy(model, "?", operands));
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

// The chain grows to some hundreds. Members leave from both ends and the middle, and now and then one is altered in
// place or a newcomer pushes in, which spoils the order.
std::string chain_model(int ticks_between_upsets) {
    const std::string upset = "GENERATE " + std::to_string(ticks_between_upsets) + "\n";
    return "GENERATE 0.25\nASSIGN 1,(RN1@60)\nASSIGN 2,(RN1@10)\nPRIORITY (RN1@60)\nJOIN Members\nLINK Line,?\n"
           "Out " +
           checksum +
           "TERMINATE\n"
           "GENERATE 1\nUNLINK Line,Out,1\nUNLINK Line,Out,1,BACK\nUNLINK Line,Out,1,2,(RN1@10)\nTERMINATE 1\n" +
           upset + "ALTER Members,1,1,(RN1@60)\nTERMINATE\n" + upset +
           "ADVANCE 100\nALTER Members,1,PR,(RN1@60)\nTERMINATE\n" + upset +
           "ADVANCE 200\nASSIGN 1,59\nASSIGN 2,0\nLINK Line,LIFO\nSTART 900\n";
}

TEST(FastPaths, AnIndexedUserChainKeepsTheOrderOfAWalk) {
    for (const int ticks_between_upsets : {7, 250, 1000}) {
        SCOPED_TRACE(ticks_between_upsets);
        const std::string model = chain_model(ticks_between_upsets);
        EXPECT_EQ(report_with(model, "P1"), report_with(model, "(0-P1)"));
        EXPECT_EQ(report_with(model, "PR"), report_with(model, "(0+PR)"));
        EXPECT_NE(report_with(model, "P1"), report_with(model, "PR"));
    }
}

}  // namespace
}  // namespace simrun::test
