#include <nlohmann/json.hpp>
#include <utility>

#include "output/data/records.hpp"

namespace simrun::output {
namespace {

using Json = nlohmann::ordered_json;

// A model's strings may hold bytes that are not UTF-8. NaN becomes null.
std::string document(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json or_null(const std::optional<double>& value) {
    return value ? Json(*value) : Json();
}

Json opening(const char* schema, const std::string& model, const Settings& settings) {
    Json json;
    json["schema"] = schema;
    json["version"] = schema_version;
    json["model"] = model;
    json["rng"] = name_of(settings.random.generator);
    json["seed"] = settings.random.seed;
    json["set"] = settings.overrides;
    json["until"] = or_null(settings.until);
    return json;
}

Json datum_json(const Datum& datum, Column::Type type) {
    if (const auto* number = std::get_if<double>(&datum)) {
        return type == Column::Type::integer ? Json(static_cast<std::int64_t>(*number)) : Json(*number);
    }
    return std::holds_alternative<std::string>(datum) ? Json(std::get<std::string>(datum)) : Json();
}

Json report_json(const Result& result, const std::set<Section>& sections) {
    Json report;
    report["start_time"] = result.start_time;
    report["end_time"] = result.end_time;
    for (const Sheet& sheet : shown_sheets(result, sections)) {
        Json rows = Json::array();
        for (const std::vector<Datum>& cells : sheet.rows) {
            Json& row = rows.emplace_back();
            for (std::size_t place = 0; place < cells.size(); ++place) {
                row[std::string(sheet.columns[place].key)] = datum_json(cells[place], sheet.columns[place].type);
            }
        }
        report[std::string(sheet.key)] = std::move(rows);
    }
    return report;
}

Json estimates_json(const std::vector<std::string>& measures, const std::vector<Estimate>& estimates) {
    Json rows = Json::array();
    for (std::size_t measure = 0; measure < estimates.size(); ++measure) {
        Json& row = rows.emplace_back();
        row["measure"] = measures[measure];
        row["n"] = estimates[measure].count;
        row["mean"] = estimates[measure].mean;
        row["stddev"] = estimates[measure].deviation;
        row["low"] = estimates[measure].low;
        row["high"] = estimates[measure].high;
    }
    return rows;
}

Json scenario_json(const StudyRecord& study, std::size_t scenario) {
    const Grid& grid = study.plan.grid;
    const ScenarioFindings& found = study.findings.scenarios[scenario];
    Json json;
    json["scenario"] = scenario + 1;
    json["values"] = Json::object();
    const std::vector<double> values = grid.values(scenario);
    for (std::size_t factor = 0; factor < values.size(); ++factor) {
        json["values"][grid.factors()[factor].name] = values[factor];
    }
    json["warmup"] = study.findings.warmup;
    json["exact"] = found.is_exact;
    json["completed"] = found.completed;
    json["stopped"] = found.stopped;
    json["growing_queues"] = found.growing_queues;
    json["measures"] = estimates_json(study.findings.measures, found.estimates);
    const std::optional<std::size_t> neighbour = grid.neighbour(scenario);
    json["compared_with"] = neighbour ? Json(*neighbour + 1) : Json();
    json["differences"] = estimates_json(study.findings.measures, found.differences);
    json["standing"] = study.findings.verdict ? Json(name_of(study.findings.verdict->standings[scenario])) : Json();
    return json;
}

Json search_json(const Plan& plan, const Goal& goal, const Verdict& verdict) {
    Json json;
    json["goal"] = goal.maximise ? "maximize" : "minimize";
    json["measure"] = plan.measures[goal.measure].text;
    json["subject_to"] = Json::array();
    for (const Constraint& constraint : goal.constraints) {
        json["subject_to"].emplace_back(constraint.text);
    }
    json["best"] = verdict.is_clear ? Json(verdict.leaders.front() + 1) : Json();
    json["confident"] = verdict.is_confident;
    json["leaders"] = Json::array();
    for (const std::size_t leader : verdict.leaders) {
        json["leaders"].emplace_back(leader + 1);
    }
    return json;
}

}  // namespace

std::string json_of(const RunRecord& run) {
    Json json = opening("simrun-run", run.model, run.settings);
    json["replication"] = run.settings.random.replication;
    json["warmup"] = run.warmup;
    json["outcome"] = name_of_ending(run.status);
    json["printed"] = run.printed;
    json["reports"] = Json::array();
    for (const Result& result : run.reports) {
        json["reports"].push_back(report_json(result, run.sections));
    }
    return document(json);
}

std::string json_of(const StudyRecord& study) {
    const Plan& plan = study.plan;
    const StudyFindings& findings = study.findings;
    Json json = opening("simrun-study", study.model, plan.settings);
    json["outcome"] = findings.is_cut_short ? "limit" : "done";
    json["confidence"] = plan.confidence;
    json["precision"] = or_null(plan.precision);
    json["precision_reached"] = plan.precision ? Json(!findings.missed_precision) : Json();
    json["scenarios"] = Json::array();
    for (std::size_t scenario = 0; scenario < findings.scenarios.size(); ++scenario) {
        json["scenarios"].push_back(scenario_json(study, scenario));
    }
    json["search"] = plan.goal && findings.verdict ? search_json(plan, *plan.goal, *findings.verdict) : Json();
    json["stops"] = Json::array();
    for (const StoppedReplication& stop : study.first_stops) {
        Json& row = json["stops"].emplace_back();
        row["scenario"] = stop.task.scenario + 1;
        row["replication"] = stop.task.replication;
        row["cause"] = stop.cause;
        row["command"] = stop.command;
    }
    return document(json);
}

}  // namespace simrun::output
