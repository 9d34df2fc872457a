#include "engine/scheduler/stops.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/graph/traced_error.hpp"
#include "source/number.hpp"

namespace simrun::engine {
namespace {

std::string describe_facility(const Facility& facility) {
    if (!facility.available) {
        return facility.describe() + ", which is unavailable";
    }
    return fmt::format("{}, which transaction {} owns", facility.describe(), facility.owner.transaction->number);
}

std::string describe_storage(const Storage& storage) {
    if (!storage.is_available()) {
        return storage.describe() + ", which is unavailable";
    }
    return fmt::format("{}, which has {} of {} units free", storage.describe(), storage.remaining(),
                       storage.capacity());
}

std::string describe_retry(const Transaction& waiter) {
    std::set<std::string> entities;
    for (const RetryLink* link = waiter.optional_details->retry_links; link != nullptr;
         link = link->next_of_transaction) {
        entities.insert(link->entity->describe());
    }
    return fmt::format("a change to {}", fmt::join(entities, " or "));
}

// The block that refused it, or else the one that it is in.
BlockNumber obstacle_of(const Transaction& waiter) {
    const bool inside = waiter.state == State::user_chain || waiter.state == State::match_chain ||
                        waiter.state == State::interrupted || waiter.state == State::held;
    return inside && waiter.current_block != no_block ? waiter.current_block : waiter.next_block;
}

std::vector<Note> describe_waiters(const Model& model, const Run& run) {
    constexpr std::size_t most_shown = 12;
    std::map<std::pair<BlockNumber, std::string>, std::pair<TransactionNumber, Count>> first_and_count;
    for (const Transaction* waiter : run.transactions.live()) {
        if (waiter->state == State::token) {
            continue;
        }
        const BlockNumber block = std::min(obstacle_of(*waiter), model.block_count());
        ++first_and_count.try_emplace({block, describe_wait(*waiter)}, waiter->number, 0).first->second.second;
    }
    std::vector<Note> notes;
    for (const auto& [place, waiters] : first_and_count) {
        if (notes.size() == most_shown) {
            notes.push_back({std::nullopt, fmt::format("and {} more places", first_and_count.size() - most_shown)});
            break;
        }
        const std::string who = waiters.second == 1 ? fmt::format("transaction {} waits", waiters.first)
                                                    : fmt::format("{} transactions wait", waiters.second);
        notes.push_back({model.block(place.first).span, fmt::format("{} here for {}", who, place.second)});
    }
    return notes;
}

}  // namespace

RunFailure::RunFailure(const RunError& error, std::optional<Span> span)
    : diagnostic(make_error(error.code(), span, error.what(), error.help())) {
    if (error.code() == Code::interrupted) {
        diagnostic.severity = Severity::note;
    }
    if (const auto* traced = dynamic_cast<const TracedError*>(&error)) {
        diagnostic.notes = traced->trail;
    }
}

RunError out_of_memory() {
    return RunError("out of memory", {}, Code::out_of_memory);
}

StallWatch::StallWatch(const Model& model, Run& run)
    : model_(model), run_(run), interval_(std::clamp<Count>(run.settings.max_instant / 16, 1, 4096)) {}

void StallWatch::restart() {
    run_.call_guard.note_progress();
    clock_ = run_.now();
    termination_count_ = run_.termination_count();
    stalled_ = 0;
    entries_halfway_.clear();
}

// The loop is the blocks that were still being entered in the second half of the attempts that are allowed.
void StallWatch::look_for_loop() {
    if (entries_halfway_.empty()) {
        for (BlockNumber block = no_block; block <= run_.block_count(); ++block) {
            entries_halfway_.push_back(run_.counts(block).entries);
        }
        return;
    }
    if (stalled_ <= run_.settings.max_instant) {
        return;
    }
    constexpr std::size_t most_shown = 8;
    RunFailure failure(RunError(fmt::format("endless loop at time {}: more than {} moves without the clock advancing",
                                            fixed(run_.now(), 3), run_.settings.max_instant),
                                "put an ADVANCE in the loop, or let the TEST or GATE wait", Code::endless_loop),
                       std::nullopt);
    failure.during_run = true;
    Diagnostic& diagnostic = failure.diagnostic;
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
    throw RunFailure(std::move(failure));
}

std::string describe_wait(const Transaction& waiter) {
    switch (waiter.state) {
    case State::facility_delay:
    case State::facility_pending:
        return describe_facility(*static_cast<const Facility*>(waiter.holder));
    case State::storage_delay:
        return describe_storage(*static_cast<const Storage*>(waiter.holder));
    case State::asleep:
        return describe_retry(waiter);
    case State::token:
        return "the reader of " + waiter.holder->describe();
    case State::place_delay:
        return "room in " + waiter.holder->describe();
    case State::user_chain:
        return "an UNLINK from " + waiter.holder->describe();
    case State::match_chain:
        return "others of the same assembly set";
    default:
        return "the return of " + waiter.optional_details->preempted_from.back()->describe();
    }
}

RunFailure explain_standstill(const Model& model, const Run& run) {
    std::vector<Note> waiters = describe_waiters(model, run);
    const RunError error(
        fmt::format("no event is left at time {}, and the termination count is still {}", fixed(run.now(), 3),
                    run.termination_count()),
        waiters.empty() ? "no transaction is left either: lower the count of START, or let a GENERATE make more" : "",
        Code::standstill);
    RunFailure failure(error, std::nullopt);
    failure.diagnostic.notes = std::move(waiters);
    failure.during_run = true;
    return failure;
}

}  // namespace simrun::engine
