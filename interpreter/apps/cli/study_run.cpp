#include "apps/cli/study_run.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/study/conduct.hpp"
#include "analysis/study/replication.hpp"
#include "analysis/study/study_error.hpp"
#include "analysis/study/warnings.hpp"
#include "apps/cli/bounds.hpp"
#include "apps/cli/printer.hpp"
#include "apps/cli/progress.hpp"
#include "apps/options/options.hpp"
#include "apps/options/replay.hpp"
#include "apps/platform/dot_program.hpp"
#include "apps/platform/file_io.hpp"
#include "apps/platform/journal_file.hpp"
#include "apps/platform/process.hpp"
#include "apps/platform/terminal.hpp"
#include "apps/platform/worker_pool.hpp"
#include "output/data/records.hpp"
#include "output/html/study_page.hpp"
#include "output/text/study_text.hpp"
#include "source/path.hpp"
#include "source/printable.hpp"

namespace simrun::apps {
namespace {

// Tells the user how a study is going: progress, warnings, stopped replications and the raw values.
class StudyMonitor final : public StudyListener {
public:
    StudyMonitor(const Plan& plan, const StudyOptions& options);

    void round_begins(Count tasks) override { progress_.expect(tasks); }
    void task_done(const Task& task, const TaskResult& seen, bool is_recalled) override;
    bool settles_for_less() override;

    // Puts the raw values in place, and warns of all that makes the findings unreliable.
    ExitCode finish(const StudyFindings& findings);

    [[nodiscard]] bool has_lost_data() const { return incidents_.has_lost_data(); }
    [[nodiscard]] std::vector<StoppedReplication> first_errors() const;
    // All its messages. Of the run-time errors, only the first ones are kept.
    [[nodiscard]] const std::vector<std::string>& messages() const { return messages_; }

private:
    void say(const std::string& lines);
    void report_error(const Task& task, const Failure& failure);
    [[nodiscard]] std::string command_for(const Task& task, const Failure& failure) const;
    void warn_of(const std::vector<StudyWarning>& warnings);
    void warn_of_older_copies(const std::string& folder, std::size_t own_count);

    const Plan& plan_;
    const StudyOptions& options_;
    StudyProgress progress_;
    std::optional<AtomicFile> raw_;
    Incidents incidents_;
    std::size_t errors_ = 0;
    std::vector<std::string> messages_;
    ExitCode code_ = ExitCode::done;
    std::map<std::string, std::size_t> copy_counts_;  // by folder
    bool has_results_ = false;
};

// Later errors get only the cause and the command.
constexpr std::size_t most_explained_errors = 3;

StudyMonitor::StudyMonitor(const Plan& plan, const StudyOptions& options) : plan_(plan), options_(options) {
    if (!options.raw_file.empty()) {
        raw_.emplace(path_of(options.raw_file)).stream() << raw_csv_heading(plan);
    }
}

void StudyMonitor::task_done(const Task& task, const TaskResult& seen, bool is_recalled) {
    for (const std::string& warning : incidents_.note(task, seen)) {
        say(warning);
    }
    if (seen.failure) {
        report_error(task, *seen.failure);
    }
    has_results_ = task.is_replication();
    for (const std::string& folder : seen.copy_folders) {
        ++copy_counts_[folder];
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

void StudyMonitor::report_error(const Task& task, const Failure& failure) {
    ++errors_;
    say(fmt::format("simrun: replication {}{} stopped: {}\n{}  to run it alone: {}\n", task.replication,
                    with_scenario(plan_.grid, task.scenario), printable(failure.cause),
                    errors_ <= most_explained_errors ? failure.diagnostic : "", command_for(task, failure)));
    if (errors_ > Incidents::most_stops) {
        messages_.pop_back();
    }
    code_ = failure.is_limit && code_ != ExitCode::stopped ? ExitCode::limit : ExitCode::stopped;
}

std::vector<StoppedReplication> StudyMonitor::first_errors() const {
    std::vector<StoppedReplication> errors;
    for (const auto& [task, failure] : incidents_.first_stops()) {
        errors.push_back({task, failure.cause, command_for(task, failure)});
    }
    return errors;
}

std::string StudyMonitor::command_for(const Task& task, const Failure& failure) const {
    std::vector<std::string> words = replay_arguments(options_, plan_, task, failure);
    std::ranges::transform(words, words.begin(), quoted_for_shell);
    return fmt::format("simrun {}", fmt::join(words, " "));
}

ExitCode StudyMonitor::finish(const StudyFindings& findings) {
    progress_.erase();
    try {
        if (raw_) {
            raw_->commit();
        }
    } catch (const FileError& error) {
        // The findings are still worth printing.
        say(fmt::format("simrun: {}\n", printable(error.what())));
        code_ = ExitCode::usage;
    }
    warn_of(incidents_.unused_entities());
    // A study that was cut short may have left copies of replications that it did not count.
    for (const auto& [folder, count] : copy_counts_) {
        if (!findings.is_cut_short) {
            warn_of_older_copies(folder, count);
        }
    }
    warn_of(warnings_of(plan_, findings));
    const bool has_met_limit = findings.is_cut_short || (findings.missed_precision && code_ == ExitCode::done);
    return has_met_limit ? ExitCode::limit : code_;
}

// They may be all that is left of an earlier study's results, so they are not removed.
void StudyMonitor::warn_of_older_copies(const std::string& folder, std::size_t own_count) {
    std::size_t count = 0;
    std::optional<std::pair<std::filesystem::file_time_type, std::string>> oldest;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(path_of(folder), error), end; entry != end; entry.increment(error)) {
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

std::string_view advice_on(StudyWarning::Kind kind) {
    switch (kind) {
    case StudyWarning::Kind::runs_too_short:
        return "; give all the same length with --until";
    case StudyWarning::Kind::reached_most:
        return "; raise --max-replications";
    default:
        return "";
    }
}

void StudyMonitor::warn_of(const std::vector<StudyWarning>& warnings) {
    for (const StudyWarning& warning : warnings) {
        say(fmt::format("simrun: warning: {}{}\n", warning.message, advice_on(warning.kind)));
    }
}

std::vector<Worker> local_workers(const Program& model, const Plan& plan, int jobs) {
    const auto perform = [&model, &plan](const std::vector<Task>& tasks) {
        std::vector<TaskResult> seen;
        seen.reserve(tasks.size());
        for (const Task& task : tasks) {
            seen.push_back(perform_task(model, plan, task));
        }
        return seen;
    };
    return std::vector<Worker>(jobs, {perform});
}

// The columns of a study's CSV have no place for these.
void print_beside_csv(const StudyRecord& study) {
    const Plan& plan = study.plan;
    std::cerr << fmt::format("simrun: generator {}, seed {}\n", name_of(plan.settings.random.generator),
                             plan.settings.random.seed);
    if (plan.chooses_warmup) {
        std::cerr << fmt::format("simrun: MSER chose a warm-up of {:g}\n", study.findings.warmup);
    }
    std::cerr << caveats_of(study) << verdict_of(study);
}

void print_study(const StudyRecord& study, const Options& options, Output& output) {
    if (options.format == Format::csv) {
        print_beside_csv(study);
        print_lines(output, csv_of(study));
    } else {
        print_lines(output, options.format == Format::json ? json_of(study) : text_of(study, options.style.decimals));
    }
}

}  // namespace

ExitCode run_study(const Program& model, const Options& options, const Settings& settings, Output& output) {
    const Plan plan = plan_study(model, options.study, settings, options.style.sections);
    const std::string fingerprint = fingerprint_of(model, options.study.signature);
    std::vector<Worker> workers = local_workers(model, plan, options.study.jobs.value_or(usable_cores()));
    if (options.study.add_remote_workers) {
        options.study.add_remote_workers(workers, fingerprint);
    }
    WorkerPool pool(std::move(workers));

    StudyMonitor monitor(plan, options.study);
    std::optional<JournalFile> journal_file;
    std::optional<Journal> journal;
    if (!options.study.journal_file.empty()) {
        journal.emplace(options.study.journal_file, journal_file.emplace(options.study.journal_file), fingerprint,
                        *model.environment.files);
    }
    StudyFindings findings = conduct_study(plan, pool, journal ? &*journal : nullptr, monitor);
    const ExitCode code = monitor.finish(findings);
    if (monitor.has_lost_data()) {
        model.environment.files->note_lost_data();
    }
    const StudyRecord study{options.model, plan, std::move(findings), monitor.first_errors()};
    if (options.format == Format::html) {
        DotProgram dot;
        output.print(study_page(model, study, monitor.messages(), options.style.decimals, dot));
    } else {
        print_study(study, options, output);
    }
    return code;
}

}  // namespace simrun::apps
