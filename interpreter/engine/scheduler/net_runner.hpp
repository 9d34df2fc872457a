// The scheduler's actions on an E-network: ends of firings, events, check conditions and starts.
#pragma once

#include <map>

#include "engine/graph/model.hpp"
#include "engine/run.hpp"

namespace simrun::engine {

class NetRunner {
public:
    NetRunner(const Model& model, Run& run);

    // Makes the places, transitions and events, so that operands can read them.
    void build();
    // Evaluates the capacities, makes the first tokens and schedules the first events. Once, until a CLEAR.
    void prime();

    // Each does the first thing of its kind, and there must be one.
    void serve_agenda();
    void evaluate_check();
    void start_reader();

    void clock_moved() { actions_ = 0; }
    // What is being worked on, for a message. Null between such work.
    [[nodiscard]] const WrittenName* subject() const { return subject_; }
    void forget_subject() { subject_ = nullptr; }

private:
    template <class T>
    T& make(const WrittenName& label);
    nets::Place& place_named(const WrittenName& written);
    void build_reader(const NetPlan::Reader& plan);
    void prime_place(const NetPlan::Place& plan, nets::Place& place);

    bool check_holds(nets::Event& event);
    void serve(nets::Event& event, Value argument);

    void count_action() {
        if (++actions_ > max_actions_ / 2) [[unlikely]] {
            watch_for_loop();
        }
    }
    void watch_for_loop();

    const Model& model_;
    Run& run_;
    const WrittenName* subject_ = nullptr;
    bool built_ = false;

    Count max_actions_;
    Count actions_ = 0;                            // since the clock last moved
    std::map<const WrittenName*, Count> busiest_;  // in the second half of those allowed
};

}  // namespace simrun::engine
