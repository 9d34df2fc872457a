#include "parser/errors/stray_lines.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "parser/errors/mistakes.hpp"
#include "parser/errors/pasted_characters.hpp"
#include "parser/grammar/characters.hpp"
#include "parser/grammar/lines.hpp"
#include "source/spelling.hpp"

namespace simrun::parser::syntax {
namespace {

constexpr std::string_view comment_help = "if this line is a comment, start it with ;";

constexpr auto gpss_pc_verbs =
    std::to_array<std::string_view>({"HELP", "MOVE", "ANITRACE", "ANOVA", "EVENTS", "GROUPS", "MICROWINDOW", "PLOT",
                                     "RESULT", "USERCHAINS", "WINDOW", "END"});

constexpr auto plus_keywords = std::to_array<std::string_view>({"BEGIN", "IF", "ELSE", "WHILE", "GOTO", "TEMPORARY"});

// The first fields of a line, which are empty where it has run out.
struct Fields {
    std::string_view all;  // up to the comment
    std::string_view first;
    std::string_view second;
    std::string_view third;
    std::string_view fourth;
};

Fields split(std::string_view content) {
    const auto next = [content](std::string_view field) { return leading_field(after_blanks(after(field, content))); };
    Fields fields;
    fields.all = without_trailing_blanks(content.substr(0, content.find(';')));
    fields.first = leading_field(content);
    fields.second = next(fields.first);
    fields.third = next(fields.second);
    fields.fourth = next(fields.third);
    return fields;
}

bool is_name(std::string_view field) {
    return !field.empty() && leading_name(field).size() == field.size();
}

template <typename Words>
bool starts_with_one_of(std::string_view field, const Words& words) {
    return std::any_of(words.begin(), words.end(), [field](auto word) { return starts_with_keyword(field, word); });
}

// The name that starts a field, if what follows it could follow a verb.
std::string_view verb_candidate(std::string_view field) {
    const std::string_view name = leading_name(field);
    return is_name(field) || starts_with_any(after(name, field), "(,") ? name : field.substr(0, 0);
}

std::optional<std::string> closest_verb(const Reading& reading, std::string_view name) {
    if (name.empty()) {
        return {};
    }
    std::vector<std::string_view> verbs = {"PROCEDURE", "EXPERIMENT"};
    for (const auto& [verb, shape] : reading.dialect.verbs) {
        verbs.emplace_back(verb);
    }
    return closest_word(to_upper(name), verbs);
}

Diagnostic unknown_verb(const Reading& reading, std::string_view name, std::string help) {
    return reading.error(name, shown(to_upper(name)) + " is not a block or command", std::move(help));
}

Diagnostic misspelt_verb(const Reading& reading, std::string_view name, const std::string& verb) {
    return unknown_verb(reading, name,
                        is_ascii(name) ? fmt::format("did you mean {}?", verb)
                                       : fmt::format("some of its letters only look Latin: retype it as {}", verb));
}

std::optional<StrayLine> as_foreign_syntax(const Reading& reading, const Fields& fields) {
    if (fields.first.starts_with('#') || fields.first.starts_with("//")) {
        const std::string_view mark = fields.first.substr(0, fields.first.starts_with('#') ? 1 : 2);
        return {{reading.error(mark, fmt::format("{} does not start a comment", mark), "start a comment with ; or *")}};
    }
    if (fields.first.starts_with('@')) {
        return {{reading.error(fields.first, "@ includes a file in GPSS/PC, but not in GPSS World",
                               fmt::format("write INCLUDE \"{}\"", shown(fields.first.substr(1))))}};
    }
    const std::string_view name = leading_name(fields.all);
    if (!name.empty() && after_blanks(after(name, fields.all)).starts_with('=')) {
        return {{reading.error(fields.all, "an assignment can only stand inside a procedure",
                               fmt::format("to name a value, write {} EQU and then the value", shown(name))),
                 name}};
    }
    if (holds_points(reading, fields.all) && name.empty()) {
        return {{reading.error(fields.all, "these numbers belong to no statement",
                               "x,y pairs follow a FUNCTION line, and operands stay on their block's line")}};
    }
    return {};
}

std::optional<StrayLine> as_end(const Reading& reading, const Fields& fields, std::string_view content) {
    if (!starts_with_keyword(fields.first, "END") || !is_name(fields.all)) {
        return {};
    }
    if (without_trailing_blanks(after(fields.first, content)) == ";") {
        return {{reading.error(fields.first, "this END has no BEGIN", "check the BEGINs of the procedure above")}};
    }
    Diagnostic warning = reading.error(fields.first, "END is a GPSS/PC command, and is ignored", "remove this line");
    warning.severity = Severity::warning;
    return {{std::move(warning)}};
}

// The verb is there, but what stands before it is no label.
std::optional<StrayLine> as_bad_label(const Reading& reading, const Fields& fields) {
    const std::string_view label = leading_name(fields.all);
    const std::string_view rest = after_blanks(after(label, fields.all));
    if (!label.empty() && rest.starts_with(':')) {
        const std::string_view verb = leading_name(after_blanks(rest.substr(1)));
        if (reading.find_verb(verb) != nullptr) {
            return {
                {reading.error(rest.substr(0, 1), "a label takes no colon", "put a blank in its place"), label, verb}};
        }
    }
    if (const std::string_view verb = verb_candidate(fields.second); reading.find_verb(verb) != nullptr) {
        return {{reading.error(fields.first, shown(fields.first) + " cannot be a label",
                               "a name starts with a letter, and has only letters, digits and _"),
                 {},
                 verb}};
    }
    return {};
}

std::optional<StrayLine> as_misplaced_word(const Reading& reading, const Fields& fields) {
    const auto gone = [&reading](std::string_view name) {
        return reading.error(name, to_upper(name) + " belongs to GPSS/PC, and GPSS World does not have it",
                             "remove this line, or start it with ; to make it a comment");
    };
    if (starts_with_one_of(fields.first, gpss_pc_verbs)) {
        return {{gone(leading_name(fields.first))}};
    }
    if (starts_with_one_of(fields.first, plus_keywords)) {
        const std::string_view name = leading_name(fields.first);
        return {{reading.error(name, to_upper(name) + " can only stand inside a procedure",
                               "outside procedures, TEST and TRANSFER choose a transaction's path")}};
    }
    if (is_name(fields.first) && starts_with_keyword(fields.second, "FACILITY")) {
        return {{unknown_verb(reading, leading_name(fields.second),
                              "a facility needs no definition: its first SEIZE creates it")}};
    }
    if (is_name(fields.first) && starts_with_one_of(fields.second, gpss_pc_verbs) && fields.fourth.empty()) {
        return {{gone(leading_name(fields.second)), fields.first}};
    }
    return {};
}

// ADVANCE10, TEST_GE A,B or TRANSFER_BOTH A,B.
std::string help_for_run_on(std::string_view verb, const Fields& fields) {
    const std::string_view rest = after(verb, fields.first);
    if (!rest.starts_with('_')) {
        return fmt::format("put a blank after {}", to_upper(verb));
    }
    const bool needs_comma = starts_with_keyword(verb, "TRANSFER") && !fields.second.starts_with(',');
    const std::string_view gap = fields.second.empty() ? "" : needs_comma ? "," : " ";
    return fmt::format("write {} {}{}{}", to_upper(verb), shown(rest.substr(1)), gap, shown(fields.second));
}

// In `SIEZE Barber` the first word is the verb, and in `Queue1 SIEZE Barber` the second, though both are near a verb.
std::optional<StrayLine> as_misspelling(const Reading& reading, const Fields& fields) {
    const std::string_view first = verb_candidate(fields.first);
    const std::string_view second = is_name(fields.first) ? verb_candidate(fields.second) : std::string_view();
    const auto first_verb = closest_verb(reading, first);
    const auto second_verb = closest_verb(reading, second);
    if (second_verb && (!first_verb || !fields.third.empty() || is_digit(first.back()))) {
        return {{misspelt_verb(reading, second, *second_verb), first}};
    }
    const std::string_view letters = first.substr(0, first.find_first_of("0123456789_"));
    const bool runs_on = fields.second.empty() || (after(letters, first).starts_with('_') && fields.third.empty());
    if (runs_on && reading.find_verb(letters) != nullptr && letters != first) {
        return {{unknown_verb(reading, first, help_for_run_on(letters, fields)), first}};
    }
    if (first_verb) {
        return {{misspelt_verb(reading, first, *first_verb)}};
    }
    return {};
}

StrayLine as_unknown(const Reading& reading, const Fields& fields) {
    const std::string_view label = leading_name(fields.all);
    if (!label.empty() && (label == fields.all || after(label, fields.all) == ":")) {
        return {unknown_verb(reading, label,
                             fmt::format("a label must be on the same line as its block; {}", comment_help)),
                label};
    }
    if (is_name(fields.first) && reading.find_verb(fields.third) != nullptr) {
        return {reading.error(before(after(fields.second, fields.all), fields.all), "a label is a single word",
                              fmt::format("join the words with _; {}", comment_help)),
                label};
    }
    if (is_name(fields.first) && fields.third.empty() && !fields.second.empty() && !is_name(fields.second)) {
        return {unknown_verb(reading, label, std::string(comment_help)), label};
    }
    if (is_name(fields.first) && is_name(fields.second) && fields.fourth.empty() && !fields.third.empty() &&
        !is_name(fields.third)) {
        return {unknown_verb(reading, fields.second, std::string(comment_help)), label};
    }
    return {reading.error(fields.all, "this line has no block or command", std::string(comment_help))};
}

}  // namespace

StrayLine explain_stray_line(const Reading& reading, std::string_view content) {
    const Fields fields = split(content);
    if (auto line = as_foreign_syntax(reading, fields)) {
        return std::move(*line);
    }
    for (const std::string_view field : {fields.first, fields.second}) {
        if (const std::string_view byte = find_undecodable(field); !byte.empty()) {
            return {explain_undecodable(reading, byte)};
        }
    }
    if (auto pasted = find_pasted_character(reading, before(after(fields.second, content), content))) {
        return {std::move(*pasted)};
    }
    if (auto line = as_end(reading, fields, content)) {
        return std::move(*line);
    }
    for (const auto explain : {as_bad_label, as_misplaced_word, as_misspelling}) {
        if (auto line = explain(reading, fields)) {
            return std::move(*line);
        }
    }
    return as_unknown(reading, fields);
}

}  // namespace simrun::parser::syntax
