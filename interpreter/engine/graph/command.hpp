// A command: a definition, or an instruction to run the model. It acts once, when its turn comes.
#pragma once

#include <functional>

#include "engine/graph/block.hpp"
#include "engine/graph/operand.hpp"
#include "engine/graph/plus_code.hpp"
#include "engine/graph/reference.hpp"

namespace simrun::engine {

// As the count of a START: the run ends at the time in Settings::until instead.
inline constexpr Count open_ended = largest_count;

// What commands can ask of the session that performs them. A run begins only when the command has returned.
class Controller {
public:
    virtual ~Controller() = default;

    virtual Run& run() = 0;

    virtual void start(Count termination_count, bool ends_by_clock, bool with_report) = 0;
    virtual void resume() = 0;
    virtual void step(Count entries) = 0;
    virtual void clear(bool keep_stored_values) = 0;
    virtual void report() = 0;
    // A run halts when this transaction is about to try this block. 0 stands for any.
    virtual void set_stop(TransactionNumber transaction, BlockNumber block, bool on) = 0;
    // Drops the rest of the commands in the same file or typed text.
    virtual void halt() = 0;
    virtual void conduct(const CallSite& experiment) = 0;
    // The active transaction tries a block that has no place in the model.
    virtual void try_block(const Block& block, bool needs_transaction) = 0;
};

using Command = std::function<void(Controller&)>;

}  // namespace simrun::engine
