#include "session/session.hpp"

#include <algorithm>
#include <cassert>
#include <new>
#include <utility>

#include "compiler/world_fault_message.hpp"
#include "engine/scheduler/deadlock.hpp"
#include "session/snapshot.hpp"
#include "session/typed_block.hpp"
#include "source/number.hpp"

namespace simrun::session {
namespace {

using Ending = OperatorPanel::Ending;

// EXIT, from however deep in an experiment or a run.
struct Exit {};

Ending ending_by(Code code) {
    if (code == Code::standstill || code == Code::deadlock) {
        return Ending::deadlock;
    }
    if (code == Code::interrupted) {
        return Ending::halt;
    }
    return is_limit(code) ? Ending::limit : Ending::error;
}

// Adds the front end's advice to the diagnostic, and passes it on.
void advise_and_tell(const Environment& environment, Diagnostic& diagnostic, const SourceMap& sources, Output& output) {
    if (const auto advice = environment.advice.find(diagnostic.code); advice != environment.advice.end()) {
        if (!diagnostic.help.empty()) {
            diagnostic.help += diagnostic.help.ends_with('?') ? " " : "; ";
        }
        diagnostic.help += advice->second;
    }
    output.diagnose(diagnostic, sources);
}

}  // namespace

Program load(const Environment& environment, ModelText text, Output& output) {
    Program model = translate(environment, std::move(text));
    for (Diagnostic& diagnostic : model.diagnostics) {
        advise_and_tell(environment, diagnostic, model.vocabulary.sources, output);
    }
    Files& files = *environment.files;
    files.translation_ends();
    if (has_errors(model.diagnostics)) {
        return model;
    }
    // An output file may be created before the run reaches an OPEN, and this run may never reach it. So check now.
    for (const StreamUse& use : model.outline.streams) {
        try {
            if (use.file) {
                files.check_readable(files.locate(environment.folder, *use.file));
            }
        } catch (const FileError&) {
            continue;  // the OPEN will say so itself
        }
    }
    return model;
}

Program reload(const Program& model, const Overrides& overrides, Output& output) {
    Program other = retranslate(model, overrides);
    for (Diagnostic& diagnostic : other.diagnostics) {
        advise_and_tell(other.environment, diagnostic, other.vocabulary.sources, output);
    }
    return other;
}

Operand probe(const Program& model, Vocabulary vocabulary, const std::string& origin, const std::string& text,
              Output& output) {
    Diagnostics diagnostics;
    Operand expression = translate_probe(model, vocabulary, origin, text, diagnostics);
    for (Diagnostic& diagnostic : diagnostics) {
        advise_and_tell(model.environment, diagnostic, vocabulary.sources, output);
    }
    return expression;
}

Session::Session(const Program& model, const Settings& settings, Output& output, Files* files)
    : model_(model),
      output_(output),
      files_(files != nullptr ? *files : *model.environment.files),
      run_(model.block_count(), settings, *this) {
    assert(is_built_for(model, settings.overrides) && "a size or an argument needs a translation of its own");
    observe(trainer_);
    observe(breakpoints_);
    observe(pacer_);
    if (model.net.has_frames()) {
        scheduler_.set_input(trainer_);
    }
    for (const Script& script : model.scripts) {
        cursors_.push_front({&script, Cursor::Origin::model});
    }
}

void Session::attach(OperatorPanel& panel) {
    trainer_.attach(panel);
    pacer_.follow(panel.tempo());
    scheduler_.set_input(trainer_);
}

// ---- Advancing

Status Session::advance(Count budget) {
    // About what it takes to translate the text of a DoCommand.
    constexpr Count cost_of_a_command = 500;
    Status status = Status::running;
    try {
        while (status == Status::running && budget > 0) {
            if (movement_) {
                status = move(budget);
            } else {
                status = perform_next_command();
                budget -= cost_of_a_command;
            }
        }
    } catch (const RunFailure& failure) {
        status = handle_failure(failure);
    } catch (const RunError& error) {
        status = handle_failure(RunFailure(error, std::nullopt));
    } catch (const std::bad_alloc&) {
        status = handle_failure(RunFailure(out_of_memory(), std::nullopt));
    } catch (const Exit&) {
        end_run(Ending::halt);
        cursors_.clear();
        exited_ = true;
        status = Status::done;
    } catch (...) {
        run_.data_streams.catch_up();
        throw;
    }
    if (status != Status::running && status != Status::waiting) {
        run_.data_streams.catch_up();
    }
    return status;
}

Status Session::advance_while(const std::function<bool(Status)>& goes_on) {
    constexpr Count slice = 1 << 14;
    for (;;) {
        const Status status = advance(slice);
        if (status >= Status::done || !goes_on(status)) {
            return status;
        }
        if (status == Status::waiting) {
            sleep();
        }
    }
}

void Session::sleep() const {
    constexpr double longest_sleep = 0.05;  // so that an interrupt is noticed
    run_.settings.wall_clock->sleep(std::min(seconds_to_wait(), longest_sleep));
}

void Session::close() {
    // The run's own streams stay open, in case it goes on. A copy shares their lines.
    DataStreams streams = run_.data_streams;
    streams.close_logs();
    warn_of_unsaved_files(streams);
}

Status Session::perform_next_command() {
    if (cursors_.empty()) {
        return Status::done;
    }
    Cursor& cursor = cursors_.back();
    if (!cursor.has_begun) {
        begin(cursor);
    }
    if (cursor.experiment) {
        if (cursor.experiment->resume(run_)) {
            cursor.experiment.reset();
        }
    } else if (cursor.next_line < cursor.script->lines.size()) {
        const Command& command = cursor.script->lines[cursor.next_line++].command;
        run_.call_guard.stop_if_interrupted();
        scheduler_.consult_observers();
        command(*this);
    } else {
        const bool was_typed = cursor.origin == Cursor::Origin::typed;
        cursors_.pop_back();
        return was_typed ? Status::done : Status::running;
    }
    return Status::running;
}

void Session::begin(Cursor& cursor) {
    cursor.has_begun = true;
    const Script& script = *cursor.script;
    // GPSS World draws the first arrivals when the file is done, so a typed RMULT is too late for them.
    if (&script != &model_.scripts.front() && cursor.origin != Cursor::Origin::do_command) {
        prime();
    }
    run_.declare(vocabulary().symbols.names(), script.name_count, vocabulary().symbols.slot_count());
    for (const auto& [name, procedure] : script.procedures) {
        run_.names.value(name);  // procedures take their system numbers before any other name
        run_.procedures[name] = procedure;
    }
}

Status Session::move(Count& budget) {
    const bool is_step = movement_->steps.has_value();
    if (!std::exchange(movement_->has_begun, true)) {
        if (is_step) {
            breakpoints_.add({.steps = movement_->steps, .ends_run = true});
        }
        scheduler_.begin_run(!is_step);
    }
    if (pacer_.seconds_to_wait() > 0) {
        trainer_.listen();
    }
    const Scheduler::Progress progress = scheduler_.advance(budget);
    pacer_.count_seconds(run_);
    if (trainer_.has_halted()) {
        end_run(Ending::halt);
        report();
        throw Exit();
    }
    if (progress == Scheduler::Progress::budget_spent) {
        return Status::running;
    }
    if (progress == Scheduler::Progress::finished) {
        end_run(Ending::count);
        if (wants_report_ && !is_step) {
            report();
        }
        return Status::running;
    }
    if (pacer_.seconds_to_wait() > 0) {
        return Status::waiting;
    }
    const std::vector<Breakpoint>& hits = breakpoints_.hits();
    if (std::ranges::none_of(hits, &Breakpoint::ends_run)) {
        return Status::paused;
    }
    end_run(Ending::halt);
    return run_.is_unfinished() || !std::ranges::all_of(hits, &Breakpoint::ends_run) ? Status::paused : Status::running;
}

void Session::end_run(Ending ending) {
    if (const std::optional<Movement> movement = std::exchange(movement_, std::nullopt);
        movement && movement->has_begun) {
        trainer_.tell_ending(ending);
        scheduler_.end_run();
    }
}

// What was typed is dropped, and so is an experiment. The model's own commands can continue after the failed one.
Status Session::handle_failure(RunFailure failure) {
    Diagnostic& diagnostic = failure.diagnostic;
    diagnostic.span = diagnostic.span ? diagnostic.span : position();
    end_run(ending_by(diagnostic.code));
    while (!cursors_.empty() && cursors_.back().origin == Cursor::Origin::do_command) {
        cursors_.pop_back();
    }
    if (!cursors_.empty() && cursors_.back().origin == Cursor::Origin::typed) {
        cursors_.pop_back();
    } else if (!cursors_.empty()) {
        cursors_.back().experiment.reset();
    }

    const Status status = diagnostic.code == Code::interrupted ? Status::interrupted
                          : is_limit(diagnostic.code)          ? Status::limit_reached
                                                               : Status::stopped;
    tell(diagnostic);
    if (failure.during_run) {
        report_on(status == Status::stopped ? output_.sections() : sections_after_a_limit());
    }
    return status;
}

// ---- Commanding and inspecting

bool Session::command(const std::string& origin, const std::string& text) {
    const Script* script = translate(origin, text);
    if (script != nullptr) {
        end_run(Ending::halt);
        cursors_.push_back({script, Cursor::Origin::typed});
    }
    return script != nullptr;
}

// Null if it has an error. The names in it are then forgotten, or reports would list them.
const Script* Session::translate(const std::string& origin, const std::string& text) {
    if (!extended_) {
        extended_ = model_.vocabulary;
    }
    const std::size_t name_count = extended_->symbols.names().size();
    Diagnostics diagnostics;
    Script script = translate_typed(model_, *extended_, origin, text, diagnostics);
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::warning) {
            warn_once(diagnostic);
        } else {
            tell(diagnostic);
        }
    }
    if (has_errors(diagnostics)) {
        extended_->symbols.forget_names_from(name_count);
        return nullptr;
    }
    return &typed_.emplace_back(std::move(script));
}

void Session::continue_run() {
    if (movement_) {
        pacer_.start_from_now(run_);
    } else if (run_.is_unfinished()) {
        movement_ = Movement();
    }
}

Operand Session::probe(const std::string& origin, const std::string& text) {
    // The run must know every name, even those of commands that have not begun.
    run_.declare(vocabulary().symbols.names(), 0, vocabulary().symbols.slot_count());
    return session::probe(model_, vocabulary(), origin, text, output_);
}

bool Session::has_commands_left() const {
    return std::ranges::any_of(cursors_, [](const Cursor& cursor) {
        return !cursor.has_begun || cursor.experiment || cursor.next_line < cursor.script->lines.size();
    });
}

std::optional<Span> Session::position() const {
    if (const std::optional<Span> acting = scheduler_.position()) {
        return acting;
    }
    if (cursors_.empty() || cursors_.back().next_line == 0) {
        return std::nullopt;
    }
    return cursors_.back().script->lines[cursors_.back().next_line - 1].span;
}

// ---- Reports

Result Session::snapshot(const std::set<Section>& sections) const {
    return take_snapshot(model_, run_, sections);
}

void Session::report_on(const std::set<Section>& sections) {
    run_.data_streams.catch_up();  // printing into a closed pipe ends the program
    const Result result = snapshot(sections);
    if (!result.deadlocks.empty() && !run_.net.at_standstill) {
        const StuckTransition first = find_stuck(model_, run_).front();
        warn_once(make_warning(Code::deadlock, first.span,
                               fmt::format("transition {} is stuck: it {}", first.name, first.wait()),
                               "see the DEADLOCK section"));
    }
    output_.report(result);
}

// A run that was stopped from outside may hold millions of transactions, and listing them would take minutes.
std::set<Section> Session::sections_after_a_limit() {
    constexpr Count most_listed = 100'000;
    std::set<Section> sections = output_.sections();
    if (run_.transactions.peak() > most_listed &&
        sections.erase(Section::current_chain) + sections.erase(Section::future_chain) > 0) {
        tell(make_note(Code::report_shortened, {},
                       "with so many transactions, the report leaves out the events chains"));
    }
    return sections;
}

// ---- What commands ask for

void Session::prime() {
    if (!std::exchange(primed_, true)) {
        scheduler_.prime();
    }
}

void Session::start(Count termination_count, bool ends_by_clock, bool with_report) {
    const bool can_be_halted = run_.settings.is_interactive || !breakpoints_.all().empty() || trainer_.takes_input();
    if (!model_.can_end && !ends_by_clock && !can_be_halted) {
        throw RunError("this run could never end: no transaction can reach a TERMINATE that lowers the count",
                       "write TERMINATE 1 where a finished transaction should count, or add a timer: "
                       "GENERATE 480 and then TERMINATE 1" +
                           std::string(model_.net.has_net() ? "; an event or a transition can call CountDown(1)" : ""));
    }
    const Time end_time = ends_by_clock ? run_.settings.until.value_or(end_of_time) : end_of_time;
    if (run_.now() >= end_time) {
        throw RunError(fmt::format("the end time is {:g}, but the clock is already at {:g} when the last START begins",
                                   end_time, run_.now()),
                       "the end time is a time on the clock, and not the length of the last run",
                       Code::end_time_passed);
    }
    if (run_.now() == 0) {
        run_.reset();
    }
    run_.start(termination_count, end_time);
    wants_report_ = with_report;
    prime();
    breakpoints_.forget_pause();
    movement_ = Movement();
}

void Session::resume() {
    continue_run();
    if (!movement_) {
        report();
    }
}

void Session::step(Count entries) {
    prime();
    movement_ = Movement{.steps = entries};
}

void Session::clear(bool keep_stored_values) {
    if (trainer_.takes_input()) {
        throw RunError("CLEAR cannot be used with an operator's input",
                       "it would make the times of the lines ambiguous");
    }
    scheduler_.clear(keep_stored_values);
    primed_ = false;
    prime();
}

void Session::set_stop(TransactionNumber transaction, BlockNumber block, bool on) {
    if (on) {
        breakpoints_.add({.block = block, .transaction = transaction, .ends_run = true});
        return;
    }
    breakpoints_.remove_if([&](const Breakpoint& each) {
        return each.ends_run && (transaction == 0 || each.transaction == transaction) &&
               (block == no_block || each.block == block);
    });
}

void Session::halt() {
    cursors_.back().next_line = cursors_.back().script->lines.size();
}

void Session::conduct(const CallSite& experiment) {
    if (std::ranges::any_of(cursors_, [](const Cursor& cursor) { return cursor.experiment.has_value(); })) {
        fail("CONDUCT cannot be used while an experiment is under way");
    }
    cursors_.back().experiment.emplace(experiment, CallStack::Caller::conduct);
}

void Session::try_block(const Block& block, bool needs_transaction) {
    const ScopedValue inside(in_typed_block_, true);
    try_typed_block(run_, block, needs_transaction);
}

// ---- What the running model asks for

void Session::tell(Diagnostic diagnostic) {
    advise_and_tell(model_.environment, diagnostic, vocabulary().sources, output_);
}

void Session::warn_once(const Diagnostic& warning) {
    if (warnings_.insert(warning.message).second) {
        tell(warning);
    }
}

void Session::warn(Code code, const std::string& message, const std::string& help) {
    warn_once(make_warning(code, position(), message, help));
}

void Session::tell_of(const WorldFault& fault) {
    tell(world_fault_message(fault, run_.world_faults.are_kept(), position()));
}

void Session::entered(const Transaction& transaction) {
    scheduler_.entered(transaction);
    if (transaction.has(traced)) {
        const PlacedBlock& block = model_.block(transaction.current_block);
        print(fmt::format("time {}: transaction {} enters block {} ({}), line {}", fixed(run_.now(), 3),
                          transaction.number, transaction.current_block, block.verb,
                          vocabulary().sources.position(block.span).line));
    }
}

void Session::queue_command(const std::string& text) {
    const Script* script = translate("DoCommand", text);
    if (script == nullptr) {
        fail("DoCommand was given a text that is not a valid command");
    }
    cursors_.push_back({script, Cursor::Origin::do_command});
}

void Session::do_command(const std::string& text) {
    const auto asker = std::find_if(cursors_.rbegin(), cursors_.rend(),
                                    [](const Cursor& cursor) { return cursor.origin != Cursor::Origin::do_command; });
    if (asker == cursors_.rend() || !asker->experiment || movement_ || scheduler_.position() || in_typed_block_) {
        throw RunError("DoCommand works only in an experiment, between runs",
                       "call it from an EXPERIMENT, and start that with CONDUCT");
    }
    run_.check_changeable();
    const std::size_t depth = cursors_.size();
    queue_command(text);
    for (Count budget = largest_count; cursors_.size() > depth;) {
        if ((movement_ ? move(budget) : perform_next_command()) == Status::waiting) {
            sleep();
        }
    }
}

void Session::exit() {
    run_.check_changeable();
    throw Exit();
}

}  // namespace simrun::session
