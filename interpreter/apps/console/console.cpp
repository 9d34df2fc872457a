#include "apps/console/console.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>

#include "compiler/translator.hpp"
#include "engine/peek.hpp"
#include "output/trace/block_names.hpp"
#include "source/excerpt.hpp"
#include "source/number.hpp"
#include "source/spelling.hpp"

namespace simrun::apps {
namespace {

constexpr const char* typed_origin = "(console)";

struct Phrase {
    explicit Phrase(const std::string& text) {
        const std::string all = boost::trim_copy(text);
        const std::size_t end = std::min(all.find_first_of(" \t\n;"), all.size());
        word = to_lower(all.substr(0, end));
        rest = boost::trim_copy(all.substr(end));
    }

    std::string word;  // the first, in lower case
    std::string rest;
};

// A ; starts a comment, unless it is in a string.
std::string without_comment(const std::string& text) {
    bool in_string = false;
    const auto end = std::find_if(text.begin(), text.end(), [&](char byte) {
        in_string = in_string != (byte == '"');
        return byte == ';' && !in_string;
    });
    return boost::trim_copy(std::string(text.begin(), end));
}

Count number_of(std::string_view what, const std::string& text) {
    const std::optional<Count> number = whole_number_in(text);
    if (!number || *number == 0) {
        throw BadRequest(fmt::format("give the number of {}, such as 1", what));
    }
    return *number;
}

Time time_in(const std::string& text) {
    const Time time = as_finite_number(text).value_or(-1);
    if (time < 0) {
        throw BadRequest("give a time, as in: break at 480");
    }
    return time;
}

}  // namespace

std::span<const Console::Entry> Console::entries() {
    using Text = const std::string&;
    static constexpr std::array all{
        Entry{"continue", "", "Go on until a breakpoint, or the end of the model's commands",
              [](Console& c, Text) { c.go_on(); }},
        Entry{"step", "[N]", "Show the next N block entries, then pause", [](Console& c, Text n) { c.step(n); }},
        Entry{"break", "WHERE", "Pause at: BLOCK [if EXPR], line N [if EXPR], at TIME, or if EXPR",
              [](Console& c, Text where) { c.set_trap(where); }},
        Entry{"breakpoints", "", "List the breakpoints", [](Console& c, Text) { c.list_traps(); }},
        Entry{"delete", "N|all", "Remove breakpoints", [](Console& c, Text which) { c.delete_traps(which); }},
        Entry{"where", "", "Show the clock, and who moves next", [](Console& c, Text) { c.views_.where(); }},
        Entry{"chains", "", "Show the events chains, and those who wait", [](Console& c, Text) { c.views_.chains(); }},
        Entry{"transaction", "N", "Show a transaction's place, holdings and parameters",
              [](Console& c, Text n) { c.views_.transaction(number_of("a transaction", n)); }},
        Entry{"why", "N", "Say what a transaction waits for, and who holds it",
              [](Console& c, Text n) { c.views_.why(number_of("a transaction", n)); }},
        Entry{"view", "TABLE", "Show one table of the report, such as queues",
              [](Console& c, Text key) { c.views_.sheet(to_lower(key)); }},
        Entry{"print", "EXPR", "Show a value; unlike SHOW, it cannot change the run",
              [](Console& c, Text text) { c.print(text); }},
        Entry{"help", "[WORD]", "Show this list, or describe a block, command or SNA",
              [](Console& c, Text word) { c.help(word); }},
        Entry{"quit", "", "Leave the console", [](Console& c, Text) { c.has_quit_ = true; }},
    };
    return all;
}

Console::Console(const Model& model, Session& session, Surroundings surroundings)
    : model_(model),
      session_(session),
      around_(std::move(surroundings)),
      debugger_(model, around_.interrupts, around_.out, around_.decimals),
      ledger_(model),
      views_(model, session.run(), ledger_, around_.out, around_.decimals) {
    session.observe(debugger_);
    session.observe(ledger_);
}

void Console::begin() {
    debugger_.pause_at_next_run();
    perform_pending();
    debugger_.forget_orders();
}

void Console::perform(const std::string& line) {
    around_.interrupts.pause = around_.interrupts.stop = false;
    const Phrase phrase(line);
    const auto entry =
        std::find_if(entries().begin(), entries().end(), [&](const Entry& each) { return each.word == phrase.word; });
    // In `View EQU 3`, the first word is a label.
    const Verb* second = model_.environment.language->verb(to_upper(Phrase(phrase.rest).word));
    const bool is_definition = second != nullptr && second->signature.needs_label && !Phrase(phrase.rest).rest.empty();
    try {
        const std::string argument = without_comment(phrase.rest);
        if (entry == entries().end() || is_definition) {
            perform_gpss(line);
        } else if (entry->argument.empty() && !argument.empty()) {
            throw BadRequest(fmt::format("{} takes nothing after it", entry->word));
        } else {
            entry->act(*this, argument);
        }
    } catch (const BadRequest& error) {
        around_.out.flush();
        around_.messages << "error: " << error.what() << '\n';
    }
    debugger_.forget_orders();
}

// ---- Running

void Console::perform_gpss(const std::string& line) {
    if (boost::trim_copy(line).empty()) {
        return;
    }
    const Outcome outcome = session_.perform_typed(typed_origin, line);
    if (outcome != Outcome::mistyped) {
        has_halted(outcome);
        return;
    }
    std::vector<std::string> words;
    for (const Entry& entry : entries()) {
        words.push_back(to_upper(entry.word));
    }
    const std::string first = to_upper(Phrase(line).word);
    const auto closest = closest_word(first, {words.begin(), words.end()});
    if (closest && model_.environment.language->verb(first) == nullptr) {
        around_.messages << fmt::format("did you mean the console's command {}?\n", to_lower(*closest));
    }
}

// Whether the command that had this outcome left a run paused or stopped. If so, the user is told.
bool Console::has_halted(Outcome outcome) {
    const bool has_run = debugger_.has_run();
    if (outcome != Outcome::done || session_.has_exited()) {
        return true;
    }
    if (!has_run || session_.run().termination_count() <= 0) {
        return false;
    }
    if (!debugger_.reason().empty()) {
        around_.out << debugger_.reason() << '\n';
    }
    views_.where();
    return true;
}

// One command at a time, since Session::perform_all() would take a paused run for a finished one.
void Console::perform_pending() {
    while (has_pending()) {
        const Script& script = model_.scripts[script_];
        Script part{.procedures = {}, .lines = {}, .name_count = script.name_count};
        if (line_ == 0) {
            part.procedures = script.procedures;
        }
        bool met_halt = true;  // HALT skips the rest of its script
        if (line_ < script.lines.size()) {
            part.lines = {script.lines[line_],
                          {[&](Controller& /*session*/) { met_halt = false; }, script.lines[line_].span}};
        }
        // As in a plain run, the first arrivals are drawn before the commands of -c.
        if (script_ > 0 && line_ == 0 && has_halted(session_.perform_typed(typed_origin, ""))) {
            return;
        }
        const Outcome outcome = session_.perform_part(part);
        if ((outcome == Outcome::done && met_halt) || ++line_ >= script.lines.size()) {
            ++script_;
            line_ = 0;
        }
        if (has_halted(outcome)) {
            return;
        }
    }
    around_.out << "the model's own commands are done\n";
}

void Console::go_on() {
    if (session_.run().termination_count() <= 0 && has_pending()) {
        perform_pending();
        return;
    }
    debugger_.pass_once();
    if (!has_halted(session_.perform_typed(typed_origin, "CONTINUE"))) {
        perform_pending();
    }
}

void Console::step(const std::string& argument) {
    const std::optional<Count> entries = argument.empty() ? 1 : whole_number_in(argument);
    if (entries.value_or(0) == 0) {
        perform_gpss("STEP " + argument);
        return;
    }
    debugger_.step(*entries);
    if (session_.run().termination_count() > 0 || has_pending()) {
        go_on();
    } else if (session_.perform_typed(typed_origin, fmt::format("STEP {}", *entries)) == Outcome::done) {
        views_.where();
    }
}

// ---- Breakpoints

void Console::set_trap(const std::string& argument) {
    if (argument.empty()) {
        throw BadRequest("say where: break BLOCK, break line 12, break at 480 or break if Q$Line > 5");
    }
    Trap trap{.text = printable(argument)};
    Phrase phrase(argument);
    // A keyword with nothing after it is a label.
    const std::string keyword = phrase.rest.empty() ? "" : phrase.word;
    if (keyword == "at") {
        trap.time = time_in(phrase.rest);
        phrase = Phrase("");
    } else if (keyword == "line") {
        phrase = Phrase(phrase.rest);
        trap.block = block_on_line(phrase.word);
        phrase = Phrase(phrase.rest);
    } else if (keyword != "if") {
        trap.block = block_named(model_, phrase.word);
        phrase = Phrase(phrase.rest);
    }
    if (phrase.word == "if") {
        trap.condition = probe(phrase.rest);
    } else if (!phrase.word.empty()) {
        throw BadRequest("only a condition can follow the block, as in: break 3 if P1 = 2");
    }
    const std::string text = trap.text;
    around_.out << fmt::format("breakpoint {} is set: {}\n", debugger_.add(std::move(trap)), text);
}

BlockNumber Console::block_on_line(const std::string& text) const {
    const Count line = number_of("a line", text);
    for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
        const Span span = model_.block(block).span;
        if (span.file == 0 && std::cmp_equal(model_.vocabulary.sources.position(span).line, line)) {
            return block;
        }
    }
    throw BadRequest(fmt::format("there is no block on line {} of the model's file", line));
}

void Console::list_traps() {
    for (const auto& [number, trap] : debugger_.traps()) {
        around_.out << fmt::format("breakpoint {}: {}\n", number, trap.text);
    }
    if (debugger_.traps().empty()) {
        around_.out << "there are no breakpoints\n";
    }
}

void Console::delete_traps(const std::string& argument) {
    if (to_lower(argument) == "all") {
        debugger_.traps().clear();
    } else if (debugger_.traps().erase(number_of("a breakpoint", argument)) == 0) {
        throw BadRequest(fmt::format("there is no breakpoint {}; breakpoints lists them", argument));
    }
}

// ---- Looking

Operand Console::probe(const std::string& text) {
    if (text.empty()) {
        throw BadRequest("give an expression, such as Q$Line > 5");
    }
    // The run must know every name, even those of a command that stopped before it began.
    session_.perform_part({});
    Vocabulary vocabulary = session_.vocabulary();
    Diagnostics diagnostics;
    Operand expression = translate_probe(model_, vocabulary, typed_origin, text, diagnostics);
    for (const Diagnostic& diagnostic : diagnostics) {
        around_.messages << render(diagnostic, vocabulary.sources);
    }
    if (!expression.is_given()) {
        throw BadRequest("the expression has a mistake, so nothing was done");
    }
    return expression;
}

void Console::print(const std::string& argument) {
    try {
        views_.value(peek(session_.run(), probe(argument)));
    } catch (const RunError& error) {
        throw BadRequest(printable(error.what()));
    }
}

void Console::help(const std::string& word) const {
    bool is_own = false;
    for (const Entry& entry : entries()) {
        if (word.empty() || entry.word == to_lower(word)) {
            around_.out << fmt::format("  {:16}{}\n", fmt::format("{} {}", entry.word, entry.argument), entry.meaning);
            is_own = true;
        }
    }
    const std::string text =
        word.empty()
            ? "Any other line is GPSS, such as SHOW, START or RESET. End a line with \\ to go on in the next.\n"
            : around_.explain(word);
    if (text.empty() && !is_own) {
        throw BadRequest(fmt::format("{} is no block, command, SNA or library procedure", printable(word)));
    }
    around_.out << text;
}

std::vector<std::string> Console::words_after(const std::string& before) const {
    const std::string command = Phrase(before).word;
    if (command == "view") {
        return Views::sheet_keys();
    }
    std::vector<std::string> words;
    if (command.empty() || command == "help") {
        for (const Entry& entry : entries()) {
            words.emplace_back(entry.word);
        }
        for (const auto& [word, verb] : model_.environment.language->verbs()) {
            words.push_back(word);
        }
    } else {
        for (const DeclaredName& name : session_.vocabulary().symbols.names()) {
            words.push_back(name.text);
        }
    }
    return words;
}

}  // namespace simrun::apps
