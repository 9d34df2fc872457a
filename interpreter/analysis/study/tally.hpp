// Adds up a study's observations as they come. Its size depends on the scenarios and measures, not on the replications.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "analysis/study/findings.hpp"
#include "analysis/study/plan.hpp"
#include "analysis/study/task.hpp"

namespace simrun::analysis {

class Tally {
public:
    explicit Tally(const Plan& plan);

    // Tasks must come by replication, and within one by scenario.
    void add(const Task& task, const TaskResult& seen);
    // The scenario draws no random number, so more replications can tell nothing new.
    void mark_exact(std::size_t scenario) { scenarios_[scenario].is_exact = true; }

    [[nodiscard]] const std::vector<Moments>& moments(std::size_t scenario) const {
        return scenarios_[scenario].moments;
    }
    // The values of its last completed replication.
    [[nodiscard]] const std::vector<double>& latest(std::size_t scenario) const { return scenarios_[scenario].latest; }
    [[nodiscard]] bool has_stopped(std::size_t scenario) const { return scenarios_[scenario].stopped > 0; }
    [[nodiscard]] bool is_exact(std::size_t scenario) const { return scenarios_[scenario].is_exact; }
    // Whether two or more replications have completed, and all gave the same.
    [[nodiscard]] bool is_constant(std::size_t scenario) const;

    [[nodiscard]] StudyFindings findings() const;

private:
    // Invariant: each vector has one element for each measure.
    struct Scenario {
        Count completed = 0;
        Count stopped = 0;
        Count pairs = 0;
        bool is_exact = false;
        Count latest_replication = 0;
        std::vector<double> latest;
        std::vector<Moments> moments;
        std::vector<Moments> differences;
        std::map<std::string, Count> times_growing;  // by queue
    };

    void add_column(const std::string& name);
    void arrange(const TaskResult& seen, std::vector<double>& values);
    [[nodiscard]] std::vector<std::size_t> columns_by_section() const;

    const Plan& plan_;
    std::vector<Scenario> scenarios_;
    std::vector<std::string> names_;
    std::vector<double> values_if_unused_;
    std::map<std::string, std::size_t> columns_;
};

}  // namespace simrun::analysis
