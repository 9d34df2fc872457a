// A Study that its caller drives, result by result, as a front end does that cannot wait.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "analysis/study/study.hpp"
#include "analysis/study/warnings.hpp"

namespace simrun {
namespace {

using namespace analysis;

// Two scenarios, and exactly so many replications of each.
Plan pair_of_scenarios(Count replications) {
    Plan plan;
    plan.grid.add({"A", "A", {1, 2}});
    plan.measures = {{"value", {}}};
    plan.first_replications = plan.most_replications = replications;
    plan.confidence = 0.95;
    return plan;
}

// Replication r gives r in the first scenario, and 3r in the second.
void take_multiples(Study& study, Count count) {
    for (Count taken = 0; taken < count; ++taken) {
        const Task task = study.awaited_task();
        study.take({.values = {static_cast<double>(task.replication * (task.scenario == 0 ? 1 : 3))}});
    }
}

TEST(StudyRounds, GoFromPilotsToReplicationsToChecksForDraws) {
    Plan plan = pair_of_scenarios(3);
    plan.chooses_warmup = true;
    Study study(plan);
    ASSERT_EQ(study.stage(), Study::Stage::pilots);
    study.take({.values = {20, 1, 100}});
    study.take({.values = {30, 1, 100}});

    ASSERT_EQ(study.round_size(), 6);
    EXPECT_THAT(study.task(5), testing::FieldsAre(1, 3, 30));
    for (int taken = 0; taken < 6; ++taken) {
        study.take({.values = {study.awaited_task().scenario == 0 ? taken : 7.0}});
    }

    ASSERT_EQ(study.round_size(), 1);
    EXPECT_THAT(study.awaited_task(), testing::FieldsAre(1, Task::draw_check, 30));
    study.take({.values = {0}});
    ASSERT_TRUE(study.is_finished());
    EXPECT_FALSE(study.findings().scenarios[0].is_exact);
    EXPECT_TRUE(study.findings().scenarios[1].is_exact);
}

TEST(StudyRounds, GiveFindingsAtAnyMomentAndGoOn) {
    Plan plan = pair_of_scenarios(5);
    plan.goal = Goal{};
    Study study(plan);
    take_multiples(study, 6);
    const StudyFindings early = study.findings();
    EXPECT_FALSE(early.verdict);
    EXPECT_EQ(early.scenarios[1].estimates[0].mean, 6);
    EXPECT_THAT(warnings_of(plan, early),
                testing::ElementsAre(testing::Field(&StudyWarning::kind, StudyWarning::Kind::cut_short)));

    take_multiples(study, 4);
    ASSERT_TRUE(study.is_finished());
    const StudyFindings whole = study.findings();
    EXPECT_EQ(whole.scenarios[1].differences[0].mean, 6);
    EXPECT_EQ(whole.verdict.value().leaders.front(), 0);
    EXPECT_THAT(warnings_of(plan, whole), testing::IsEmpty());
}

TEST(StudyIncidents, StayFewHoweverManyReplicationsFail) {
    Incidents incidents;
    std::size_t warnings = 0;
    for (Count replication = 1; replication <= 1000; ++replication) {
        const TaskResult seen{.warnings = {std::to_string(replication)}, .failure = Failure{"cause", ""}};
        warnings += incidents.note({0, replication}, seen).size();
    }
    EXPECT_EQ(warnings, Incidents::most_run_warnings);
    EXPECT_EQ(incidents.first_stops().size(), Incidents::most_stops);
}

}  // namespace
}  // namespace simrun
