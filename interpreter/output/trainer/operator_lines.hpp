// The lines of a trainer as text. An operator's is [TIME,]NAME[,VALUE]. An instructor's has a word that begins with a
// slash, as no name in a model can.
#pragma once

#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

#include "session/trainer.hpp"

namespace simrun::output {

inline constexpr std::string_view inject_word = "/INJECT";

struct BadOperatorLine : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The names that lines may use.
struct LineNames {
    explicit LineNames(const Model& model);

    std::set<std::string> inputs;  // those of OPERATOR
    std::set<std::string> places;
    std::set<std::string> events;
};

// An instructor's line that acts on the course of the run, and not on the model.
struct Instruction {
    enum class Kind { pause, resume, speed, back };

    Kind kind;
    double number = 0;  // the speed, or the time to go back to
};

// The first is a blank line or a comment.
using TrainerLine = std::variant<std::monostate, OperatorLine, Instruction>;

// Throws BadOperatorLine.
TrainerLine read_trainer_line(std::string_view text, const LineNames& names, bool needs_time);

// These read back exactly.
std::string write_operator_line(const OperatorLine& line, Time time);
std::string write_back_line(Time time);

// The first line of a record: a comment that gives the version of its format.
std::string record_heading();

}  // namespace simrun::output
