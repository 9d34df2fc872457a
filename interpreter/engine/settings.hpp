// What can be set about a run from outside its model.
#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "engine/kernel/random.hpp"
#include "engine/kernel/types.hpp"

namespace simrun::engine {

// Real time, for paced runs. The interpreter has no clock of its own.
class WallClock {
public:
    virtual ~WallClock() = default;

    // From any fixed moment.
    [[nodiscard]] virtual double seconds() const = 0;
    virtual void sleep(double seconds) const = 0;
};

struct Settings {
    // The random streams that blocks draw from. For ties, 0 means no draw: first scheduled, first moved.
    EntityNumber generate_stream = 1;
    EntityNumber advance_stream = 1;
    EntityNumber transfer_stream = 1;
    EntityNumber tie_stream = 1;

    RandomChoice random = {};

    // Values that replace those of definitions, by the keys in Model::settable.
    std::map<std::string, double> overrides = {};
    // When a START that was translated as open-ended is to end.
    std::optional<Time> until = {};

    // They replace the step of TIMESTEP and the speed of PACE.
    std::optional<Time> time_step = {};
    std::optional<double> speed = {};

    double integration_tolerance = 1e-6;
    bool stream_errors_stop = false;
    // Give GPSS World's result even where it is wrong.
    bool as_world = false;
    // Of the reports. A fault that changes only later digits gets no note.
    int decimals = 3;

    // Block attempts, or PLUS calls and jumps, with neither the clock nor the termination count moving.
    // A second or two of work: a million transactions can still pass through dozens of blocks in one instant.
    Count max_instant = 100'000'000;
    // The same for a net's firings and events. Each is a far bigger step than a block, and loops show sooner.
    Count max_net_instant = 1'000'000;
    // About 2 GB, or 7 GB if they have parameters.
    Count max_transactions = 20'000'000;
    // About 1.5 GB and 1 GB.
    Count max_entities = 10'000'000;
    Count max_event_notices = 10'000'000;
    // What variables, functions and procedures may use of the machine's stack: half of the usual 8 MiB.
    std::size_t max_stack_bytes = 4 << 20;

    // A user can pause the run, so it need not be able to end by itself.
    bool is_interactive = false;
    // Without one, a paced run never waits.
    const WallClock* wall_clock = nullptr;
    // The run stops soon after this becomes true.
    const std::atomic<bool>* interrupt = nullptr;

    [[nodiscard]] double seconds() const { return wall_clock != nullptr ? wall_clock->seconds() : 0; }
};

}  // namespace simrun::engine
