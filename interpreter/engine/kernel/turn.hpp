// How many attempts to enter a block may still be made before the scheduler looks again.
#pragma once

#include "engine/kernel/types.hpp"

namespace simrun::engine {

// A turn that is cut short has a count below 0. So each block needs only one test to know that it may go on,
// which takes 2 instructions, and not 7.
class Turn {
public:
    explicit Turn(Count attempts = 0) : count_(attempts) {}

    [[nodiscard]] Count attempts_left() const { return count_ < 0 ? count_ + cut : count_; }
    void spend(Count attempts) { count_ -= attempts; }
    // False if there was none to spend. It must then be given back, with spend(-1).
    bool spend_one() { return --count_ >= 0; }

    // Another transaction may have to move first. The attempts are kept for when the scheduler has seen to that.
    void cut_short() { count_ = attempts_left() - cut; }
    // False if it is over.
    bool resume() { return (count_ = attempts_left()) > 0; }
    // Resumes, and spends one. False if it is over.
    bool begin_move() {
        if (spend_one()) [[likely]] {
            return true;
        }
        spend(-1);
        return resume() && spend_one();
    }

private:
    static constexpr Count cut = Count{1} << 62;

    Count count_;
};

}  // namespace simrun::engine
