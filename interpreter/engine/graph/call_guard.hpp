// Keeps formulas and procedures from running for ever, or overflowing the stack.
#pragma once

#include <cstdint>

#include "engine/settings.hpp"

namespace simrun::engine {

class CallGuard {
public:
    // As in GPSS World.
    static constexpr int max_depth = 2000;

    explicit CallGuard(const Settings& settings)
        : limit_(settings.max_instant), max_stack_bytes_(settings.max_stack_bytes), interrupt_(settings.interrupt) {}

    // Lives for one evaluation of a variable, function or procedure.
    class [[nodiscard]] Call {
    public:
        [[gnu::always_inline]] explicit Call(CallGuard& guard) : guard_(guard), outer_depth_(guard.depth_) {
            if (outer_depth_ == 0) [[likely]] {
                guard.depth_ = 1;
                guard.stack_start_ = 0;
            } else {
                guard.nest();
            }
        }
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call() { guard_.depth_ = outer_depth_; }

        // For the calls that a procedure makes, which need no more of the machine's stack.
        void deepen(int calls) { guard_.deepen(calls); }
        void come_back() { --guard_.depth_; }

    private:
        CallGuard& guard_;
        int outer_depth_;
    };

    // One call, or one iteration of a loop.
    void spend() {
        if (left_-- % between_checks == 0) [[unlikely]] {
            check();
        }
    }

    // The run has made progress, so the work so far was not an endless loop.
    void note_progress() { left_ = limit_; }

    void stop_if_interrupted() const {
        if (interrupt_ != nullptr && interrupt_->load(std::memory_order_relaxed)) {
            fail_interrupted();
        }
    }

private:
    static constexpr Count between_checks = 4096;

    void deepen(int calls) {
        if (depth_ + calls > max_depth) {
            fail_too_deep(max_depth);
        }
        depth_ += calls;
    }
    void nest();
    void check() const;
    [[noreturn]] static void fail_too_deep(int limit);
    [[noreturn]] static void fail_interrupted();

    Count limit_;
    std::uintptr_t max_stack_bytes_;
    const std::atomic<bool>* interrupt_;
    Count left_ = limit_;
    int depth_ = 0;
    std::uintptr_t stack_start_ = 0;  // where the first call within another was made, or else 0
};

}  // namespace simrun::engine
