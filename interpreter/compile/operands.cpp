#include "compile/operands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compile/calls.hpp"
#include "compile/expression_compiler.hpp"
#include "compile/node.hpp"

namespace simrun {
namespace {

char letter_at(std::size_t index) {
    return static_cast<char>('A' + index);
}

}  // namespace

Operands::Operands(Context& context, const ast::Statement& statement, const Signature& signature, BlockNumber location)
    : context_(context), statement_(statement), signature_(signature), location_(location) {
    context_.needed_by = location;
    check_signature();
}

void Operands::check_signature() {
    const std::size_t most = signature_.operands.size();
    if (statement_.operands.size() > most) {
        context_.error(statement_.operands.back().span,
                       most == 0 ? fmt::format("{} takes no operands", signature_.verb)
                                 : fmt::format("{} has no operand after {}", signature_.verb, letter_at(most - 1)),
                       most == 0 ? "if this is a comment, put ; before it" : form());
    }
    for (std::size_t index = 0; index < most; ++index) {
        if (!signature_.operands[index].starts_with('[')) {
            require(letter_at(index), {});
        }
    }
    for (std::size_t index = signature_.takes_suffix ? 1 : 0; index < statement_.operands.size(); ++index) {
        if (const char sign = statement_.operands[index].suffix; sign != 0) {
            context_.error(statement_.operands[index].span, fmt::format("nothing follows this {}", sign),
                           "an expression needs brackets, as in (P1+2)");
        }
    }
    if (signature_.needs_label && !statement_.label) {
        context_.error(statement_.verb.span, fmt::format("{} needs a name in front of it", signature_.verb), form());
    }
}

const ast::Expression* Operands::written(char letter) const {
    const auto index = static_cast<std::size_t>(letter - 'A');
    const auto& all = statement_.operands;
    return index < all.size() && all[index].value ? &*all[index].value : nullptr;
}

std::string Operands::operator_word() const {
    return statement_.operator_word ? statement_.operator_word->text : std::string();
}

char Operands::suffix() const {
    return given('A') ? statement_.operands.front().suffix : '\0';
}

std::string Operands::word(char letter) const {
    const auto* found = given(letter) ? std::get_if<ast::Word>(&written(letter)->node) : nullptr;
    return found != nullptr ? found->text : std::string();
}

std::string Operands::keyword(char letter, std::initializer_list<std::string_view> choices) {
    std::string text = word(letter);
    if (given(letter) && std::find(choices.begin(), choices.end(), text) == choices.end()) {
        error(letter,
              fmt::format("operand {} of {} must be {}, or left out", letter, signature_.verb,
                          fmt::join(choices, " or ")),
              form());
    }
    return text;
}

std::string Operands::sna_class(char letter) const {
    const auto sna = given(letter) ? as_sna(*written(letter)) : std::nullopt;
    return sna && sna->attribute != nullptr ? sna->sna_class : std::string();
}

Span Operands::span(char letter) const {
    return given(letter) ? written(letter)->span : statement_.span;
}

Operand Operands::value(char letter) {
    return given(letter) ? ExpressionCompiler(context_).compile(*written(letter)) : Operand();
}

Operand Operands::quantity(char letter) {
    return given(letter) ? ExpressionCompiler(context_).compile(*written(letter), Unvalued::misleads) : Operand();
}

Whole Operands::whole(char letter, Whole::Range range, Count fallback) {
    return {quantity(letter), range, fallback};
}

Operand Operands::attribute(std::string_view sna_class, char letter) {
    const Attribute& attribute = *find_attribute(sna_class);
    return attribute.make(specifier(letter, attribute.kind));
}

Operand Operands::experiment_call(char letter) {
    if (!given(letter)) {
        return call_to_only_experiment();
    }
    ExpressionCompiler compiler(context_);
    if (const auto* call = std::get_if<ast::Call>(&written(letter)->node)) {
        return compile_experiment_call(compiler, *call, span(letter));
    }
    if (const auto* bare = std::get_if<ast::Word>(&written(letter)->node)) {
        return compile_experiment_call(compiler, {*bare, {}}, span(letter));
    }
    error(letter, "this is not a call to an experiment", "write it as in CONDUCT Trial(1,2)");
    return {};
}

Operand Operands::settable(const std::string& key, Operand value) {
    context_.settable.insert(key);
    return node([key, value = std::move(value)](Run& run) {
        const auto found = run.settings.overrides.find(key);
        if (found == run.settings.overrides.end()) {
            return value.value(run);
        }
        return std::trunc(found->second) == found->second ? Value::integer(found->second) : Value::real(found->second);
    });
}

std::string Operands::sna_text(char letter) const {
    const WrittenSna sna = *as_sna(*written(letter));
    const bool numbered = sna.specifier.text.find_first_not_of("0123456789") == std::string::npos;
    return sna.sna_class + (sna.indirect ? "*" : numbered ? "" : "$") + sna.specifier.text;
}

std::vector<Operands::Point> Operands::points() {
    ExpressionCompiler compiler(context_);
    std::vector<Point> compiled;
    for (const ast::Point& point : statement_.points) {
        compiled.push_back({compiler.compile(point.x, Unvalued::stops), compiler.compile(point.y)});
    }
    return compiled;
}

// QUEUE Q1 reads as "the queue whose number is the length of queue 1", which nobody means.
void Operands::warn_of_sna_as_name(char letter, EntityKind kind) {
    const std::string text = word(letter);
    const std::string sna = sna_class(letter);
    constexpr std::array measures{"Q", "S", "R", "F", "N", "W", "M1", "C1", "ST", "CH", "TB", "SE", "SF", "SM", "LS"};
    if (!text.empty() && std::find(measures.begin(), measures.end(), sna) != measures.end()) {
        warn(letter,
             fmt::format("{} is an SNA and not a name, so its value is taken as the number of the {}", text, kind.noun),
             fmt::format("if a name was meant, choose another, such as {}_", text));
    }
}

Specifier Operands::specifier(char letter, EntityKind kind) {
    if (!given(letter)) {
        return {};
    }
    warn_of_sna_as_name(letter, kind);
    return ExpressionCompiler(context_).specifier(*written(letter), kind);
}

Specifier Operands::sna_specifier(char letter) {
    return ExpressionCompiler(context_).specifier(*as_sna(*written(letter)));
}

CellRef Operands::sna_cell(char letter) {
    return ExpressionCompiler(context_).cell(*as_sna(*written(letter)), span(letter));
}

NameId Operands::name(char letter) {
    if (given(letter) && (word(letter).empty() || !sna_class(letter).empty())) {
        error(letter, fmt::format("{} must be a name", describe(letter)), form());
    }
    return context_.symbols().intern(word(letter));
}

std::string Operands::label() const {
    return statement_.label ? statement_.label->text : std::string();
}

Specifier Operands::defined(EntityKind kind) {
    if (!statement_.label) {
        return {};
    }
    ExpressionCompiler compiler(context_);
    context_.cross_check.define(compiler.definable_name(*statement_.label), kind);
    return compiler.specifier(*statement_.label, kind);
}

NameId Operands::assigned() {
    if (!statement_.label) {
        return no_name;
    }
    const NameId variable = ExpressionCompiler(context_).definable_name(*statement_.label);
    context_.cross_check.assign(variable);
    return variable;
}

Destination Operands::block(char letter) {
    if (!word(letter).empty() && sna_class(letter).empty()) {
        context_.cross_check.use(context_.symbols().intern(word(letter)), block_kind, span(letter), context_.needed_by);
    }
    return {value(letter), context_.block_count};
}

Destination Operands::destination(char letter) {
    Destination found = block(letter);
    context_.flow.add_path(location_, given(letter) ? found.known() : location_ + 1, FlowGraph::Reach::surely);
    return found;
}

Destination Operands::exit(char letter) {
    const Meanwhile optional(context_.needed_by, no_block);
    Destination found = block(letter);
    if (given(letter)) {
        context_.flow.add_path(location_, found.known(), FlowGraph::Reach::perhaps);
    }
    return found;
}

void Operands::brings_transactions() {
    context_.flow.add_path(no_block, location_, FlowGraph::Reach::surely);
}

void Operands::never_falls_through() {
    context_.flow.never_falls_through(location_);
}

void Operands::may_go_anywhere() {
    context_.flow.add_path(location_, no_block, FlowGraph::Reach::perhaps);
}

void Operands::can_end_run() {
    context_.flow.can_end_run(location_);
}

void Operands::error(char letter, std::string message, std::string help) {
    context_.error(span(letter), std::move(message), std::move(help));
}

void Operands::warn(char letter, std::string message, std::string help) {
    context_.warn(span(letter), std::move(message), std::move(help));
}

std::string Operands::describe(char letter) const {
    std::string meaning = signature_.operands[letter - 'A'];
    std::erase_if(meaning, [](char each) { return each == '[' || each == ']'; });
    return fmt::format("operand {} ({})", letter, meaning);
}

std::string Operands::form() const {
    return "the form is " + signature_.form();
}

void Operands::require(char needed, std::string_view reason) {
    if (!given(needed)) {
        error(needed,
              fmt::format("{}{}{} needs {}", signature_.verb, reason.empty() ? "" : " ", reason, describe(needed)),
              statement_.trailing_words ? "a blank ends the operands; is a comma missing, or a pair of brackets?"
                                        : form());
    }
}

void Operands::forbid(char unwanted, std::string_view reason) {
    if (given(unwanted)) {
        error(unwanted, fmt::format("{} {} takes no {}", signature_.verb, reason, describe(unwanted)), form());
    }
}

}  // namespace simrun
