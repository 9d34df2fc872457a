// Results as comma-separated values, quoted as in RFC 4180. Each function gives whole lines.
#pragma once

#include <string>

#include "output/data/records.hpp"

namespace simrun::output {

std::string csv_of(const RunRecord& run);
std::string csv_of(const StudyRecord& study);

// A study's observations, one replication at a time.
std::string raw_csv_heading(const Plan& plan);
std::string raw_csv_of(const Plan& plan, const Task& task, const TaskResult& seen);

}  // namespace simrun::output
