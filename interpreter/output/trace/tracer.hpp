// Watches a run, and hands the moves and chains that were asked for to a writer.
#pragma once

#include <iosfwd>
#include <set>
#include <string_view>

#include "engine/scheduler/observer.hpp"
#include "output/trace/trace_writer.hpp"

namespace simrun::output {

struct TraceFilter {
    bool moves = false;
    bool chains = false;
    Time from = 0;
    Time until = end_of_time;
    std::set<TransactionNumber> transactions = {};  // empty for all
    std::set<BlockNumber> blocks = {};              // empty for all; it limits only the moves
};

class Tracer final : public Observer {
public:
    // `out` is the writer's stream. Once that fails, the run is ended with a FileError.
    Tracer(TraceFilter filter, TraceWriter& writer, std::ostream& out);

    [[nodiscard]] Detail detail(const Run& /*run*/) const override {
        return filter_.moves ? Detail::entries : Detail::instants;
    }
    void entered(Run& run, const Transaction& transaction) override;
    void net_moved(Run& run, const NetMove& move) override;
    void instant_begins(Run& run) override { show_chains(run, "before"); }
    void instant_ends(Run& run) override { show_chains(run, "after"); }

private:
    [[nodiscard]] bool covers(Time time) const { return time >= filter_.from && time <= filter_.until; }
    [[nodiscard]] bool follows(const Transaction& transaction) const;
    void show_chains(Run& run, std::string_view phase);
    void check_written() const;

    TraceFilter filter_;
    TraceWriter& writer_;
    std::ostream& out_;
};

}  // namespace simrun::output
