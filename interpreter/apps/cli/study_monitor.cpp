#include "apps/cli/study_monitor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "output/data/csv.hpp"
#include "source/excerpt.hpp"
#include "source/shell_word.hpp"

namespace simrun::apps {
namespace {

// Memory must not grow with the replications, though each may have something new to say.
constexpr std::size_t most_study_warnings = 20;
constexpr std::size_t most_recorded_stops = 100;
// Later ones get only the cause and the command.
constexpr std::size_t most_explained_stops = 3;

}  // namespace

StudyMonitor::StudyMonitor(const Plan& plan, const StudyOptions& options) : plan_(plan), options_(options) {
    if (!options.raw_file.empty()) {
        raw_.emplace(options.raw_file).stream() << raw_csv_heading(plan);
    }
}

void StudyMonitor::task_done(const Task& task, const TaskResult& seen, bool is_recalled) {
    for (const std::string& warning : seen.warnings) {
        if (warnings_.size() < most_study_warnings && warnings_.insert(warning).second) {
            say(warning);
        }
    }
    if (seen.failure) {
        report_stop(task, *seen.failure);
    }
    has_results_ = task.replication != Task::pilots;
    has_lost_data_ = has_lost_data_ || seen.has_lost_data;
    for (const std::string& folder : seen.copy_folders) {
        ++copy_counts_[folder];
    }
    if (has_results_ && !seen.failure) {
        if (!unused_) {
            unused_ = seen.unused;
        }
        std::erase_if(*unused_, [&](const std::string& entity) { return !seen.unused.contains(entity); });
    }
    if (raw_ && has_results_) {
        raw_->stream() << raw_csv_of(plan_, task, seen);
    }
    progress_.advance(is_recalled);
}

bool StudyMonitor::settles_for_less() {
    return has_results_ && stop_request().is_for_a_limit();
}

void StudyMonitor::say(const std::string& lines) {
    progress_.erase();
    std::cerr << lines;
    messages_.push_back(lines);
}

std::string StudyMonitor::with_scenario(std::size_t scenario) const {
    return plan_.grid.factors().empty() ? "" : " with " + plan_.grid.describe(scenario);
}

void StudyMonitor::report_stop(const Task& task, const Failure& failure) {
    const std::string command = command_for(task, failure);
    say(fmt::format("simrun: replication {}{} stopped: {}\n{}  to run it alone: {}\n", task.replication,
                    with_scenario(task.scenario), printable(failure.cause),
                    first_stops_.size() < most_explained_stops ? failure.diagnostic : "", command));
    if (first_stops_.size() < most_recorded_stops) {
        first_stops_.push_back({task, failure.cause, command});
    } else {
        messages_.pop_back();
    }
    code_ = failure.is_limit && code_ != ExitCode::stopped ? ExitCode::limit : ExitCode::stopped;
}

std::string StudyMonitor::command_for(const Task& task, const Failure& failure) const {
    std::vector<std::string> words = options_.run_arguments;
    const auto add = [&](const char* flag, const auto& value) {
        words.insert(words.end(), {flag, fmt::to_string(value)});
    };
    const std::vector<double> values = plan_.grid.values(task.scenario);
    for (std::size_t factor = 0; factor < values.size(); ++factor) {
        add("--set", fmt::format("{}={}", plan_.grid.factors()[factor].name, values[factor]));
    }
    if (task.warmup > 0) {
        add("--warmup", task.warmup);
    }
    if (!failure.measure.empty()) {
        add("--command", "SHOW " + failure.measure);
    }
    add("--rng", name_of(plan_.settings.random.generator));
    add("--seed", plan_.settings.random.seed);
    add("--replay", task.replication);
    std::ranges::transform(words, words.begin(), quoted_for_shell);
    return fmt::format("simrun {}", fmt::join(words, " "));
}

ExitCode StudyMonitor::finish(const StudyFindings& findings) {
    progress_.erase();
    if (raw_) {
        raw_->commit();
    }
    for (const std::string& entity : unused_.value_or(std::set<std::string>())) {
        say(fmt::format("simrun: warning: {}; check the SNA and the name\n", printable(entity)));
    }
    // A study that was cut short may have left copies of replications that it did not count.
    for (const auto& [folder, count] : copy_counts_) {
        if (!findings.is_cut_short) {
            warn_of_older_copies(folder, count);
        }
    }
    for (std::size_t scenario = 0; scenario < findings.scenarios.size(); ++scenario) {
        warn_of(findings, scenario);
    }
    if (findings.is_cut_short) {
        say("simrun: warning: the study was cut short, so these are the results of its first replications only\n");
        return ExitCode::limit;
    }
    if (findings.missed_precision) {
        const Count made = std::ranges::max(findings.scenarios, {}, &ScenarioFindings::completed).completed;
        say(fmt::format("simrun: warning: {} replications did not give the precision{}\n", made,
                        made == plan_.most_replications ? "; raise --max-replications" : ""));
        return code_ == ExitCode::done ? ExitCode::limit : code_;
    }
    return code_;
}

// They may be all that is left of an earlier study's results, so they are not removed.
void StudyMonitor::warn_of_older_copies(const std::string& folder, std::size_t own_count) {
    std::size_t count = 0;
    std::optional<std::pair<std::filesystem::file_time_type, std::string>> oldest;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        const std::pair file(entry->last_write_time(error), entry->path().filename().string());
        if (!file.second.starts_with('.')) {
            ++count;
            oldest = std::min(oldest.value_or(file), file);
        }
    }
    if (oldest && count > own_count) {
        say(
            fmt::format("simrun: warning: {} of the {} files in {} did not come from this study, such as {}; "
                        "move or remove the folder before a study\n",
                        count - own_count, count, printable(folder), printable(oldest->second)));
    }
}

void StudyMonitor::warn_of(const StudyFindings& findings, std::size_t scenario) {
    const ScenarioFindings& found = findings.scenarios[scenario];
    const std::string which = with_scenario(scenario);
    if (!found.needed_warmup.has_settled) {
        say(fmt::format("simrun: warning: the pilot runs{} did not settle; make the runs longer\n", which));
    }
    if (found.needed_warmup.time > findings.warmup) {
        say(
            fmt::format("simrun: warning: the runs{} need a warm-up of {:g}, but another scenario's are too short for "
                        "it; give all the same length with --until\n",
                        which, found.needed_warmup.time));
    }
    for (std::size_t measure = 0; measure < plan_.measures.size(); ++measure) {
        if (found.completed > 0 && found.estimates[measure].count == 0) {
            say(fmt::format("simrun: warning: {}{} has no value, because it is a mean over no observations\n",
                            printable(plan_.measures[measure].text), which));
        }
    }
    for (const std::string& queue : found.growing_queues) {
        say(
            fmt::format("simrun: warning: queue {}{} is still growing at the end, so its means depend on the length "
                        "of the run\n",
                        printable(queue), which));
    }
    if (found.stopped > 0) {
        say(fmt::format(
            "simrun: warning: {} of {} replications{} stopped; the means leave them out, and may be biased\n",
            found.stopped, found.stopped + found.completed, which));
    }
}

}  // namespace simrun::apps
