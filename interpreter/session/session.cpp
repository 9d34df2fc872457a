#include "session/session.hpp"

#include <algorithm>
#include <new>

#include "compiler/translator.hpp"
#include "compiler/world_fault_message.hpp"
#include "engine/graph/traced_error.hpp"
#include "engine/scheduler/deadlock.hpp"
#include "session/snapshot.hpp"
#include "source/decimal.hpp"

namespace simrun::session {
namespace {

// EXIT, from however deep in an experiment or a run.
struct Exit {};

}  // namespace

Session::Session(const Model& model, const Settings& settings, Output& output, Files* files)
    : model_(model),
      output_(output),
      files_(files != nullptr ? *files : *model.environment.files),
      run_(model.block_count(), settings, *this),
      scheduler_(model, run_) {}

template <class Action>
Outcome Session::outcome_of(Action action) {
    Outcome outcome = Outcome::done;
    try {
        action();
    } catch (const Stop& stop) {
        outcome = give_up(stop);
    } catch (const Exit&) {
        exited_ = true;
    } catch (...) {
        run_.data_streams.catch_up();
        throw;
    }
    run_.data_streams.catch_up();
    return outcome;
}

Outcome Session::perform_all() {
    const Outcome outcome = outcome_of([this] {
        for (const Script& script : model_.scripts) {
            // GPSS World draws the first arrivals when the file is done, so a typed RMULT is too late for them.
            if (&script != &model_.scripts.front()) {
                prime();
            }
            perform(script);
        }
    });
    run_.data_streams.close_logs();
    return outcome;
}

Outcome Session::perform_typed(const std::string& origin, const std::string& text) {
    const Script* script = translate(origin, text);
    if (script == nullptr) {
        return Outcome::mistyped;
    }
    return outcome_of([&] {
        prime();
        perform(*script);
    });
}

Outcome Session::perform_part(const Script& script) {
    return outcome_of([&] { perform(script); });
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
        if (diagnostic.severity != Severity::warning || warnings_.insert(diagnostic.message).second) {
            output_.diagnose(diagnostic, extended_->sources);
        }
    }
    if (has_errors(diagnostics)) {
        extended_->symbols.forget_names_from(name_count);
        return nullptr;
    }
    return &typed_.emplace_back(std::move(script));
}

void Session::perform(const Script& script) {
    run_.declare(vocabulary().symbols.names(), script.name_count, vocabulary().symbols.slot_count());
    for (const auto& [name, procedure] : script.procedures) {
        run_.names.value(name);  // procedures take their system numbers before any other name
        run_.procedures[name] = procedure;
    }
    for (const Script::Line& line : script.lines) {
        const ScopedValue performing(command_, line.span);
        try {
            run_.call_guard.stop_if_interrupted();
            line.command(*this);
        } catch (const RunError& error) {
            throw Stop(error, line.span);
        } catch (const std::bad_alloc&) {
            throw Stop(RunError("out of memory", {}, Code::out_of_memory), line.span);
        } catch (Stop& stop) {
            stop.diagnostic.span = stop.diagnostic.span.value_or(line.span);
            throw;
        }
        if (std::exchange(halted_, false)) {
            return;
        }
    }
}

// A run that was stopped from outside may hold millions of transactions, and listing them would take minutes.
std::set<Section> Session::sections_after_a_flood() {
    constexpr Count most_listed = 100'000;
    std::set<Section> sections = output_.sections();
    if (run_.transactions.peak() > most_listed &&
        sections.erase(Section::current_chain) + sections.erase(Section::future_chain) > 0) {
        output_.diagnose({Severity::note, {}, "with so many transactions, the report leaves out the events chains"},
                         vocabulary().sources);
    }
    return sections;
}

Outcome Session::give_up(const Stop& stop) {
    output_.diagnose(stop.diagnostic, vocabulary().sources);
    if (stop.during_run) {
        report_on(stop.diagnostic.severity == Severity::error ? output_.sections() : sections_after_a_flood());
    }
    switch (stop.diagnostic.severity) {
    case Severity::limit:
        return Outcome::limit_reached;
    case Severity::note:
        return Outcome::interrupted;
    default:
        return Outcome::stopped;
    }
}

// ---- What commands ask for

void Session::prime() {
    if (!std::exchange(primed_, true)) {
        scheduler_.prime();
    }
}

void Session::move(bool pass_breakpoint) {
    scheduler_.prime_net();
    at_breakpoint_ = scheduler_.run_until_count(pass_breakpoint) == Scheduler::Halt::breakpoint;
    if (scheduler_.trainer().has_halted()) {
        report();
        throw Exit();
    }
    if (!at_breakpoint_ && wants_report_) {
        report();
    }
}

void Session::start(Count termination_count, bool with_report) {
    if (!model_.can_end && termination_count != open_ended && !scheduler_.can_halt() &&
        !scheduler_.trainer().takes_input()) {
        throw RunError("this run could never end: no transaction can reach a TERMINATE that lowers the count",
                       "write TERMINATE 1 where a finished transaction should count, or add a timer: "
                       "GENERATE 480 and then TERMINATE 1" +
                           std::string(model_.net.has_net() ? "; an event or a transition can call CountDown(1)" : ""));
    }
    if (run_.now() == 0) {
        run_.reset();
    }
    run_.set_termination_count(termination_count);
    scheduler_.end_at(termination_count == open_ended ? run_.settings.until.value_or(end_of_time) : end_of_time);
    wants_report_ = with_report;
    prime();
    move(false);
}

void Session::resume() {
    if (run_.termination_count() > 0) {
        move(at_breakpoint_);
    } else {
        report();
    }
}

void Session::step(Count entries) {
    prime();
    at_breakpoint_ = false;
    scheduler_.prime_net();
    scheduler_.step(entries);
}

void Session::clear(bool keep_stored_values) {
    if (scheduler_.trainer().takes_input()) {
        throw RunError("CLEAR cannot be used with an operator's input",
                       "it would make the times of the lines ambiguous");
    }
    run_.clear(keep_stored_values);
    primed_ = at_breakpoint_ = false;
    prime();
}

void Session::report() {
    report_on(output_.sections());
}

void Session::report_on(const std::set<Section>& sections) {
    run_.data_streams.catch_up();  // printing into a closed pipe ends the program
    const Result result = take_snapshot(model_, run_, sections);
    if (!result.deadlocks.empty() && !run_.net.at_standstill) {
        warn_of_stuck_transitions();
    }
    output_.report(result);
}

void Session::warn_of_stuck_transitions() {
    const StuckTransition first = find_stuck(model_, run_).front();
    const std::string message = fmt::format("transition {} is stuck: it {}", first.name, first.wait());
    if (warnings_.insert(message).second) {
        output_.diagnose({Severity::warning, first.span, message, "see the DEADLOCK section"}, vocabulary().sources);
    }
}

void Session::conduct(const Operand& call) {
    if (in_experiment_) {
        fail("CONDUCT cannot be used while an experiment is under way");
    }
    const ScopedValue experimenting(in_experiment_, true);
    static_cast<void>(call.value(run_));
}

void Session::try_block(const Block& block, bool needs_transaction) {
    const ScopedValue inside(in_typed_block_, true);
    scheduler_.try_block(block, needs_transaction);
}

// ---- What the running model asks for

void Session::warn(const std::string& message, const std::string& help) {
    if (warnings_.insert(message).second) {
        output_.diagnose({Severity::warning, position(), message, help}, vocabulary().sources);
    }
}

void Session::tell_of(const WorldFault& fault) {
    output_.diagnose(world_fault_message(fault, run_.world_faults.are_kept(), position()), vocabulary().sources);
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

void Session::do_command(const std::string& text) {
    if (!in_experiment_ || scheduler_.is_moving() || in_typed_block_) {
        throw RunError("DoCommand works only in an experiment, between runs",
                       "call it from an EXPERIMENT, and start that with CONDUCT");
    }
    run_.check_changeable();
    const Script* script = translate("DoCommand", text);
    if (script == nullptr) {
        fail("DoCommand was given a text that is no valid command");
    }
    perform(*script);
}

void Session::exit() {
    run_.check_changeable();
    throw Exit();
}

}  // namespace simrun::session
