// Tells the user how a study is going: progress, warnings, stopped replications and the raw values.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/study/study.hpp"
#include "apps/cli/options.hpp"
#include "apps/cli/progress.hpp"
#include "output/data/records.hpp"
#include "source/file_io.hpp"

namespace simrun::apps {

class StudyMonitor final : public StudyListener {
public:
    StudyMonitor(const Plan& plan, const StudyOptions& options);

    void round_begins(Count tasks) override { progress_.expect(tasks); }
    void task_done(const Task& task, const TaskResult& seen, bool is_recalled) override;
    bool settles_for_less() override;

    // Puts the raw values in place, and warns of all that makes the findings doubtful.
    ExitCode finish(const StudyFindings& findings);

    [[nodiscard]] bool has_lost_data() const { return has_lost_data_; }
    [[nodiscard]] const std::vector<StoppedReplication>& first_stops() const { return first_stops_; }
    // All that it has said, but for the stops after the first ones.
    [[nodiscard]] const std::vector<std::string>& messages() const { return messages_; }

private:
    void say(const std::string& lines);
    void report_stop(const Task& task, const Failure& failure);
    [[nodiscard]] std::string command_for(const Task& task, const Failure& failure) const;
    [[nodiscard]] std::string with_scenario(std::size_t scenario) const;
    void warn_of(const StudyFindings& findings, std::size_t scenario);
    void warn_of_older_copies(const std::string& folder, std::size_t own_count);

    const Plan& plan_;
    const StudyOptions& options_;
    StudyProgress progress_;
    std::optional<AtomicFile> raw_;
    std::set<std::string> warnings_;
    std::vector<StoppedReplication> first_stops_;
    std::vector<std::string> messages_;
    ExitCode code_ = ExitCode::done;
    std::optional<std::set<std::string>> unused_;     // by every replication that has completed
    std::map<std::string, std::size_t> copy_counts_;  // by folder
    bool has_lost_data_ = false;
    bool has_results_ = false;
};

}  // namespace simrun::apps
