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
        explicit Call(CallGuard& guard) : guard_(guard), outer_depth_(guard.depth_) {
            guard.spend();
            // Every call may hold a deeply nested expression, so the count alone would not protect the stack.
            const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
            if (guard.depth_ == 0) {
                guard.stack_start_ = here;
            } else if (guard.stack_start_ > here + guard.max_stack_bytes_) {
                fail_too_deep(guard.depth_);
            }
            deepen(1);
        }
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call() { guard_.depth_ = outer_depth_; }

        // For the calls that a procedure makes, which need no more of the machine's stack.
        void deepen(int calls) {
            if (guard_.depth_ + calls > max_depth) {
                fail_too_deep(max_depth);
            }
            guard_.depth_ += calls;
        }

    private:
        CallGuard& guard_;
        int outer_depth_;
    };

    // One call, or one iteration of a loop.
    void spend() {
        ++spent_;
        if (spent_ > limit_ || spent_ % between_interrupt_checks == 0) {
            check();
        }
    }

    // The run has made progress, so the work so far was not an endless loop.
    void note_progress() { spent_ = 0; }

    void stop_if_interrupted() const {
        if (interrupt_ != nullptr && interrupt_->load(std::memory_order_relaxed)) {
            fail_interrupted();
        }
    }

private:
    static constexpr Count between_interrupt_checks = 4096;

    void check() const;
    [[noreturn]] static void fail_too_deep(int limit);
    [[noreturn]] static void fail_interrupted();

    Count limit_;
    std::uintptr_t max_stack_bytes_;
    const std::atomic<bool>* interrupt_;
    Count spent_ = 0;
    int depth_ = 0;
    std::uintptr_t stack_start_ = 0;
};

}  // namespace simrun::engine
