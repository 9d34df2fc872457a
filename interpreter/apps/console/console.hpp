// Takes a user's commands while a model is paused: the console's own, and all of GPSS's.
#pragma once

#include <cstddef>
#include <functional>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apps/console/debugger.hpp"
#include "apps/console/views.hpp"
#include "session/session.hpp"

namespace simrun::apps {

class Console {
public:
    struct Surroundings {
        std::ostream& out;
        std::ostream& messages;
        Interrupts& interrupts;
        int decimals;
        // The reference's entry for a word, or an empty text.
        std::function<std::string(std::string_view)> explain;
    };

    Console(const Model& model, Session& session, Surroundings surroundings);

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
    void perform_pending();
    [[nodiscard]] bool has_pending() const { return script_ < model_.scripts.size(); }
    bool has_halted(Outcome outcome);
    void go_on();
    void step(const std::string& argument);

    void set_trap(const std::string& argument);
    [[nodiscard]] BlockNumber block_on_line(const std::string& text) const;
    void list_traps();
    void delete_traps(const std::string& argument);
    Operand probe(const std::string& text);
    void print(const std::string& argument);
    void help(const std::string& word) const;

    const Model& model_;
    Session& session_;
    Surroundings around_;
    Debugger debugger_;
    Ledger ledger_;
    Views views_;
    // The next of the model's own commands. They wait while a run is paused.
    std::size_t script_ = 0;
    std::size_t line_ = 0;
    bool has_quit_ = false;
};

}  // namespace simrun::apps
