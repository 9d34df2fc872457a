// A run's share of the E-network, its events and its clocks. A model without them leaves all this empty.
#pragma once

#include <memory>
#include <vector>

#include "engine/nets/agenda.hpp"

namespace simrun::engine::nets {

// What TIMESTEP and PACE have chosen, and what the machine's clock has measured in this measuring period.
struct Clocks {
    bool chosen = false;
    Time step = 0;     // 0 for the next-event clock
    double scale = 1;  // physical seconds for each unit of model time
    double speed = 0;  // physical seconds for each second of the machine; 0 never waits
    Time frame_period = 1;

    double machine_seconds = 0;
    double largest_lag = 0;
};

struct Net {
    // Each in text order.
    std::vector<Place*> places;
    std::vector<Transition*> readers;
    std::vector<Event*> events;
    std::vector<std::unique_ptr<Transition>> takers;  // the readers that are TAKE blocks

    Agenda agenda;
    ReadySet ready_readers;
    ReadySet woken_checks;
    Clocks clocks;

    Value event_argument = Value::integer(0);
    bool primed = false;
    bool at_standstill = false;

    // By name: stand-ins for the user variables that a guard or a check has read.
    std::vector<std::unique_ptr<Entity>> variables;
    bool recording = false;

    void clear() {
        for (const auto& taker : takers) {
            taker->clear();
        }
        agenda = {};
        ready_readers.clear();
        woken_checks.clear();
        clocks.machine_seconds = clocks.largest_lag = 0;
        primed = at_standstill = false;
    }
};

}  // namespace simrun::engine::nets
