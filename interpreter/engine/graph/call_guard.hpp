// Keeps formulas and procedures from running for ever, or off the end of the stack.
#pragma once

#include <cstdint>

#include "engine/settings.hpp"

namespace simrun::engine {

class CallGuard {
public:
    // As in GPSS World.
    static constexpr int max_depth = 2000;

    explicit CallGuard(const Settings& settings) : limit_(settings.max_instant), interrupt_(settings.interrupt) {}

    // Lives for one evaluation of a variable, function or procedure.
    class [[nodiscard]] Call {
    public:
        explicit Call(CallGuard& call_guard) : call_guard_(call_guard) {
            call_guard.spend();
            // Every call may hold a deeply nested expression, so the count alone would not protect the stack.
            const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
            if (call_guard.depth_ == 0) {
                call_guard.stack_start_ = here;
            } else if (call_guard.depth_ >= max_depth || call_guard.stack_start_ > here + max_stack_bytes) {
                fail_too_deep();
            }
            ++call_guard.depth_;
        }
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call() { --call_guard_.depth_; }

    private:
        CallGuard& call_guard_;
    };

    // One call, or one turn of a loop.
    void spend() {
        if (++spent_ > limit_ || spent_ % between_interrupt_checks == 0) {
            check();
        }
    }

    // The model has got somewhere, so the work so far was no endless loop.
    void progress() { spent_ = 0; }

    void stop_if_interrupted() const {
        if (interrupt_ != nullptr && interrupt_->load(std::memory_order_relaxed)) {
            fail_interrupted();
        }
    }

private:
    static constexpr std::uintptr_t max_stack_bytes = 4 << 20;  // half of the usual stack
    static constexpr Count between_interrupt_checks = 4096;

    void check() const;
    [[noreturn]] static void fail_too_deep();
    [[noreturn]] static void fail_interrupted();

    Count limit_;
    const std::atomic<bool>* interrupt_;
    Count spent_ = 0;
    int depth_ = 0;
    std::uintptr_t stack_start_ = 0;
};

}  // namespace simrun::engine
