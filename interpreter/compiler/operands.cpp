#include "compiler/operands.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "compiler/calls.hpp"
#include "compiler/expression_compiler.hpp"
#include "compiler/overrides.hpp"
#include "engine/graph/node.hpp"
#include "source/text.hpp"

namespace simrun::compiler {
namespace {

char letter_at(std::size_t index) {
    return static_cast<char>('A' + index);
}

// ASSIGN P1,5 writes to the parameter whose number P1 holds. Where that fails, ASSIGN 1,5 was meant.
Specifier with_advice_to_name(const Specifier& computed, EntityKind kind, const std::string& help) {
    Specifier advised{kind.noun, node([value = computed.operand(), noun = kind.noun, help](Run& run) {
                          try {
                              const double number = value.number(run);
                              if (number < 1) {
                                  fail("the number of the {} is {}, but must be 1 or more", noun, number);
                              }
                              return number;
                          } catch (const RunError& error) {
                              throw RunError(error.what(), help);
                          }
                      })};
    advised.span = computed.span;
    return advised;
}

}  // namespace

Operands::Operands(Context& context, const ast::Statement& statement, const Signature& signature, BlockNumber location)
    : context_(context), statement_(statement), signature_(signature), location_(location) {
    context_.needed_by = location;
    context_.tells_transactions_apart = false;
    if (signature.runs_the_model) {
        context_.new_rates.clear();
    }
    check_signature();
}

void Operands::check_signature() {
    const std::size_t most = signature_.operands.size();
    if (statement_.operands.size() > most && !signature_.variadic) {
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
                           "an expression needs parentheses, as in (P1+2)");
        }
    }
    for (std::size_t index = 2; index < statement_.operands.size(); ++index) {
        if (!statement_.operands[index].list.empty()) {
            context_.error(statement_.operands[index].span, "only operands A and B can be lists", form());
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

bool Operands::is_open_ended() const {
    return context_.open_ended_start == statement_.span;
}

std::string Operands::operator_word() const {
    return statement_.operator_word ? statement_.operator_word->text : std::string();
}

char Operands::suffix() const {
    return given('A') ? statement_.operands.front().suffix : '\0';
}

std::string Operands::text(char letter) const {
    return to_upper(context_.vocabulary.sources.text(span(letter)));
}

std::string Operands::word(char letter) const {
    const auto* found = given(letter) ? std::get_if<ast::Word>(&written(letter)->node) : nullptr;
    // A keyword, like the name of a transaction's parameter, is the same in every instance. A port may bring one.
    return found != nullptr ? context_.scopes.resolve(*found, Scopes::Use::transaction_parameter).name : std::string();
}

Expectation* Operands::expectation(char letter) const {
    return context_.expectation != nullptr && context_.expectation->letter == letter ? context_.expectation : nullptr;
}

void Operands::expect_entity(char letter, std::string_view noun) {
    if (Expectation* expected = expectation(letter)) {
        expected->noun = noun;
    }
}

bool Operands::says(char letter, std::string_view keyword) {
    if (Expectation* expected = expectation(letter)) {
        expected->keywords.emplace(keyword);
    }
    return word(letter) == keyword;
}

bool Operands::is_whole_number(char letter) const {
    const auto* found = given(letter) ? std::get_if<ast::Number>(&written(letter)->node) : nullptr;
    return found != nullptr && found->whole;
}

std::string Operands::keyword(char letter, std::initializer_list<std::string_view> choices) {
    if (Expectation* expected = expectation(letter)) {
        expected->keywords = std::set<std::string>(choices.begin(), choices.end());
        expected->takes_only_keywords = true;
    }
    std::string text = word(letter);
    if (given(letter) && std::find(choices.begin(), choices.end(), text) == choices.end()) {
        error(letter,
              fmt::format("operand {} of {} must be {}, or left out", letter, signature_.verb,
                          fmt::join(choices.begin(), choices.end(), " or ")),
              form());
    }
    return text;
}

std::string Operands::sna_class(char letter) const {
    const auto sna = given(letter) ? as_sna(language(), *written(letter)) : std::nullopt;
    return sna && sna->attribute != nullptr ? sna->sna_class : std::string();
}

Span Operands::span(char letter) const {
    return given(letter) ? written(letter)->span : statement_.span;
}

const Language& Operands::language() const {
    return context_.language();
}

bool Operands::tells_transactions_apart() const {
    return context_.tells_transactions_apart;
}

Operand Operands::value(char letter) {
    return given(letter) ? ExpressionCompiler(context_).compile(*written(letter)) : Operand();
}

Operand Operands::quantity(char letter) {
    return given(letter) ? ExpressionCompiler(context_).compile(*written(letter), Unvalued::misleads) : Operand();
}

IntegerOperand Operands::whole(char letter, IntegerOperand::Range range, Count if_omitted) {
    IntegerOperand found(quantity(letter), range, if_omitted);
    found.span = given(letter) ? span(letter) : Span{};
    return found;
}

Operand Operands::attribute(std::string_view sna_class, char letter) {
    const Attribute& attribute = *language().attribute(sna_class);
    return attribute.make(specifier(letter, attribute.kind));
}

CallSite Operands::experiment_call(char letter) {
    if (!given(letter)) {
        return {};
    }
    ExpressionCompiler compiler(context_);
    if (const auto* call = std::get_if<ast::Call>(&written(letter)->node)) {
        return compile_call_site(compiler, *call, span(letter));
    }
    if (const auto* bare = std::get_if<ast::Word>(&written(letter)->node)) {
        return compile_call_site(compiler, {*bare, {}}, span(letter));
    }
    error(letter, "this is not a call to an experiment", "write it as in CONDUCT Trial(1,2)");
    return {};
}

Operand Operands::settable(const std::string& key, Operand value) {
    context_.settable.insert(key);
    MeanRule mean = mean_of(value);
    const auto read = [key, value = std::move(value)](Run& run) {
        const std::optional<double> found = override_for(run.settings.overrides, key);
        if (!found) {
            return value.value(run);
        }
        return std::trunc(*found) == *found ? Value::integer(*found) : Value::real(*found);
    };
    return node(read, {}, std::move(mean));
}

std::string Operands::sna_text(char letter) const {
    const WrittenSna sna = *as_sna(language(), *written(letter));
    const bool numbered = sna.specifier.text.find_first_not_of("0123456789") == std::string::npos;
    return sna.sna_class +
           (sna.indirect ? "*"
            : numbered   ? ""
                         : "$") +
           (numbered || sna.indirect ? sna.specifier.text : context_.scopes.resolve(sna.specifier).name);
}

std::vector<Operands::Point> Operands::points() {
    ExpressionCompiler compiler(context_);
    std::vector<Point> compiled;
    compiled.reserve(statement_.points.size());
    for (const ast::Point& point : statement_.points) {
        compiled.push_back({compiler.compile(point.x, Unvalued::is_error), compiler.compile(point.y)});
    }
    return compiled;
}

// QUEUE Q1 reads as "the queue whose number is the length of queue 1", which is surely not intended.
void Operands::warn_of_sna_as_name(char letter, EntityKind kind) {
    const std::string text = word(letter);
    const Attribute* sna = language().attribute(sna_class(letter));
    if (!text.empty() && sna != nullptr && sna->is_never_an_entity &&
        !context_.damaged.contains(context_.symbols().find(text))) {
        warn(letter,
             fmt::format("{} is an SNA and not a name, so its value is taken as the number of the {}", text, kind.noun),
             fmt::format("if a name was meant, choose another, such as {}_", text));
    }
}

Specifier Operands::specifier(char letter, EntityKind kind) {
    if (!given(letter)) {
        return {};
    }
    expect_entity(letter, kind.noun);
    warn_of_sna_as_name(letter, kind);
    Specifier found = ExpressionCompiler(context_).specifier(*written(letter), kind);
    found.span = span(letter);
    const auto sna = as_sna(language(), *written(letter));
    // The SNA of a defined entity can fail for reasons of its own.
    if (!sna || sna->attribute == nullptr || sna->indirect || sna->attribute->kind.noun != kind.noun ||
        !kind.defined_by.empty() || sna->specifier.text.empty()) {
        return found;
    }
    const Span own = span(letter);
    const std::string_view text = context_.vocabulary.sources.text(own.file);
    const std::string_view as_written = text.substr(own.begin, own.end - own.begin);
    const std::string_view name = as_written.substr(sna->sna_class.size());
    return with_advice_to_name(
        found, kind,
        fmt::format("{} is a value, and is taken as the number of the {}; to name that {} itself, write {}{}{}",
                    as_written, kind.noun, kind.noun,
                    text.substr(statement_.verb.span.begin, own.begin - statement_.verb.span.begin),
                    name.substr(name.starts_with('$') ? 1 : 0), text.substr(own.end, statement_.span.end - own.end)));
}

Specifier Operands::sna_specifier(char letter) {
    Specifier found = ExpressionCompiler(context_).specifier(*as_sna(language(), *written(letter)), span(letter));
    if (found.name() != no_name) {
        context_.use_of(found.name()).is_result = true;
    }
    return found;
}

Specifier Operands::parameter(char letter) {
    if (given(letter)) {
        context_.outline.parameters.insert(text(letter));
    }
    return specifier(letter, parameter_kind);
}

CellRef Operands::sna_cell(char letter) {
    return ExpressionCompiler(context_).cell(*as_sna(language(), *written(letter)), span(letter));
}

NameId Operands::name(char letter) {
    if (given(letter) && (word(letter).empty() || !sna_class(letter).empty())) {
        error(letter, fmt::format("{} must be a name", describe(letter)), form());
    }
    return word(letter).empty() ? context_.symbols().intern({})
                                : context_.name_of(std::get<ast::Word>(written(letter)->node));
}

std::string Operands::label() const {
    return statement_.label ? context_.scopes.resolve(*statement_.label).name : std::string();
}

Specifier Operands::defined(EntityKind kind) {
    if (!statement_.label) {
        return {};
    }
    ExpressionCompiler compiler(context_);
    const NameId name = compiler.definable_name(*statement_.label, Scopes::Use::entity, kind.noun);
    context_.cross_check.define(name, kind);
    definition_ = &context_.outline.definitions.entries[{kind.noun, name}];
    return compiler.specifier(*statement_.label, kind);
}

NameId Operands::assigned() {
    if (!statement_.label) {
        return no_name;
    }
    const NameId variable = ExpressionCompiler(context_).definable_name(*statement_.label);
    context_.cross_check.assign(variable);
    definition_ = &context_.outline.definitions.entries[{Definitions::user_variable, variable}];
    return variable;
}

void Operands::define_as(Operand value) {
    if (definition_ != nullptr) {
        definition_->value = std::move(value);
    }
}

Destination Operands::block(char letter) {
    expect_entity(letter, block_kind.noun);
    const auto* label = given(letter) ? std::get_if<ast::Word>(&written(letter)->node) : nullptr;
    if (label != nullptr && sna_class(letter).empty() && context_.scopes.resolve(*label).parameter == nullptr) {
        context_.cross_check.use(context_.name_of(*label), block_kind, span(letter), context_.needed_by);
    }
    return {value(letter), context_.block_count};
}

Destination Operands::destination(char letter, For whom) {
    Destination found = block(letter);
    info().successors.push_back(
        {.block = given(letter) ? found.known() : location_ + 1, .is_for_others = whom == For::others});
    return found;
}

Destination Operands::exit(char letter, For whom) {
    const ScopedValue optional(context_.needed_by, no_block);
    Destination found = block(letter);
    if (given(letter)) {
        info().successors.push_back({.block = found.known(), .is_exit = true, .is_for_others = whom == For::others});
    }
    return found;
}

BlockInfo& Operands::info() {
    return context_.flow[location_];
}

Outline& Operands::outline() {
    return context_.outline;
}

NetPlan& Operands::net() {
    return context_.net;
}

WrittenName Operands::declared(EntityKind kind) {
    if (!statement_.label) {
        return {no_name, statement_.span};
    }
    const ast::Word& word = *statement_.label;
    const Verb* verb = language().verb(word.text);
    if (verb != nullptr && verb->signature.extension) {
        context_.error(word.span, fmt::format("{} is a verb, so no {} can have that name", word.text, kind.noun),
                       "choose another name", Code::duplicate_name);
    }
    const NameId name = ExpressionCompiler(context_).definable_name(word, Scopes::Use::entity, kind.noun);
    context_.cross_check.define(name, kind);
    return {name, word.span};
}

void Operands::add_names(const ast::Operand& operand, std::string_view noun, std::vector<WrittenName>& names) {
    std::vector<ast::Word> words = operand.list;
    if (words.empty()) {
        const ast::Expression* value = operand.value ? &*operand.value : nullptr;
        if (const auto* parenthesized = value != nullptr ? std::get_if<ast::Parenthesized>(&value->node) : nullptr) {
            value = &parenthesized->inner.front();
        }
        const auto* only = value != nullptr ? std::get_if<ast::Word>(&value->node) : nullptr;
        words.push_back(only != nullptr ? *only : ast::Word{{}, operand.span});
    }
    for (const ast::Word& each : words) {
        if (each.text.empty() || as_sna(language(), each)) {
            context_.error(each.span, fmt::format("this must be the name of a {}", noun), form());
            names.push_back({no_name, each.span});
        } else {
            names.push_back({context_.name_of(each, Scopes::Use::entity, noun), each.span});
        }
    }
}

std::vector<WrittenName> Operands::names(char letter, std::string_view noun) {
    expect_entity(letter, noun);
    std::vector<WrittenName> found;
    const auto first = static_cast<std::size_t>(letter - 'A');
    const std::size_t end = signature_.variadic ? statement_.operands.size() : first + (given(letter) ? 1 : 0);
    for (std::size_t index = first; index < end; ++index) {
        add_names(statement_.operands[index], noun, found);
    }
    return found;
}

Operand Operands::action(char letter) {
    const ast::Expression* left = given(letter) ? ast::left_of_equals(*written(letter)) : nullptr;
    if (left != nullptr && !std::holds_alternative<ast::Call>(left->node)) {
        error(letter, "= compares here, so this would change nothing",
              "put the assignment in a PROCEDURE, and call that");
    }
    return value(letter);
}

NameId Operands::site(char letter) {
    return given(letter) ? ExpressionCompiler(context_).site(*written(letter)) : no_name;
}

std::string Operands::text_of(NameId name) const {
    return name != no_name ? context_.symbols().text(name) : std::string();
}

void Operands::gives_rate_to(const std::string& what, std::string help) {
    const auto [earlier, is_first] = context_.new_rates.try_emplace(what, statement_.span);
    if (!is_first) {
        context_.warn(statement_.span,
                      fmt::format("this {} replaces an earlier one for {}, which is never used", signature_.verb, what),
                      std::move(help), Code::duplicate_name);
        context_.diagnostics.back().notes.push_back({std::exchange(earlier->second, statement_.span), "that is here"});
    }
}

void Operands::error(char letter, std::string message, std::string help) {
    context_.error(span(letter), std::move(message), std::move(help));
}

void Operands::warn(char letter, std::string message, std::string help, Code code) {
    // No comma stands between an operand and the empty one that GPSS World makes of the space before it.
    const auto index = static_cast<std::size_t>(letter - 'A');
    if (context_.environment.as_world && index > 0 && given(letter) && !given(letter_at(index - 1)) &&
        statement_.operands[index - 1].span.begin == statement_.operands[index].span.begin) {
        help = "remove the space after the comma";
    }
    context_.warn(span(letter), std::move(message), std::move(help), code);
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
              statement_.trailing_words ? "a space ends the operands; is a comma missing, or a pair of parentheses?"
                                        : form());
    }
}

void Operands::forbid(char unwanted, std::string_view reason) {
    if (given(unwanted)) {
        error(unwanted, fmt::format("{} {} takes no {}", signature_.verb, reason, describe(unwanted)), form());
    }
}

}  // namespace simrun::compiler
