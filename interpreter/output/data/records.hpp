// The record of one run or of a study, and the formats that write it. docs/formats.md describes each field.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/study/findings.hpp"
#include "analysis/study/plan.hpp"
#include "analysis/study/task.hpp"
#include "engine/settings.hpp"
#include "session/session.hpp"
#include "session/sheets.hpp"

namespace simrun::output {

// It changes when a field is removed or changes its meaning, and not when one is added.
inline constexpr int schema_version = 1;

struct RunRecord {
    std::string model;
    Settings settings;
    Time warmup = 0;
    std::set<Section> sections;
    std::vector<Result> reports = {};
    std::vector<std::string> printed = {};
    Status status = Status::done;
};

struct StoppedReplication {
    Task task;
    std::string cause;
    std::string command;  // that runs it alone
};

struct StudyRecord {
    std::string model;
    const Plan& plan;
    StudyFindings findings;
    std::vector<StoppedReplication> first_stops;
};

std::string_view name_of(Generator generator);
std::string_view name_of(Standing standing);

// The sheets of the sections that were asked for.
std::vector<Sheet> shown_sheets(const Result& result, const std::set<Section>& sections);

// The name of an observation's value.
const std::string& measure_name(const Plan& plan, const TaskResult& seen, std::size_t place);

// ---- As one JSON document, with a line end after it

std::string json_of(const RunRecord& run);
std::string json_of(const StudyRecord& study);

// ---- As whole lines of comma-separated values, quoted as in RFC 4180

std::string csv_of(const RunRecord& run);
std::string csv_of(const StudyRecord& study);

// A study's observations, one replication at a time.
std::string raw_csv_heading(const Plan& plan);
std::string raw_csv_of(const Plan& plan, const Task& task, const TaskResult& seen);

// As JSON and CSV give the way in which a run ended.
std::string_view name_of_ending(Status status);

}  // namespace simrun::output
