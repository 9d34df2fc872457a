#include "output/text/text_report.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <string>

namespace simrun::output {
namespace {

std::string report(const Result& result, const ReportStyle& style) {
    std::ostringstream out;
    write_text_report(out, result, {"shop", 2, "Friday, May 01, 2026 09:30:00"}, style);
    return out.str();
}

// The sections after the clock line.
std::string body(const Result& result, const ReportStyle& style = {}) {
    const std::string text = report(result, style);
    return text.substr(text.find("\n\n", text.find("START TIME")) + 2);
}

TEST(TextReport, ListsNames) {
    Result result;
    result.names = {{"BARBER", 10000.0}, {"IDLE", {}}};
    EXPECT_EQ(body(result),
              "\n"
              "              NAME                       VALUE  \n"
              "          BARBER                      10000.000\n"
              "          IDLE                        UNSPECIFIED\n"
              "\n");
}

TEST(TextReport, PushesARowRightAndCutsNothing) {
    Result result;
    result.blocks = {{"", 1, "GENERATE", 102, 3, 4}, {"A_VERY_LONG_LABEL_NAME", 2, "TEST", 12345678901, 0, 0}};
    EXPECT_EQ(body(result),
              "\n"
              " LABEL              LOC  BLOCK TYPE     ENTRY COUNT CURRENT COUNT RETRY\n"
              "                    1    GENERATE           102             3       4\n"
              "A_VERY_LONG_LABEL_NAME    2    TEST         12345678901             0       0\n"
              "\n");
}

TEST(TextReport, ListsEntitiesInOrder) {
    Result result;
    result.facilities = {{"BARBER", 101, 0.991, 6.47, true, 2, 3, 4, 5, 6}};
    result.queues = {{"LINE", 7, 2, 102, 11, 1.5, 12.25, 13.75, 3}};
    result.storages = {{"7", 9, 8, 1, 5, 300, false, 2.5, 0.278, 3, 4}};
    result.user_chains = {{"POOL", 1, 2, 0.5, 30, 4, 7.125}};
    result.savevalues = {{"TOTAL", 1, -2.5}, {"NONE", 0, 0.0}};
    EXPECT_EQ(body(result),
              "\n"
              "FACILITY         ENTRIES  UTIL.   AVE. TIME AVAIL. OWNER PEND INTER RETRY DELAY\n"
              " BARBER             101    0.991       6.470  1        2    3    4     5      6\n"
              "\n"
              "\n"
              "QUEUE              MAX CONT. ENTRY ENTRY(0) AVE.CONT. AVE.TIME   AVE.(-0) RETRY\n"
              " LINE                7    2    102     11     1.500     12.250     13.750   3\n"
              "\n"
              "\n"
              "STORAGE            CAP. REM. MIN. MAX.  ENTRIES AVL.  AVE.C. UTIL. RETRY DELAY\n"
              " 7                   9    8   1     5      300   0    2.500  0.278    3    4\n"
              "\n"
              "\n"
              "USER CHAIN         SIZE RETRY  AVE.CONT   ENTRIES  MAX     AVE.TIME\n"
              " POOL                 1    2      0.500       30     4        7.125\n"
              "\n"
              "\n"
              "SAVEVALUE               RETRY       VALUE\n"
              " TOTAL                    1         -2.500                            \n"
              " NONE                     0              0                            \n"
              "\n");
}

TEST(TextReport, MarksTheOpenEndsOfATable) {
    Result result;
    result.tables = {{"WAIT", 7.5, 2.25, 1, {{{}, 5, 13, 40.625}, {5, 10, 3, 50}, {10, {}, 16, 100}}}};
    EXPECT_EQ(body(result),
              "\n"
              "TABLE              MEAN    STD.DEV.       RANGE           RETRY FREQUENCY CUM.%\n"
              " WAIT              7.500    2.250                           1\n"
              "                                       _  -        5.000            13    40.63\n"
              "                                   5.000  -       10.000             3    50.00\n"
              "                                  10.000  -  _                      16   100.00\n"
              "\n");
}

TEST(TextReport, PutsOnlyALowNumberedParameterOnItsTransactionsLine) {
    Result result;
    result.current_chain = {{5, 1, 2.5, 4, 6, 7, {{3, "", 0.0}, {8, "", 1.5}}}};
    result.future_chain = {{6, 0, 9.5, 6, 0, 1, {{10000, "KIND", 2.0}}}, {7, 0, 10, 7, 0, 1, {{4, "", 2.0}}}};
    EXPECT_EQ(body(result),
              "\n"
              "CEC XN   PRI          M1      ASSEM  CURRENT  NEXT  PARAMETER    VALUE\n"
              "     5    1           2.500      4      6      7       3          0.000\n"
              "                                                       8          1.500\n"
              "\n"
              "\n"
              "FEC XN   PRI         BDT      ASSEM  CURRENT  NEXT  PARAMETER    VALUE\n"
              "     6    0           9.500      6      0      1\n"
              "                                                    KIND           2.000\n"
              "     7    0          10.000      7      0      1\n"
              "                                                       4          2.000\n"
              "\n");
}

TEST(TextReport, KeepsAStringOnItsLine) {
    Result result;
    result.names = {{"A", "x\ny"}, {"B", ""}};
    EXPECT_EQ(body(result),
              "\n"
              "              NAME                       VALUE  \n"
              "          A                              x\\x0Ay\n"
              "          B                                  \"\"\n"
              "\n");
}

TEST(TextReport, PrintsMatricesOnlyOnRequest) {
    Result result;
    result.names = {{"GRID", 10000.0}};
    result.matrices = {{"GRID", 0, {2, 2}, {0.0, 0.0, 1.25, 0.0}}};
    EXPECT_EQ(body(result).find("MATRIX"), std::string::npos);
    EXPECT_EQ(body(result, {.decimals = 1, .sections = {Section::matrices}}),
              "\n"
              "MATRIX                  RETRY    INDICES        NUMERIC VALUE\n"
              " GRID                     0\n"
              "                                 Intermediate Values are Zero.\n"
              "                                 (2,1)                    1.3\n"
              "                                 Intermediate Values are Zero.\n"
              "\n");
}

TEST(TextReport, CountsRowsInItsHeadingEvenOfHiddenSections) {
    Result result;
    result.start_time = 10;
    result.end_time = 480.5;
    result.blocks.resize(7);
    result.facilities.resize(2);
    result.storages.resize(1);
    EXPECT_EQ(report(result, {.sections = {}}),
              "\n"
              "\n"
              "              simrun Simulation Report - shop.1.2\n"
              "\n"
              "\n"
              "                   Friday, May 01, 2026 09:30:00  \n"
              "\n"
              "           START TIME           END TIME  BLOCKS  FACILITIES  STORAGES\n"
              "               10.000            480.500     7        2          1\n"
              "\n");
}

TEST(TextReport, LosesNoRowOfALongChain) {
    Result result;
    result.future_chain.resize(5000);
    const std::string text = body(result);
    EXPECT_EQ(std::count(text.begin(), text.end(), '\n'), 5003);
}

}  // namespace
}  // namespace simrun::output
