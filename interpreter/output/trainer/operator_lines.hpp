// An operator's line as text: [TIME,]NAME[,VALUE].
#pragma once

#include <optional>
#include <set>
#include <stdexcept>
#include <string_view>

#include "session/trainer.hpp"

namespace simrun::output {

struct BadOperatorLine : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Nothing for a blank line or a comment. Throws BadOperatorLine.
std::optional<OperatorLine> read_operator_line(std::string_view text, const std::set<std::string>& inputs,
                                               bool needs_time);

// It reads back exactly.
std::string write_operator_line(const OperatorLine& line, Time time);

// The first line of a record: a comment that gives the version of its format.
std::string record_heading();

}  // namespace simrun::output
