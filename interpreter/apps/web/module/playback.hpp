// Takes a simulation forwards and backwards. A run is exact, so to go back is to begin again and stop earlier.
// All that the user has done to the simulation is kept in a journal, and is done again at the same moments.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/web/module/simulation.hpp"

namespace simrun::apps {

class Playback {
public:
    Playback(const Language& language, Json input, std::string date, bool is_interactive);

    // What the page wishes to see, and its breakpoints.
    void adjust(const Json& wishes, const Json& breakpoints);
    // Sets out for a new aim. See Aim in page/simulation/protocol.ts.
    void aim_at(const Json& aim);
    void advance(Deadline deadline);

    // A frame, or else how far a replay has got.
    Json answer();
    // A typed START takes the place of an implied one, which GPSS World would not have run. This gives the commands
    // that a new simulation must then perform. It is null if this one can go on.
    [[nodiscard]] Json commands_to_begin_anew(const std::string& typed) const;
    Json records() { return simulation_->records(); }
    Json written_files() { return simulation_->written_files(); }

private:
    struct Intervention {
        enum class Kind { command, end_halt, stop };

        Kind kind;
        std::string text;
        Moment moment;
        bool was_under_way;  // or else it came when the session had nothing to do
    };
    struct Replay {
        Count moves;
        bool seeks_instant;    // it only finds where the instant of the last of those moves began
        std::size_t done = 0;  // of the journal
    };

    void set_out(std::optional<Target> target);
    void settle(Target target);
    void intervene(Intervention::Kind kind, std::string text = {});
    void perform(const Intervention& intervention);

    void begin_replay(Replay replay);
    void replay(Deadline deadline);
    void end_replay();

    const Language& language_;
    const Json input_;
    const std::string date_;
    Json wishes_ = Json::object();
    Json breakpoints_ = Json::array();

    std::optional<Simulation> simulation_;
    std::optional<Target> target_;
    bool has_aim_ = false;
    std::vector<Intervention> journal_;
    std::optional<Replay> replay_;
    bool is_replayed_ = false;
};

}  // namespace simrun::apps
