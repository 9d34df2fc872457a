// The requests of a study. One worker coordinates it and others perform its tasks, which the page carries between them.
#include <array>
#include <memory>
#include <optional>
#include <utility>

#include "analysis/study/replication.hpp"
#include "analysis/study/study.hpp"
#include "analysis/study/study_error.hpp"
#include "analysis/study/warnings.hpp"
#include "apps/options/replay.hpp"
#include "apps/web/module/loaded_model.hpp"
#include "apps/web/module/requests.hpp"
#include "apps/web/module/study_choices.hpp"
#include "apps/web/module/study_json.hpp"
#include "output/data/records.hpp"
#include "output/text/study_text.hpp"
#include "output/trace/block_names.hpp"

namespace simrun::apps {
namespace {

Plan plan_of(const LoadedModel& model) {
    if (!model.can_run()) {
        throw BadRequest("the model has an error");
    }
    return plan_study(model.program, model.options.study, model.options.settings, model.options.style.sections);
}

// Every worker of a study makes the same plan from the same input.
struct PlannedModel {
    PlannedModel(const Language& language, const Json& input)
        : model(language, input, messages), plan(plan_of(model)) {}

    MessageList messages;
    LoadedModel model;
    const Plan plan;
};

class StudyCoordinator : PlannedModel {
public:
    using PlannedModel::PlannedModel;

    [[nodiscard]] Json beginning() const {
        return {{"plan", plan_json(plan)}, {"round", round()}, {"raw", raw_csv_heading(plan)}};
    }

    [[nodiscard]] std::string tasks(Count first, Count count) const {
        std::vector<Task> tasks;
        for (Count index = first; index < std::min(first + count, study_.round_size()); ++index) {
            tasks.push_back(study_.task(index));
        }
        return encode(tasks);
    }

    // Gives their lines of the raw CSV.
    std::string take(const std::string& results) {
        std::string raw;
        for (const TaskResult& seen : decode_results(results)) {
            const Task task = study_.awaited_task();
            study_.take(seen);
            for (std::string& warning : incidents_.note(task, seen)) {
                run_warnings_.push_back(std::move(warning));
            }
            writes_files_ = writes_files_ || !seen.copy_folders.empty();
            raw += task.is_replication() ? raw_csv_of(plan, task, seen) : "";
        }
        return raw;
    }

    [[nodiscard]] Json round() const {
        constexpr std::array stages{"pilots", "replications", "drawChecks", "finished"};
        return {{"stage", stages.at(static_cast<std::size_t>(study_.stage()))}, {"size", study_.round_size()}};
    }

    [[nodiscard]] Json findings() const {
        const StudyFindings found = study_.findings();
        std::vector<StudyWarning> warnings = incidents_.unused_entities();
        std::ranges::move(warnings_of(plan, found), std::back_inserter(warnings));
        Json json = findings_json(plan, found, model.options.style.decimals);
        json.update({{"warnings", study_warnings_json(warnings)},
                     {"runWarnings", run_warnings_},
                     {"stops", stops()},
                     {"writesFiles", writes_files_}});
        return json;
    }

    // `commands` are those of the stops, as the page has quoted them.
    [[nodiscard]] std::string document(const std::string& format, const Json& commands) const {
        StudyRecord record{model.options.model, plan, study_.findings(), {}};
        for (const auto& [task, failure] : incidents_.first_stops()) {
            record.first_stops.push_back({task, failure.cause, commands.at(record.first_stops.size())});
        }
        return format == "csv"    ? csv_of(record)
               : format == "json" ? json_of(record)
                                  : text_of(record, model.options.style.decimals);
    }

private:
    [[nodiscard]] Json stops() const {
        Json rows = Json::array();
        for (const auto& [task, failure] : incidents_.first_stops()) {
            rows.push_back({{"scenario", task.scenario},
                            {"replication", task.replication},
                            {"cause", failure.cause},
                            {"diagnostic", failure.diagnostic},
                            {"arguments", replay_arguments(model.options.study, plan, task, failure)}});
        }
        return rows;
    }

    Study study_{plan};
    Incidents incidents_;
    std::vector<std::string> run_warnings_;
    bool writes_files_ = false;
};

class StudyPerformer : PlannedModel {
public:
    using PlannedModel::PlannedModel;

    Json perform(const std::string& tasks) {
        std::vector<TaskResult> results;
        bool has_met_limit = false;
        for (const Task& task : decode_tasks(tasks)) {
            const TaskResult& seen = results.emplace_back(perform_task(model.program, plan, task));
            has_met_limit = has_met_limit || (seen.failure && seen.failure->is_limit);
            // A replication writes to copies. Keeping them would take more memory with each.
            for (const std::string& copy : std::exchange(model.files.written, {})) {
                model.files.contents.erase(copy);
            }
        }
        return {{"results", encode(results)}, {"hasMetLimit", has_met_limit}};
    }
};

Json choices_for_study(const Language& language, const Json& input) {
    MessageList list;
    const LoadedModel model(language, input, list);
    return {{"messages", list.messages},
            {"canRun", model.can_run()},
            {"lacksStart", model.program.start_implied},
            {"measures", suggested_measures(model.program)},
            {"definitions", sweepable_definitions(model.program)}};
}

// The plan, or else what is wrong with the request.
Json check_study(const Language& language, const Json& input) {
    const auto problem = [](const StudyError::Culprit& culprit) {
        return Json{{"problem", {{"option", culprit.origin}, {"text", culprit.text}, {"cause", culprit.cause}}}};
    };
    try {
        const PlannedModel planned(language, input);
        return {{"plan", plan_json(planned.plan)}};
    } catch (const StudyError& error) {
        return problem(error.culprit().value_or(StudyError::Culprit{"", "", error.what()}));
    } catch (const BadRequest& error) {
        // A complaint about an option starts with its name.
        const std::string cause = error.what();
        return problem({cause.starts_with("--") ? cause.substr(0, cause.find_first_of(": ")) : "", "", cause});
    }
}

template <class Role>
Role& in_study(std::optional<Role>& role) {
    return role ? *role : throw BadRequest("no study has begun");
}

}  // namespace

void add_studying(Requests& requests, const Language& language) {
    requests["studyChoices"] = [&language](const Json& model) { return choices_for_study(language, model); };
    requests["checkStudy"] = [&language](const Json& model) { return check_study(language, model); };

    const auto coordinator = std::make_shared<std::optional<StudyCoordinator>>();
    requests["beginStudy"] = [coordinator, &language](const Json& model) {
        return coordinator->emplace(language, model).beginning();
    };
    requests["studyTasks"] = [coordinator](const Json& question) {
        return Json(in_study(*coordinator).tasks(question.at("first"), question.at("count")));
    };
    requests["takeResults"] = [coordinator](const Json& results) { return Json(in_study(*coordinator).take(results)); };
    requests["studyRound"] = [coordinator](const Json&) { return in_study(*coordinator).round(); };
    requests["studyFindings"] = [coordinator](const Json&) { return in_study(*coordinator).findings(); };
    requests["studyDocument"] = [coordinator](const Json& question) {
        return Json(in_study(*coordinator).document(question.at("format"), question.at("commands")));
    };

    const auto performer = std::make_shared<std::optional<StudyPerformer>>();
    requests["joinStudy"] = [performer, &language](const Json& model) {
        performer->emplace(language, model);
        return Json();
    };
    requests["performTasks"] = [performer](const Json& tasks) { return in_study(*performer).perform(tasks); };
}

}  // namespace simrun::apps
