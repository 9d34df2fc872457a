// What a trainer's front end is told of a run. Each function gives one line of JSON, without a line end.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/model.hpp"
#include "session/trainer.hpp"

namespace simrun::output {

std::string start_line(const Model& model, const Run& run);
std::string input_line(const Run& run, const OperatorLine& line);
std::string error_line(const Run& run, const std::string& reason);
std::string pace_line(const Run& run, const Tempo& tempo);
std::string back_line(const Run& run, Time time);
// `gauges` are the values of the WATCH statements.
std::string state_line(const Model& model, const Run& run, const std::vector<Value>& gauges);
std::string end_line(const Run& run, OperatorPanel::Ending ending);

}  // namespace simrun::output
