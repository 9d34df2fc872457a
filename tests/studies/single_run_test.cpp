// One run: its formats, and the options that vary it.
#include "studies/study_test.hpp"

namespace simrun::test {
namespace {

// The third transaction leaves at 34, after 3 * 4 units of dock time.
TEST_F(Studies, JsonHoldsEveryReportAtFullPrecision) {
    const Json all = json(docks, {"-c", "SHOW 2", "-c", "START 1"});
    EXPECT_EQ(all["schema"], "simrun-run");
    EXPECT_EQ(all["version"], 1);
    EXPECT_EQ(all["rng"], "gpss");
    EXPECT_EQ(all["printed"], Json::array({"2.0000000"}));
    EXPECT_EQ(all["reports"][0]["storages"][0]["average_content"], 12.0 / 34);
    EXPECT_EQ(all["reports"][1]["end_time"], 44);
    EXPECT_FALSE(json(docks, {"--hide", "blocks"})["reports"][0].contains("blocks"));
}

TEST_F(Studies, JsonOfAStoppedRunSaysSo) {
    EXPECT_EQ(json(one_pass("RELEASE Nothing"), {}, 3)["outcome"], "stopped");
}

TEST_F(Studies, CsvNeverHoldsAFormula) {
    const std::string csv =
        run(one_pass("SAVEVALUE 1,\"=1+1\"\nSAVEVALUE 2,\" @a,\"\"b\"\nSAVEVALUE 3,-0.25"), {"--format", "csv"}).out;
    EXPECT_THAT(csv, testing::StartsWith("report,section,name,item,statistic,value\n,run,,,version,1\n"));
    EXPECT_THAT(csv, HasSubstr("\n1,savevalues,1,,value,'=1+1\n"));
    EXPECT_THAT(csv, HasSubstr("\n1,savevalues,2,,value,\"' @a,\"\"b\"\n"));
    EXPECT_THAT(csv, HasSubstr("\n1,savevalues,3,,value,-0.25\n"));
}

TEST_F(Studies, CsvKeepsAShownNumberANumber) {
    const std::string model = one_pass("SAVEVALUE 1,\"-5+1\"\nSAVEVALUE 2,\"-inf\"") + "SHOW -5\n";
    const std::string csv = run(model, {"--format", "csv"}).out;
    EXPECT_THAT(csv, HasSubstr("\n,printed,1,,text,-5.0000000\n"));
    EXPECT_THAT(csv, HasSubstr(",value,'-5+1\n"));
    EXPECT_THAT(csv, HasSubstr(",value,'-inf\n"));
}

TEST_F(Studies, SetOverridesEachKindOfDefinition) {
    const Json report = json(docks, {"--set", "stay=1.5", "--set", "Docks=5", "--set", "X$Stock=-2"})["reports"][0];
    EXPECT_EQ(report["end_time"], 31.5);
    EXPECT_EQ(report["storages"][0]["capacity"], 5);
    EXPECT_EQ(report["savevalues"][0]["value"], -2);
}

TEST_F(Studies, SetRefusesWhatItWouldMisread) {
    expect_refusal(docks, {"--set", "Dock=1"}, "defines DOCK; the model has S$DOCKS, STAY, X$STOCK");
    expect_refusal(docks, {"--set", "Docks=2.5"}, "a whole number");
    expect_refusal(docks, {"--set", "Stay=1x"}, "\"1x\" is not a number");
    expect_refusal(docks, {"--set", "Stay=1", "--set", "STAY=2"}, "is set twice");
    const std::string numbered = std::string("Docks EQU 1\n") + docks;
    expect_refusal(numbered, {"--set", "Docks=3"}, "write EQU$DOCKS or S$DOCKS");
    EXPECT_EQ(json(numbered, {"--set", "S$Docks=3"})["reports"][0]["storages"][0]["capacity"], 3);
}

// From 25 to 102 the docks are busy for 7 whole stays, and for 2 of the one that began at 100.
TEST_F(Studies, WarmupAndUntilBoundThePeriod) {
    const Json report = json(docks, {"--warmup", "25", "--until", "102"})["reports"][0];
    EXPECT_EQ(report["start_time"], 25);
    EXPECT_EQ(report["end_time"], 102);
    EXPECT_EQ(report["storages"][0]["average_content"], 30.0 / 77);
}

TEST_F(Studies, AnEmptyPeriodIsNeverSilent) {
    EXPECT_THAT(run(docks, {"--warmup", "50"}).err, HasSubstr("ended at time 34, before its warm-up of 50"));
    EXPECT_EQ(run(docks, {"--warmup", "50", "--replications", "2"}).status, 3);
    expect_refusal(docks, {"--warmup", "50", "--until", "50"}, "must end before --until");
    EXPECT_THAT(run(std::string(docks) + "START 1\n", {"--until", "20"}).err, HasSubstr("already at 34"));
}

// One arrives each minute and stays for 100, so the model fills until 100, and the pilots' batches are 10 long.
TEST_F(Studies, AutomaticWarmupEndsWhenTheModelHasFilled) {
    const std::string model = "GENERATE 1\nADVANCE 100\nTERMINATE 1\nSTART 900\n";
    EXPECT_THAT(run(model, {"--warmup", "auto"}).err, HasSubstr("MSER chose a warm-up of 100\n"));
    EXPECT_EQ(estimate(model, {"--warmup", "auto", "--measure", "C1"})["mean"], 900);
    EXPECT_THAT(run(mm1, {"--set", "Service=2", "--warmup", "auto", "--replications", "2"}).err,
                HasSubstr("did not reach a steady state"));
}

TEST_F(Studies, SeedAndGeneratorChooseTheNumbers) {
    const auto end_time = [&](const Words& options) { return json(mm1, options)["reports"][0]["end_time"]; };
    EXPECT_EQ(end_time({}), end_time({"--rng", "gpss", "--seed", "1"}));
    EXPECT_NE(end_time({}), end_time({"--seed", "2"}));
    EXPECT_NE(end_time({}), end_time({"--rng", "xoshiro"}));
    EXPECT_THAT(run(mm1, {"--seed", "2"}).out, HasSubstr("Generator gpss, seed 2, replication 1."));
}

}  // namespace
}  // namespace simrun::test
