#include "engine/scheduler/stall_watch.hpp"

#include <algorithm>

#include "engine/scheduler/stop.hpp"
#include "source/decimal.hpp"

namespace simrun::engine {

StallWatch::StallWatch(const Model& model, Run& run)
    : model_(model), run_(run), interval_(std::clamp<Count>(run.settings.max_instant / 16, 1, 4096)) {}

Count StallWatch::restart() {
    run_.call_guard.stop_if_interrupted();
    run_.call_guard.progress();
    clock_ = run_.now();
    termination_count_ = run_.termination_count();
    stalled_ = 0;
    entries_halfway_.clear();
    return interval_;
}

Count StallWatch::check() {
    if (run_.now() != clock_ || run_.termination_count() != termination_count_) {
        return restart();
    }
    run_.call_guard.stop_if_interrupted();
    stalled_ += interval_;
    if (entries_halfway_.empty() && stalled_ > run_.settings.max_instant / 2) {
        for (BlockNumber block = no_block; block <= run_.block_count(); ++block) {
            entries_halfway_.push_back(run_.counts(block).entries);
        }
    } else if (stalled_ > run_.settings.max_instant) {
        fail_stalled();
    }
    return interval_;
}

// The loop is the blocks that were still being entered in the second half of the stall.
void StallWatch::fail_stalled() const {
    constexpr std::size_t most_shown = 8;
    Stop stop(RunError(fmt::format("endless loop at time {}: more than {} moves without the clock advancing",
                                   fixed(run_.now(), 3), run_.settings.max_instant),
                       "put an ADVANCE in the loop, or let the TEST or GATE wait; if so much work in one instant is "
                       "meant, raise the limit with --max-instant",
                       Code::endless_loop),
              std::nullopt);
    stop.during_run = true;
    Diagnostic& diagnostic = stop.diagnostic;
    for (BlockNumber block = 1; block <= run_.block_count() && diagnostic.notes.size() < most_shown; ++block) {
        if (run_.counts(block).entries == entries_halfway_[block]) {
            continue;
        }
        if (diagnostic.span) {
            diagnostic.notes.push_back({model_.block(block).span, "this block is in the loop too"});
        } else {
            diagnostic.span = model_.block(block).span;
        }
    }
    run_.chains.put_back(*run_.active);
    throw Stop(std::move(stop));
}

}  // namespace simrun::engine
