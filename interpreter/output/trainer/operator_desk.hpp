// What every panel of a trainer does with the lines of an operator and an instructor: it reads them, keeps them until
// they are due, and accounts for each one.
//
// A run is exact, so to go back is to begin again with the lines that were applied before that time. The desk outlasts
// the session, and gives those lines to the next.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "output/trainer/operator_lines.hpp"
#include "session/session.hpp"
#include "session/trainer.hpp"

namespace simrun::output {

// Leaves Session::advance() when the instructor goes back. Drop that session, and attach the desk to a new one.
struct GoingBack {};

class OperatorDesk : public OperatorPanel {
public:
    std::vector<OperatorLine> scripted_lines() final;
    void listen(Run& run) final;
    std::vector<OperatorLine> live_lines(Run& run) final;
    [[nodiscard]] bool live_input_has_ended() const final;
    Tempo& tempo() final { return tempo_; }
    void applied(Run& run, const OperatorLine& line) final;
    void refused(Run& run, const std::string& reason) final;

    // After going back: what the run does now has been shown and recorded before.
    [[nodiscard]] bool is_repeating(const Run& run) const { return is_catching_up() && run.now() < went_back_to_; }

protected:
    explicit OperatorDesk(const Program& model);

    // Lines known in advance: a whole file, or one line. Both throw FileError.
    void add_script(const std::string& file_name, std::string_view bytes);
    void add_scripted(const std::string& origin, std::string_view text);
    // The run is to get to this time at once, and hears no live line before.
    void catch_up_to(Time time);

    // The lines that have been read, and neither applied nor refused.
    [[nodiscard]] Count waiting() const { return waiting_; }

private:
    // Calls to next_line() give the live lines that had come by the last call of receive(). Neither waits.
    virtual void receive() {}
    virtual std::optional<std::string> next_line() = 0;
    [[nodiscard]] virtual bool has_no_more_lines() const = 0;

    virtual void show_applied(Run& run, const OperatorLine& line) = 0;
    virtual void show_refusal(Run& run, const std::string& reason) = 0;
    virtual void show_tempo(Run& /*run*/) {}
    virtual void show_going_back(Run& /*run*/, Time /*time*/) {}

    [[nodiscard]] bool is_catching_up() const { return tempo_.hurries_until == went_back_to_; }
    void hear(Run& run, std::string_view text);
    void keep_until_due(const Run& run, OperatorLine line);
    void obey(Run& run, const Instruction& instruction);
    [[noreturn]] void go_back(Run& run, Time time);
    void complain_of_line(Run& run, const std::string& reason);

    const Environment& environment_;
    LineNames names_;
    std::vector<OperatorLine> scripted_;
    std::multimap<Time, OperatorLine> not_yet_due_;  // live lines
    std::vector<OperatorLine> history_;              // the live lines that were applied, with their times
    Count waiting_ = 0;

    Tempo tempo_;
    Time went_back_to_ = 0;
};

}  // namespace simrun::output
