// Takes a user's commands while a model is paused: the console's own, and all of GPSS's.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apps/console/views.hpp"
#include "output/trace/trace_writer.hpp"
#include "session/session.hpp"

namespace simrun::apps {

// What Ctrl-C sets: `pause` at first, and `stop` if the run has not paused by the next.
struct Interrupts {
    std::atomic<bool> pause = false;
    std::atomic<bool> stop = false;
};

// As an observer, it prints the moves of a `step`.
class Console final : Observer {
public:
    struct Surroundings {
        std::ostream& out;
        std::ostream& messages;
        Interrupts& interrupts;
        int decimals;
        // The reference's entry for a word, or an empty text.
        std::function<std::string(std::string_view)> explain;
    };

    Console(const Program& model, Session& session, Surroundings surroundings);

    // Performs the model's own commands up to the first move.
    void begin();
    // A mistake is reported, and changes nothing.
    void perform(const std::string& line);
    [[nodiscard]] bool has_ended() const { return has_quit_ || session_.has_exited(); }

    // The words that may follow this text.
    [[nodiscard]] std::vector<std::string> words_after(const std::string& before) const;

private:
    struct Entry {
        std::string_view word;
        std::string_view argument;  // empty if it takes none
        std::string_view meaning;
        void (*act)(Console&, const std::string& argument);
    };
    static std::span<const Entry> entries();

    void perform_gpss(const std::string& line);
    Status advance();
    void go_on();
    void step(const std::string& argument);
    void end_steps();

    [[nodiscard]] Detail detail(const Run& /*run*/) const override { return steps_ ? Detail::entries : Detail::runs; }
    void entered(Run& run, const Transaction& transaction) override { steps_->move(run.now(), transaction); }
    void net_moved(Run& run, const NetMove& move) override { steps_->net_move(run.now(), move); }

    void set_breakpoint(const std::string& argument);
    [[nodiscard]] BlockNumber block_on_line(const std::string& text) const;
    void list_breakpoints();
    void delete_breakpoints(const std::string& argument);
    Operand probe(const std::string& text);
    void print(const std::string& argument);
    void help(const std::string& word) const;

    const Program& model_;
    Session& session_;
    Surroundings around_;
    Ledger ledger_;
    Views views_;
    std::unique_ptr<TraceWriter> steps_;  // null unless stepping
    Count last_breakpoint_ = 0;
    bool has_quit_ = false;
};

}  // namespace simrun::apps
