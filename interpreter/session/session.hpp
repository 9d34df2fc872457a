// The one door to the interpreter. Load a model, make a Session of it, and then advance, inspect and command.
// The command line, the console, studies and the C++ library all come in here.
//
//     const Program model = load(environment, {"bank.gps", text}, output);
//     Session session(model, settings, output);
//     while (session.advance(100'000) == Status::running) { draw(session.run()); }
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "compiler/translator.hpp"
#include "engine/graph/plus_code.hpp"
#include "engine/run.hpp"
#include "engine/scheduler/scheduler.hpp"
#include "session/breakpoints.hpp"
#include "session/pacer.hpp"
#include "session/result.hpp"
#include "session/trainer.hpp"
#include "source/file_text.hpp"

namespace simrun::session {

// Where a session's results and messages go, in the order in which they arise.
class Output {
public:
    virtual ~Output() = default;

    // A line that the model prints, as with SHOW.
    virtual void print(std::string_view line) = 0;
    virtual void report(const Result& result) = 0;
    virtual void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) = 0;

    // The parts of a report that are wanted.
    [[nodiscard]] virtual const std::set<Section>& sections() const = 0;
};

enum class Status {
    // There is more to do.
    running,  // the budget is spent
    waiting,  // a paced run is ahead of real time, by seconds_to_wait()
    paused,   // at a breakpoint

    done,  // with the typed commands, or else with all
    // A command has failed. The Output has had the message and, if a run was under way, its report.
    stopped,
    limit_reached,
    interrupted,
};

// Translates a model, and tells `output` all that is wrong with it. See has_errors() before you run it.
Program load(const Environment& environment, ModelText text, Output& output);

// The same model with other sizes or arguments, for a run whose overrides it is not built for. See is_built_for().
Program reload(const Program& model, const Overrides& overrides, Output& output);

// Translates an expression for peek(), to suit any run of the model. The operand is not given if it has an error.
// `origin` names the text in messages.
Operand probe(const Program& model, Vocabulary vocabulary, const std::string& origin, const std::string& text,
              Output& output);

// Performs a model's commands, in order, on one Run. However the work is cut into slices, the results are the same.
class Session final : Controller, Host {
public:
    // All that it is given must outlive it. Data streams use `files`, or else the model's own.
    Session(const Program& model, const Settings& settings, Output& output, Files* files = nullptr);

    void observe(Observer& observer) { scheduler_.add_observer(observer); }
    // Before the first run. It must outlive the session.
    void attach(OperatorPanel& panel);

    // ---- Advance

    // The budget counts actions, such as attempts to enter a block. A million take some tens of milliseconds.
    Status advance(Count budget);
    [[nodiscard]] double seconds_to_wait() const { return pacer_.seconds_to_wait(); }
    // For a caller that may sleep. Advances slice by slice, for as long as there is more to do and `goes_on` agrees.
    Status advance_while(const std::function<bool(Status)>& goes_on);
    // The same past any STOP, until it is done or a command fails.
    Status perform_all() {
        return advance_while([](Status /*last*/) { return true; });
    }
    // At the end: saves what the model has written, and warns of what cannot be saved. A command may still follow.
    void close();

    // ---- Command

    // The next advance() performs these commands, while those that were under way wait. A run that was under way is
    // halted, as by STOP. False, with nothing changed, if the text has an error. `origin` names it in messages.
    bool command(const std::string& origin, const std::string& text);
    // After a pause: the next advance() goes on with the run that was paused or halted, if there is one.
    void continue_run();
    // Gives the Output a report on a run that the user is ending.
    void report_so_far() { report_on(sections_after_a_limit()); }
    Breakpoints& breakpoints() { return breakpoints_; }

    // ---- Inspect

    Run& run() override { return run_; }
    // The statistics as they stand.
    [[nodiscard]] Result snapshot(const std::set<Section>& sections) const;
    // As the function above, with the names that have been typed too.
    Operand probe(const std::string& origin, const std::string& text);
    // The model's, with all that has been typed since.
    [[nodiscard]] const Vocabulary& vocabulary() const { return extended_ ? *extended_ : model_.vocabulary; }
    [[nodiscard]] Scheduler::NetAction next_in_net() const { return scheduler_.next_in_net(); }
    [[nodiscard]] Count moves() const { return scheduler_.moves(); }
    [[nodiscard]] bool has_commands_left() const;
    [[nodiscard]] bool has_exited() const { return exited_; }

private:
    // How far the commands of one text have got. A typed text, or that of a DoCommand, goes on top of the others.
    struct Cursor {
        enum class Origin { model, typed, do_command };

        const Script* script;
        Origin origin;
        bool has_begun = false;
        std::size_t next_line = 0;
        std::optional<CallStack> experiment = {};  // that the last line is conducting
    };
    // The run that is under way.
    struct Movement {
        std::optional<Count> steps = {};  // of a STEP
        bool has_begun = false;
    };

    void sleep() const;
    Status perform_next_command();
    void begin(Cursor& cursor);
    Status move(Count& budget);
    void end_run(OperatorPanel::Ending ending);
    Status handle_failure(RunFailure failure);
    const Script* translate(const std::string& origin, const std::string& text);
    void prime();
    void report_on(const std::set<Section>& sections);
    std::set<Section> sections_after_a_limit();
    void tell(Diagnostic diagnostic);
    void warn_once(const Diagnostic& warning);
    void warn_of_unsaved_files(const DataStreams& streams);
    // Where a message points: at the block or transition that is acting, or else at the command.
    [[nodiscard]] std::optional<Span> position() const;

    // What commands ask for.
    void start(Count termination_count, bool ends_by_clock, bool with_report) override;
    void resume() override;
    void step(Count entries) override;
    void clear(bool keep_stored_values) override;
    void report() override { report_on(output_.sections()); }
    void set_stop(TransactionNumber transaction, BlockNumber block, bool on) override;
    void halt() override;
    void conduct(const CallSite& experiment) override;
    void try_block(const Block& block, bool needs_transaction) override;

    // What the running model asks for.
    void print(std::string_view line) override { output_.print(line); }
    void warn(Code code, const std::string& message, const std::string& help) override;
    void tell_of(const WorldFault& fault) override;
    void entered(const Transaction& transaction) override;
    void net_moved(const NetMove& move) override { scheduler_.net_moved(move); }
    void queue_command(const std::string& text) override;
    void do_command(const std::string& text) override;
    [[noreturn]] void exit() override;
    double wall_seconds() override { return run_.settings.seconds(); }
    std::optional<FileText> read_file(const std::string& name) override;
    bool write_file(const std::string& name, std::string_view text) override;
    void check_writable(const std::string& name) override;
    std::string identify_file(const std::string& name) override;
    std::optional<std::string> closest_file(const std::string& name) override;
    void note_lost_data() override { files_.note_lost_data(); }

    const Program& model_;
    Output& output_;
    Files& files_;
    std::optional<Vocabulary> extended_;  // a copy of the model's, once something has been typed
    std::deque<Script> typed_;            // kept, since the run may hold what they defined
    std::set<std::string> warnings_;
    std::map<std::string, DataEncoding> encodings_;  // of the files that were read, by name

    Run run_;
    Scheduler scheduler_{model_, run_};
    Trainer trainer_{model_, run_};
    Breakpoints breakpoints_;
    Pacer pacer_;

    std::deque<Cursor> cursors_;  // a stack, with its top at the back
    std::optional<Movement> movement_;
    bool primed_ = false;
    bool wants_report_ = true;  // at the end of the present START
    bool in_typed_block_ = false;
    bool exited_ = false;
};

}  // namespace simrun::session
