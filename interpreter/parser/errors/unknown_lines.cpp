// Explains a line that has no verb: a misspelling, a label alone, a title, or a habit from another language.
#include <fmt/format.h>

#include <utility>
#include <vector>

#include "parser/errors/errors.hpp"
#include "parser/scanner.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::parser::syntax {
namespace {

constexpr std::string_view comment_help = "if this line is a comment, start it with ;";

// The first fields of a line, which are empty where it has run out.
struct Fields {
    std::string_view all;  // up to the comment
    std::string_view first;
    std::string_view second;
    std::string_view third;
    std::string_view fourth;
};

Fields split(std::string_view content) {
    const auto next = [content](std::string_view field) { return leading_field(after_spaces(after(field, content))); };
    Fields fields;
    fields.all = without_trailing_spaces(content.substr(0, content.find(';')));
    fields.first = leading_field(content);
    fields.second = next(fields.first);
    fields.third = next(fields.second);
    fields.fourth = next(fields.third);
    return fields;
}

bool is_name(std::string_view field) {
    return !field.empty() && leading_name(field).size() == field.size();
}

bool is_gpss_pc_verb(std::string_view field) {
    return starts_with_one_of(field, {"HELP", "MOVE", "ANITRACE", "ANOVA", "EVENTS", "GROUPS", "MICROWINDOW", "PLOT",
                                      "RESULT", "USERCHAINS", "WINDOW", "END"});
}

// The name that starts a field, if what follows it could follow a verb.
std::string_view verb_candidate(std::string_view field) {
    const std::string_view name = leading_name(field);
    return is_name(field) || starts_with_any(after(name, field), "(,") ? name : field.substr(0, 0);
}

std::vector<std::string_view> all_verbs(const ParseState& state) {
    std::vector<std::string_view> verbs = {"PROCEDURE", "EXPERIMENT"};
    for (const auto& [verb, shape] : state.rules.verbs) {
        verbs.emplace_back(verb);
    }
    return verbs;
}

std::optional<std::string> closest_verb(const ParseState& state, std::string_view name) {
    return name.empty() ? std::nullopt : closest_word(to_upper(name), all_verbs(state));
}

Diagnostic unknown_verb(const ParseState& state, std::string_view name, std::string help,
                        Code code = Code::unknown_verb) {
    return state.error(code, name, for_message(to_upper(name)) + " is not a block or command", std::move(help));
}

Diagnostic misspelt_verb(const ParseState& state, std::string_view name, const std::string& verb) {
    std::optional<std::string> meant = surely_meant_word(to_upper(name), all_verbs(state));
    if (meant && name == to_lower(name)) {
        meant = to_lower(*meant);
    }
    if (is_ascii(name)) {
        return state.fixed(unknown_verb(state, name, fmt::format("did you mean {}?", verb), Code::misspelt_verb),
                           meant);
    }
    return state.fixed(unknown_verb(state, name, "some of its letters only look Latin: retype it as " + verb,
                                    Code::look_alike_letters),
                       meant);
}

std::optional<UnknownLine> as_foreign_syntax(const ParseState& state, const Fields& fields) {
    if (fields.first.starts_with('#') || fields.first.starts_with("//")) {
        const std::string_view mark = fields.first.substr(0, fields.first.starts_with('#') ? 1 : 2);
        return {{state.fixed(
            state.error(mark, fmt::format("{} does not start a comment", mark), "start a comment with ; or *"), ";")}};
    }
    if (fields.first.starts_with('@')) {
        return {
            {state.error(Code::gpss_pc_statement, fields.first, "@ includes a file in GPSS/PC, but not in GPSS World",
                         fmt::format("write INCLUDE \"{}\"", for_message(fields.first.substr(1))))}};
    }
    const std::string_view name = leading_name(fields.all);
    if (!name.empty() && after_name(fields.all).starts_with('=')) {
        return {{state.error(fields.all, "an assignment is allowed only inside a procedure",
                             fmt::format("to name a value, write {} EQU and then the value", for_message(name))),
                 name}};
    }
    if (holds_points(state, fields.all) && name.empty()) {
        return {{state.error(Code::function_points, fields.all, "these numbers do not belong to any statement",
                             "x,y pairs follow a FUNCTION line, and operands stay on their block's line")}};
    }
    return {};
}

std::optional<UnknownLine> as_end(const ParseState& state, const Fields& fields, std::string_view content) {
    if (!starts_with_keyword(fields.first, "END") || !is_name(fields.all)) {
        return {};
    }
    if (without_trailing_spaces(after(fields.first, content)) == ";") {
        return {{state.error(fields.first, "this END has no BEGIN", "check the BEGINs of the procedure above")}};
    }
    return {{state.fixed(state.warning(Code::gpss_pc_statement, fields.first,
                                       "END is a GPSS/PC command, and is ignored", "remove this line"),
                         fields.first.substr(0, 0), "; ")}};
}

// The verb is there, but what stands before it is not a valid label.
std::optional<UnknownLine> as_bad_label(const ParseState& state, const Fields& fields) {
    const std::string_view label = leading_name(fields.all);
    const std::string_view rest = after_name(fields.all);
    if (!label.empty() && rest.starts_with(':')) {
        const std::string_view verb = leading_name(after_spaces(rest.substr(1)));
        if (state.find_verb(verb) != nullptr) {
            return {{state.fixed(
                         state.error(rest.substr(0, 1), "a label cannot end with a colon", "put a space in its place"),
                         " "),
                     label, verb}};
        }
    }
    if (const std::string_view verb = verb_candidate(fields.second); state.find_verb(verb) != nullptr) {
        return {{state.error(fields.first, for_message(fields.first) + " cannot be a label",
                             rest.starts_with('[') ? "an array has one index or range in [ ], as in Part[K=1..9]"
                                                   : "a name starts with a letter, and has only letters, digits and _"),
                 {},
                 verb}};
    }
    return {};
}

std::optional<UnknownLine> as_misplaced_word(const ParseState& state, const Fields& fields) {
    const auto only_in_gpss_pc = [&state](std::string_view name) {
        return state.error(Code::gpss_pc_statement, name,
                           to_upper(name) + " belongs to GPSS/PC, and GPSS World does not have it",
                           "remove this line, or start it with ; to make it a comment");
    };
    if (is_gpss_pc_verb(fields.first)) {
        return {{only_in_gpss_pc(leading_name(fields.first))}};
    }
    if (starts_with_one_of(fields.first, {"BEGIN", "IF", "ELSE", "WHILE", "GOTO", "TEMPORARY"})) {
        const std::string_view name = leading_name(fields.first);
        return {{state.error(name, to_upper(name) + " is allowed only inside a procedure",
                             "outside procedures, TEST and TRANSFER choose a transaction's path")}};
    }
    if (is_name(fields.first) && starts_with_keyword(fields.second, "FACILITY")) {
        return {{unknown_verb(state, leading_name(fields.second),
                              "a facility needs no definition: its first SEIZE creates it")}};
    }
    if (is_name(fields.first) && is_gpss_pc_verb(fields.second) && fields.fourth.empty()) {
        return {{only_in_gpss_pc(leading_name(fields.second)), fields.first}};
    }
    return {};
}

// ADVANCE10, TEST_GE A,B or TRANSFER_BOTH A,B.
std::string help_for_missing_space(std::string_view verb, const Fields& fields) {
    const std::string_view rest = after(verb, fields.first);
    if (!rest.starts_with('_')) {
        return fmt::format("put a space after {}", to_upper(verb));
    }
    const bool needs_comma = starts_with_keyword(verb, "TRANSFER") && !fields.second.starts_with(',');
    const std::string_view gap = fields.second.empty() ? "" : needs_comma ? "," : " ";
    return fmt::format("write {} {}{}{}", to_upper(verb), for_message(rest.substr(1)), gap, for_message(fields.second));
}

// In `SIEZE Barber` the first word is the verb, and in `Queue1 SIEZE Barber` the second, although both look like a
// verb.
std::optional<UnknownLine> as_misspelling(const ParseState& state, const Fields& fields) {
    const std::string_view first = verb_candidate(fields.first);
    const bool may_be_label = !fields.first.empty() && leading_reference(fields.first) == fields.first;
    const std::string_view second = may_be_label ? verb_candidate(fields.second) : std::string_view();
    const auto first_verb = closest_verb(state, first);
    const auto second_verb = closest_verb(state, second);
    if (second_verb && (!first_verb || !fields.third.empty() || is_digit(first.back()))) {
        return {{misspelt_verb(state, second, *second_verb), first}};
    }
    const std::string_view letters = first.substr(0, first.find_first_of("0123456789_"));
    const bool lacks_space = fields.second.empty() || (after(letters, first).starts_with('_') && fields.third.empty());
    if (lacks_space && state.find_verb(letters) != nullptr && letters != first) {
        const Diagnostic diagnostic = unknown_verb(state, first, help_for_missing_space(letters, fields));
        const std::string_view rest = after(letters, first);
        return {{rest.starts_with('_') ? diagnostic : state.fixed(diagnostic, rest.substr(0, 0), " "), first}};
    }
    if (first_verb) {
        return {{misspelt_verb(state, first, *first_verb)}};
    }
    return {};
}

UnknownLine as_unknown(const ParseState& state, const Fields& fields) {
    const std::string_view label = leading_name(fields.all);
    if (!label.empty() && (label == fields.all || after(label, fields.all) == ":")) {
        return {
            unknown_verb(state, label, fmt::format("a label must be on the same line as its block; {}", comment_help)),
            label};
    }
    if (is_name(fields.first) && state.find_verb(fields.third) != nullptr) {
        return {state.error(before(after(fields.second, fields.all), fields.all), "a label is a single word",
                            fmt::format("join the words with _; {}", comment_help)),
                label};
    }
    if (is_name(fields.first) && fields.third.empty() && !fields.second.empty() && !is_name(fields.second)) {
        return {unknown_verb(state, label, std::string(comment_help)), label};
    }
    if (is_name(fields.first) && is_name(fields.second) && fields.fourth.empty() && !fields.third.empty() &&
        !is_name(fields.third)) {
        return {unknown_verb(state, fields.second, std::string(comment_help)), label};
    }
    const Diagnostic diagnostic =
        state.error(Code::unknown_verb, fields.all, "this line has no block or command", std::string(comment_help));
    // Three words could be a label, a badly spelt verb and an operand.
    const bool is_prose = !fields.fourth.empty() && fields.all.find_first_of(",$(") == std::string_view::npos;
    const bool is_rule = fields.all.find_first_not_of("-=_ ") == std::string_view::npos;
    return {is_prose || is_rule ? state.fixed(diagnostic, fields.all.substr(0, 0), "; ") : diagnostic};
}

}  // namespace

UnknownLine explain_unknown_line(const ParseState& state, std::string_view content) {
    const Fields fields = split(content);
    if (auto line = as_foreign_syntax(state, fields)) {
        return std::move(*line);
    }
    for (const std::string_view field : {fields.first, fields.second}) {
        if (const std::string_view byte = find_undecodable(field); !byte.empty()) {
            return {explain_undecodable(state, byte)};
        }
    }
    if (auto pasted = find_pasted_character(state, before(after(fields.second, content), content))) {
        return {std::move(*pasted)};
    }
    if (auto line = as_end(state, fields, content)) {
        return std::move(*line);
    }
    for (const auto explain : {as_bad_label, as_misplaced_word, as_misspelling}) {
        if (auto line = explain(state, fields)) {
            return std::move(*line);
        }
    }
    return as_unknown(state, fields);
}

}  // namespace simrun::parser::syntax
