#include "apps/console/console.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>

#include "engine/run.hpp"
#include "output/trace/block_names.hpp"
#include "session/session.hpp"
#include "source/number.hpp"
#include "source/printable.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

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
              [](Console& c, Text where) { c.set_breakpoint(where); }},
        Entry{"breakpoints", "", "List the breakpoints", [](Console& c, Text) { c.list_breakpoints(); }},
        Entry{"delete", "N|all", "Remove breakpoints", [](Console& c, Text which) { c.delete_breakpoints(which); }},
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

Console::Console(const Program& model, Session& session, Surroundings surroundings)
    : model_(model),
      session_(session),
      around_(std::move(surroundings)),
      ledger_(model),
      views_(model, session, ledger_, around_.out, around_.decimals) {
    session.observe(*this);
    session.observe(ledger_);
    session.breakpoints().on_failure = [this](const Breakpoint& breakpoint, const RunError& error) {
        around_.out << fmt::format("breakpoint {} counts as false whenever it fails: {}\n", breakpoint.number,
                                   printable(error.what()));
    };
}

void Console::begin() {
    session_.breakpoints().add({.steps = 0});
    go_on();
    end_steps();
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
    end_steps();
}

// ---- Running

void Console::perform_gpss(const std::string& line) {
    if (boost::trim_copy(line).empty()) {
        return;
    }
    if (session_.command(typed_origin, line)) {
        advance();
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

// In slices, so that Ctrl-C can pause between two of them.
Status Console::advance() {
    const Status status =
        session_.advance_while([this](Status last) { return last != Status::paused && !around_.interrupts.pause; });
    ledger_.bring_up_to_date();
    if (status >= Status::done) {
        return status;
    }
    if (status != Status::paused) {
        around_.out << "interrupted\n";
    } else {
        for (const Breakpoint& hit : session_.breakpoints().hits()) {
            around_.out << (hit.number == 0 ? "" : fmt::format("breakpoint {}: {}\n", hit.number, hit.text));
        }
    }
    views_.where();
    return status;
}

void Console::go_on() {
    session_.continue_run();
    Status status = advance();
    while (status == Status::done && session_.has_commands_left()) {
        status = advance();  // a typed START has ended
    }
    if (status == Status::done && !session_.has_exited()) {
        around_.out << "the model's own commands are done\n";
    }
}

void Console::step(const std::string& argument) {
    const std::optional<Count> entries = argument.empty() ? 1 : whole_number_in(argument);
    if (entries.value_or(0) == 0) {
        perform_gpss("STEP " + argument);
        return;
    }
    steps_ = make_text_trace(model_, around_.out, around_.decimals);
    if (session_.run().is_unfinished() || session_.has_commands_left()) {
        session_.breakpoints().add({.steps = entries});
        go_on();
    } else if (session_.command(typed_origin, fmt::format("STEP {}", *entries)) && advance() == Status::done) {
        views_.where();
    }
}

void Console::end_steps() {
    steps_.reset();
    session_.breakpoints().remove_if([](const Breakpoint& each) { return each.steps && !each.ends_run; });
}

// ---- Breakpoints

void Console::set_breakpoint(const std::string& argument) {
    if (argument.empty()) {
        throw BadRequest("say where: break BLOCK, break line 12, break at 480 or break if Q$Line > 5");
    }
    Breakpoint breakpoint{.text = printable(argument)};
    Phrase phrase(argument);
    // A keyword with nothing after it is a label.
    const std::string keyword = phrase.rest.empty() ? "" : phrase.word;
    if (keyword == "at") {
        breakpoint.time = time_in(phrase.rest);
        phrase = Phrase("");
    } else if (keyword == "line") {
        phrase = Phrase(phrase.rest);
        breakpoint.block = block_on_line(phrase.word);
        phrase = Phrase(phrase.rest);
    } else if (keyword != "if") {
        breakpoint.block = block_named(model_, phrase.word);
        phrase = Phrase(phrase.rest);
    }
    if (phrase.word == "if") {
        breakpoint.condition = probe(phrase.rest);
    } else if (!phrase.word.empty()) {
        throw BadRequest("only a condition can follow the block, as in: break 3 if P1 = 2");
    }
    breakpoint.number = ++last_breakpoint_;
    around_.out << fmt::format("breakpoint {} is set: {}\n", breakpoint.number, breakpoint.text);
    session_.breakpoints().add(std::move(breakpoint));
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

void Console::list_breakpoints() {
    std::string list;
    for (const Breakpoint& each : session_.breakpoints().all()) {
        list += each.number == 0 ? "" : fmt::format("breakpoint {}: {}\n", each.number, each.text);
    }
    around_.out << (list.empty() ? "there are no breakpoints\n" : list);
}

void Console::delete_breakpoints(const std::string& argument) {
    Breakpoints& breakpoints = session_.breakpoints();
    if (to_lower(argument) == "all") {
        breakpoints.remove_if([](const Breakpoint& each) { return each.number != 0; });
        return;
    }
    const Count number = number_of("a breakpoint", argument);
    if (breakpoints.remove_if([&](const Breakpoint& each) { return each.number == number; }) == 0) {
        throw BadRequest(fmt::format("there is no breakpoint {}; breakpoints lists them", argument));
    }
}

// ---- Looking

Operand Console::probe(const std::string& text) {
    if (text.empty()) {
        throw BadRequest("give an expression, such as Q$Line > 5");
    }
    Operand expression = session_.probe(typed_origin, text);
    if (!expression.is_given()) {
        throw BadRequest("the expression has an error, so nothing was done");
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
        throw BadRequest(fmt::format("{} is not a block, command, SNA or library procedure", printable(word)));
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
