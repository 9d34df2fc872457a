#include "apps/cli/study_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "analysis/study/measures.hpp"
#include "analysis/study/replication.hpp"
#include "analysis/study/study.hpp"
#include "analysis/study/study_error.hpp"
#include "apps/cli/format_output.hpp"
#include "apps/cli/study_monitor.hpp"
#include "output/data/csv.hpp"
#include "output/data/json.hpp"
#include "output/html/study_page.hpp"
#include "output/text/study_text.hpp"
#include "system/machine.hpp"

namespace simrun::apps {
namespace {

// Only a model that draws no random numbers, or that stops, gets no more than these.
constexpr Count default_replications = 10;

void plan_measures(Plan& plan, const Model& model, const StudyOptions& study) {
    for (const std::string& text : study.measures) {
        add_measure(plan.measures, model, "--measure", text);
    }
    if (study.objective) {
        const char* const flag = study.maximises ? "--maximize" : "--minimize";
        Goal goal{add_measure(plan.measures, model, flag, *study.objective), study.maximises};
        for (const std::string& text : study.constraints) {
            goal.constraints.push_back(add_constraint(plan.measures, model, text));
        }
        plan.goal = goal;
    }
}

Plan plan_of(const Model& model, const Options& options, const Settings& settings) {
    const StudyOptions& study = options.study;
    Plan plan;
    plan.settings = settings;
    plan.settings.overrides = read_overrides(study.overrides, model.settable);
    for (const std::string& text : study.sweeps) {
        plan.grid.add(read_sweep(text, model.settable));
        if (const Factor& factor = plan.grid.factors().back(); plan.settings.overrides.contains(factor.key)) {
            throw StudyError(factor.name + " is both set and swept; leave one of the two out");
        }
    }
    plan_measures(plan, model, study);
    if (plan.measures.empty()) {
        plan.sections = options.style.sections;
        for (const Section without_statistics : {Section::names, Section::current_chain, Section::future_chain}) {
            plan.sections.erase(without_statistics);
        }
    }
    plan.warmup = study.warmup;
    plan.chooses_warmup = study.chooses_warmup;
    plan.confidence = study.confidence;
    plan.precision = study.precision;
    plan.first_replications = study.replications.value_or(std::min(default_replications, study.most_replications));
    const bool goes_on = study.precision || (study.objective && !study.replications);
    plan.most_replications = goes_on ? study.most_replications : study.replications.value_or(most_awaited);
    plan.most_replications = std::max(plan.most_replications, plan.first_replications);
    return plan;
}

std::vector<Worker> local_crew(const Model& model, const Plan& plan, int jobs) {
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
    std::cerr << doubts_of(study) << verdict_of(study);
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

ExitCode run_study(const Translation& translation, const Options& options, const Settings& settings, Output& output,
                   Cluster* cluster) {
    const Model& model = translation.model;
    const Plan plan = plan_of(model, options, settings);
    const std::string fingerprint = fingerprint_of(model, options.study.signature);
    // On a cluster it is usual to start a process for each core.
    const int jobs = options.study.jobs.value_or(cluster != nullptr ? 1 : usable_cores());
    std::vector<Worker> workers = local_crew(model, plan, jobs);
    if (cluster != nullptr) {
        if (!cluster->leads()) {
            serve_leader(*cluster, fingerprint, workers);
        }
        const std::vector<Worker> others = enlist(*cluster, fingerprint, jobs);
        workers.insert(workers.end(), others.begin(), others.end());
    }

    StudyMonitor monitor(plan, options.study);
    std::optional<Journal> journal;
    if (!options.study.journal_file.empty()) {
        journal.emplace(options.study.journal_file, fingerprint, *model.environment.files);
    }
    StudyFindings findings = conduct_study(plan, workers, journal ? &*journal : nullptr, monitor);
    const ExitCode code = monitor.finish(findings);
    if (monitor.has_lost_data()) {
        model.environment.files->note_lost_data();
    }
    const StudyRecord study{options.model, plan, std::move(findings), monitor.first_stops()};
    if (options.format == Format::html) {
        output.print(study_page(translation, study, monitor.messages(), options.style.decimals));
    } else {
        print_study(study, options, output);
    }
    return code;
}

}  // namespace simrun::apps
