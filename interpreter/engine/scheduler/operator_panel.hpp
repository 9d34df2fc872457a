// The desk of a trainer's operator: where lines come from, and where the state of the run is shown.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/run.hpp"

namespace simrun::engine {

struct OperatorLine {
    Time time = 0;     // it acts no earlier
    std::string name;  // an input of the model, or HALT
    Value value = Value::integer(0);
};

class OperatorPanel {
public:
    enum class Ending { count, halt, deadlock, error, limit };

    virtual ~OperatorPanel() = default;

    // Lines known in advance, asked for once.
    virtual std::vector<OperatorLine> scripted_lines() = 0;
    // The live lines that have come since the last frame. It does not wait.
    virtual std::vector<OperatorLine> live_lines(Run& run) = 0;
    [[nodiscard]] virtual bool is_live() const = 0;
    [[nodiscard]] virtual bool live_input_has_ended() const = 0;

    virtual void run_begins(Run& run) = 0;
    virtual void applied(Run& run, const OperatorLine& line) = 0;
    virtual void refused(Run& run, const std::string& reason) = 0;
    // `gauges` are the values of the WATCH statements.
    virtual void show_frame(Run& run, const std::vector<Value>& gauges) = 0;
    virtual void run_ends(Run& run, Ending ending) = 0;
};

}  // namespace simrun::engine
