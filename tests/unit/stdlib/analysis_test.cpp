#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <sstream>

#include "stdlib-blocks/procedures/anova.hpp"
#include "unit/stdlib/library_test.hpp"

namespace simrun::stdlib {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;

constexpr double none = NAN;

class Analysis : public LibraryTest {
protected:
    using LibraryTest::LibraryTest;

    // Matrix 1. The last index runs fastest.
    void define_results(const std::vector<Count>& sizes, const std::vector<double>& yields) {
        Cells& cells = run.entities.obtain<Matrix>(1, "Results").cells = Cells(sizes, Value());
        std::vector<Count> indices(sizes.size(), 1);
        for (const double yield : yields) {
            cells.at(indices, "Results") = std::isnan(yield) ? Value() : Value::real(yield);
            for (std::size_t place = sizes.size(); place > 0; --place) {
                indices[place - 1] = indices[place - 1] % sizes[place - 1] + 1;
                if (indices[place - 1] > 1) {
                    break;
                }
            }
        }
    }

    // The published example of GPSS World's manual.
    void define_two_way_results() {
        define_results({3, 4, 2}, {2, 4, 1, 1, 4, 5, 1, 2, 5, 3, 3, 6, 7, 4, 4, 8, 3, 1, 1, 3, 4, 6, 4, 2});
    }

    // The half with ABC = -1 of the yields 10 + 3a + 2b + c, for a, b and c of -1 or 1.
    void define_half_fraction() { define_results({2, 2, 2}, {4, none, none, 10, none, 12, 14, none}); }

    // The printed lines with single blanks, and without the rules.
    [[nodiscard]] std::vector<std::string> rows() const {
        std::vector<std::string> found;
        std::istringstream lines(host.printed);
        for (std::string line; std::getline(lines, line);) {
            std::istringstream cells(line);
            std::string row;
            for (std::string cell; cells >> cell;) {
                row += (row.empty() ? "" : " ") + cell;
            }
            if (!row.empty() && !row.starts_with("--")) {
                found.push_back(row);
            }
        }
        return found;
    }
};

class AnalysisAsWorld : public Analysis {
protected:
    AnalysisAsWorld() : Analysis({.as_world = true}) {}
};

TEST_F(Analysis, AnovaPrintsGpssWorldsFigures) {
    define_two_way_results();
    EXPECT_NEAR(real("ANOVA", {1, 3, 2}), 1.5811388, 5e-8);
    EXPECT_THAT(rows(), IsSupersetOf({"A 28.000 2 14.000 5.600 3.89", "B 21.000 3 7.000 2.800 3.49",
                                      "AB 11.000 6 1.833 0.733 3.00", "Error 30.000 12 2.500", "Total 90.000 23",
                                      "1 1 2 3.000 2.000 4.000 ( 0.564, 5.436 )",
                                      "1 2 2 1.000 1.000 1.000 ( -1.436, 3.436 )"}));
    EXPECT_THAT(host.warnings, IsEmpty());
}

TEST_F(Analysis, AnovaPoolsInteractionsBeyondTheLimit) {
    define_two_way_results();
    EXPECT_DOUBLE_EQ(real("ANOVA", {1, 3, 1}), std::sqrt(41.0 / 18));
    EXPECT_THAT(rows(), Contains("Error 41.000 18 2.278"));
}

// Means of 2 and 7 about a grand mean of 4. From tables, F(1, 3) is 10.13 and t(3) is 3.182.
TEST_F(Analysis, AnovaSkipsUnspecifiedCellsAndUnusedLevels) {
    define_results({3, 3}, {1, none, 6, 2, none, 8, 3, none, none});
    EXPECT_DOUBLE_EQ(real("ANOVA", {1, 1, 3}), std::sqrt(4.0 / 3));
    EXPECT_EQ(host.printed, R"(ANOVA
-------------------------------------------------------------------
Source of    Sum of   Degrees of     Mean        F   Critical Value
Variance    Squares      Freedom   Square              of F (p=.05)
-------------------------------------------------------------------
A            30.000            1   30.000   22.500            10.13
-------------------------------------------------------------------
Error         4.000            3    1.333
Total        34.000            4
-------------------------------------------------------------------

-----------------------------------------------------------------------
Treatment Level   Count    Mean   Minimum   Maximum       95% C.I. (SE)
 A
-----------------------------------------------------------------------
 1                    3   2.000     1.000     3.000   ( -0.121, 4.121 )
 3                    2   7.000     6.000     8.000    ( 4.402, 9.598 )
-----------------------------------------------------------------------
)");
}

// The yields are 10 + 3a + 2b + c + 4abc, plus or minus 1. From tables, F(1, 8) is 5.32.
TEST_F(Analysis, AnovaFitsThreeWayInteractionsLast) {
    define_results({2, 2, 2, 2}, {-1, 1, 9, 11, 11, 13, 5, 7, 13, 15, 7, 9, 9, 11, 19, 21});
    EXPECT_DOUBLE_EQ(real("ANOVA", {1, 4, 9}), std::sqrt(2));
    const std::vector<std::string> all = rows();
    EXPECT_THAT(
        std::vector(all.begin() + 3, all.begin() + 11),
        ElementsAre("A 144.000 1 144.000 72.000 5.32", "B 64.000 1 64.000 32.000 5.32", "C 16.000 1 16.000 8.000 5.32",
                    "AB 0.000 1 0.000 0.000 5.32", "AC 0.000 1 0.000 0.000 5.32", "BC 0.000 1 0.000 0.000 5.32",
                    "ABC 256.000 1 256.000 128.000 5.32", "Error 16.000 8 2.000"));
}

// A single 9 among zeros gives each of the four orthogonal ways to group a Latin square a sum of squares of 18.
TEST_F(Analysis, AnovaTakesALatinSquareButNotItsInteractions) {
    std::vector<double> yields(27, none);
    for (int cell = 0; cell < 9; ++cell) {
        yields[3 * cell + (cell / 3 + cell) % 3] = cell == 0 ? 9 : 0;
    }
    define_results({3, 3, 3}, yields);
    EXPECT_DOUBLE_EQ(real("ANOVA", {1, 0, 1}), 3);
    EXPECT_THAT(rows(), IsSupersetOf({"C 18.000 2 9.000 1.000 19.00", "Error 18.000 2 9.000"}));
    EXPECT_EQ(real("ANOVA", {1, 0, 2}), 0);
}

TEST_F(Analysis, AnovaRefillsTheTableOfResiduals) {
    define_two_way_results();
    Table& table = run.entities.obtain<Table>(2, "RESULTS_residuals");
    table.define(-5, 1, 10);
    table.record(99, 1);
    call("ANOVA", {1, 3, 2});
    EXPECT_EQ(table.count(), 24);
    EXPECT_NEAR(table.mean(), 0, 1e-12);
    EXPECT_NEAR(table.deviation(run.world_faults, 3), std::sqrt(30.0 / 23), 1e-12);
}

TEST_F(Analysis, AnovaOfAPerfectFitHasNoF) {
    define_results({2, 3}, {0.1, 0.1, 0.1, 0.7, 0.7, 0.7});
    EXPECT_NEAR(real("ANOVA", {1, 2, 1}), 0, 1e-15);
    EXPECT_THAT(rows(), Contains("A 0.540 1 0.540"));
}

TEST_F(Analysis, AnovaWithNoFactorStillGivesTheDeviation) {
    define_results({3}, {1, 2, 3});
    EXPECT_DOUBLE_EQ(real("ANOVA", {1, 1, 1}), 1);
}

TEST_F(Analysis, AnovaThatFailsWarnsAndGivesZero) {
    define_results({2, 2, 2}, {1, 2, 3, 4, 5, 6, 7, none});
    EXPECT_EQ(real("ANOVA", {1, 3, 1}), 0);
    EXPECT_EQ(real("ANOVA", {1, 4, 1}), 0);
    define_results({2, 2}, {1, 2, 3, 5});
    EXPECT_EQ(real("ANOVA", {1, 0, 2}), 0);
    define_results({2, 2}, {});
    EXPECT_EQ(real("ANOVA", {1, 0, 1}), 0);
    const std::string start = "ANOVA of matrix Results gives 0: ";
    EXPECT_THAT(host.warnings,
                ElementsAre(start + "the design is not orthogonal, so there is no F", start + "it has no dimension 4",
                            start + "no degree of freedom is left for the error, so there is no F",
                            start + "all its cells are UNSPECIFIED"));
}

TEST_F(Analysis, AnovaStops) {
    EXPECT_EQ(stop("ANOVA", {7, 0, 1}), "ANOVA cannot find matrix 7");
    define_results({2, 2}, {1e200, 0, 0, 0});
    EXPECT_EQ(stop("ANOVA", {1, 0, 1}), "arithmetic overflow: the result is too large, or is not a number");
    run.entities.obtain<Matrix>(1).cells = Cells({Design::max_observations + 1}, Value::integer(0));
    EXPECT_EQ(stop("ANOVA", {1, 1, 1}), "cannot analyse more than 1000000 results");
    EXPECT_NO_THROW(Design(Cells({Design::max_observations}, Value::integer(0)), 1));
}

// The yields are 10 + 3a + 2b + c + ab. From tables, F(1, 4) is 7.71.
TEST_F(Analysis, EffectsOfAFullDesignComeInYatesOrder) {
    define_results({2, 2, 2}, {5, 7, 7, 9, 9, 11, 15, 17});
    call("EFFECTS", {1, "I"});
    EXPECT_THAT(rows(),
                ElementsAre("Alias Effect Sum of Degrees of F - for Only Critical Value",
                            "Group Squares Freedom Main Effects of F (p=.05)", "A 6.000 72.000 1 36.000 7.71",
                            "B 4.000 32.000 1 16.000 7.71", "AB 2.000", "C 2.000 8.000 1 4.000 7.71", "AC 0.000",
                            "BC 0.000", "ABC 0.000", "Error 8.000 4", "Total 120.000 7", "Grand Mean 10.000"));
}

TEST_F(Analysis, AliasGroupsAreOrderedAsInGpssWorldsTutorial) {
    std::vector<double> yields;
    yields.reserve(32);
    for (unsigned cell = 0; cell < 32; ++cell) {
        yields.push_back(std::popcount(cell) % 2 == 0 ? 0 : none);
    }
    define_results({2, 2, 2, 2, 2}, yields);
    call("SE_EFFECTS", {1, "I=ABCDE"});
    std::string labels;
    for (const std::string& row : rows()) {
        labels += row.find(" = ") != std::string::npos ? row.substr(0, row.find(" 0.000")) + "," : "";
    }
    EXPECT_EQ(labels,
              "A = BCDE,B = ACDE,AB = CDE,C = ABDE,AC = BDE,BC = ADE,DE = ABC,D = ABCE,AD = BCE,BD = ACE,CE = ABD,"
              "CD = ABE,BE = ACD,AE = BCD,E = ABCD,");
    EXPECT_THAT(rows(), IsSupersetOf({"Error 0.000 10", "Total 0.000 15"}));
}

TEST_F(Analysis, EffectsMultipliesTheGenerators) {
    define_results({2, 2, 2}, {1, none, none, none, none, none, none, 5});
    call("EFFECTS", {1, "i = ab = -bc"});
    EXPECT_THAT(rows(), Contains("A = B = C = ABC 4.000 8.000 1"));
}

TEST_F(AnalysisAsWorld, AnEffectTakesTheSignOfItsFirstAliasInYatesOrder) {
    define_half_fraction();
    call("EFFECTS", {1, "I=ABC"});
    EXPECT_THAT(rows(), IsSupersetOf({"A = BC 6.000 36.000 1", "C = AB -2.000 4.000 1"}));
    EXPECT_THAT(host.faults,
                ElementsAre("GPSS World prints the effect of C with the opposite sign, that of its alias AB"));
}

TEST_F(Analysis, AnEffectHasItsOwnSign) {
    define_half_fraction();
    call("EFFECTS", {1, "I=ABC"});
    EXPECT_THAT(rows(), Contains("C = AB 2.000 4.000 1"));
    EXPECT_THAT(host.faults, testing::SizeIs(1));
}

TEST_F(Analysis, EffectsStopsUnlessTheRunsAreTheFraction) {
    define_half_fraction();
    EXPECT_EQ(stop("EFFECTS", {1, "I=ABD"}), "\"I=ABD\" is not a defining relation of the factors ABC");
    EXPECT_EQ(stop("EFFECTS", {1, "I"}), "the defining relation calls for 8 results, but the matrix holds 4");
    EXPECT_EQ(stop("EFFECTS", {1, "I=AB"}), "the results in the matrix are not those of a fraction with I=AB");
    define_two_way_results();
    EXPECT_EQ(stop("EFFECTS", {1, "I"}), "Effects needs two levels of each factor, but the matrix is 3 by 4 by 2");
}

}  // namespace
}  // namespace simrun::stdlib
