// Why a run cannot go on: a run-time error, an endless loop, or no event left.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "engine/graph/model.hpp"
#include "engine/kernel/run_error.hpp"
#include "source/diagnostic.hpp"

namespace simrun::engine {

// A RunError, once it is known where and when it happened.
struct RunFailure : std::exception {
    RunFailure(const RunError& error, std::optional<Span> span);

    [[nodiscard]] const char* what() const noexcept override { return diagnostic.message.c_str(); }

    Diagnostic diagnostic;
    bool during_run = false;  // so there is something to report
};

RunError out_of_memory();

// Notices that transactions move while neither the clock nor the termination count does, and names their loop.
class StallWatch {
public:
    StallWatch(const Model& model, Run& run);

    // It should be told of the attempts at least this often.
    [[nodiscard]] Count interval() const { return interval_; }
    void count(Count attempts) {
        stalled_ += attempts;
        if (run_.now() != clock_ || run_.termination_count() != termination_count_) {
            restart();
        } else if (stalled_ > run_.settings.max_instant / 2) {
            look_for_loop();
        }
    }
    void restart();

private:
    void look_for_loop();

    const Model& model_;
    Run& run_;
    Count interval_;
    Count stalled_ = 0;
    Time clock_ = 0;
    Count termination_count_ = 0;
    std::vector<Count> entries_halfway_;  // by block
};

// No event is left. Says where the transactions wait, and for what.
RunFailure explain_standstill(const Model& model, const Run& run);

// What a transaction that is on neither events chain waits for: "facility BARBER, which transaction 3 owns".
std::string describe_wait(const Transaction& waiter);

}  // namespace simrun::engine
