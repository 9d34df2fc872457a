#include "session/typed_block.hpp"

#include <optional>
#include <utility>

#include "engine/entities/movement.hpp"
#include "engine/integration/continuum.hpp"

namespace simrun::session {
namespace {

// A block checks all its operands before it acts. Their side effects are undone here if one of them fails.
Step attempt_or_undo(Run& run, const Block& block, Transaction& transaction) {
    run.continuum->start_afresh();  // so that the stored values are the true ones
    const Names names = run.names;
    Transaction* const subject = run.active;
    std::optional<Parameters> parameters;
    if (subject != nullptr) {
        parameters = subject->optional_details ? subject->parameters() : Parameters();
    }
    const std::uint8_t marks = transaction.marks;
    const BlockNumber next_block = transaction.next_block;
    const bool was_delayed = transaction.delayed;
    const auto restore_marks = [&] { transaction.marks = (marks & ~retrying) | (transaction.marks & retrying); };

    // It is marked as choosing, so that it joins no chain if it is refused.
    transaction.marks |= manual | choosing;
    const ScopedValue no_further(run.chains.turn, Turn(0));
    run.entities.begin_trial();
    try {
        const Step step = block.attempt(run, transaction);
        run.entities.end_trial(true);
        if (step == Step::refused) {
            restore_marks();
        }
        return step;
    } catch (...) {
        restore_marks();
        transaction.next_block = next_block;
        transaction.delayed = was_delayed;
        if (subject != nullptr && subject->optional_details) {
            subject->parameters() = std::move(*parameters);
        }
        run.names = names;
        run.names.unlist_newest();
        run.unbind_all();
        run.chains.retry.forget_reads();
        run.entities.end_trial(false);
        throw;
    }
}

// The transaction's GENERATE makes the next one only when this one enters it, so that entry must not be skipped.
Step attempt_after_arrival(Run& run, const Block& block, Transaction& active, bool needs_transaction) {
    if (needs_transaction) {
        complete_arrival(run, active);
    }
    const BlockNumber next_block = active.next_block;
    const Step step = attempt_or_undo(run, block, active);
    if (step == Step::moved && active.arriving && active.next_block != next_block) {
        displace(run, active, std::exchange(active.next_block, next_block));  // it took the block's exit
    }
    return step;
}

}  // namespace

void try_typed_block(Run& run, const Block& block, bool needs_transaction) {
    Transaction* const active = run.active;
    if (active == nullptr || active->state != State::ready) {
        if (needs_transaction) {
            throw RunError("there is no active transaction to try this block", "halt the run first, with STOP or STEP");
        }
        Transaction stand_in;
        attempt_or_undo(run, block, stand_in);
        return;
    }
    run.chains.unready(*active);
    active->state = State::moving;
    try {
        if (attempt_after_arrival(run, block, *active, needs_transaction) != Step::parked) {
            run.chains.put_back(*active);
        }
    } catch (...) {
        if (active->state == State::moving) {
            run.chains.put_back(*active);
        }
        throw;
    }
}

}  // namespace simrun::session
