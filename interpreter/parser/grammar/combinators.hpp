// What the grammar adds to Spirit X3: one context type, a few parsers and directives, and the actions that fill the
// AST. Spaces matter in some places and not in others. The skipper asks the ParseState which, so that every rule is
// compiled for a single context.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <boost/spirit/home/x3/auxiliary/eoi.hpp>
#include <boost/spirit/home/x3/auxiliary/eps.hpp>
#include <boost/spirit/home/x3/char/char.hpp>
#include <boost/spirit/home/x3/char/negated_char_parser.hpp>
#include <boost/spirit/home/x3/core/action.hpp>
#include <boost/spirit/home/x3/directive/expect.hpp>
#include <boost/spirit/home/x3/directive/lexeme.hpp>
#include <boost/spirit/home/x3/nonterminal/rule.hpp>
#include <boost/spirit/home/x3/operator.hpp>

#include "parser/errors/errors.hpp"
#include "parser/parse_state.hpp"
#include "parser/scanner.hpp"

namespace simrun::parser::syntax {

namespace x3 = boost::spirit::x3;

using Iterator = const char*;

inline std::string_view between(Iterator first, Iterator last) {
    return {first, static_cast<std::size_t>(last - first)};
}

// The base of parsers that only recognise text.
template <typename Derived>
struct Recogniser : x3::parser<Derived> {
    using attribute_type = x3::unused_type;
    static constexpr bool has_attribute = false;
};

// Skips what may stand between two tokens.
struct Skipper : Recogniser<Skipper> {
    const ParseState& state;

    template <typename... Unused>
    bool parse(Iterator& first, Iterator last, Unused&&... /*unused*/) const {
        if (state.spacing != Spacing::none) {
            const std::string_view rest = between(first, last);
            first = (state.spacing == Spacing::lines ? after_plus_spaces(rest) : after_spaces(rest)).data();
        }
        return false;  // X3 would call again, but all is skipped already
    }
};

using Context = x3::context<x3::skipper_tag, const Skipper, x3::context<ParseState, ParseState>>;

template <typename AnyContext>
ParseState& state_of(const AnyContext& context) {
    return x3::get<ParseState>(context);
}

// The text from the next token on.
template <typename AnyContext>
std::string_view text_ahead(Iterator first, Iterator last, const AnyContext& context) {
    x3::skip_over(first, last, context);
    return between(first, last);
}

// Reads the start of `text` into `node`, and moves `text` past it. Throws SyntaxError.
template <typename Rule, typename Node>
bool read(const Rule& rule, ParseState& state, Spacing spacing, std::string_view& text, Node& node) {
    state.spacing = spacing;
    state.depth = 0;
    const Skipper skipper{{}, state};
    const auto inner = x3::make_context<ParseState>(state);
    const Context context(skipper, inner);
    Iterator first = text.data();
    const Iterator last = first + text.size();
    try {
        const bool matched = rule.parse(first, last, context, x3::unused, node);
        text = between(first, last);
        return matched;
    } catch (const x3::expectation_failure<Iterator>& failure) {
        throw SyntaxError{explain_expected(state, failure.which(), between(failure.where(), last))};
    }
}

// when(test) matches no text, and only if test(state, text ahead) holds.
template <typename Test>
struct When : Recogniser<When<Test>> {
    Test test;

    template <typename AnyContext, typename... Unused>
    bool parse(Iterator& first, Iterator last, const AnyContext& context, Unused&&... /*unused*/) const {
        return test(state_of(context), text_ahead(first, last, context));
    }
};

template <typename Test>
constexpr When<Test> when(Test test) {
    return {{}, test};
}

// adjoining(test) is the same, but it skips nothing, and asks only test(text).
template <typename Test>
struct Adjoining : Recogniser<Adjoining<Test>> {
    Test test;

    template <typename... Unused>
    bool parse(Iterator& first, Iterator last, Unused&&... /*unused*/) const {
        return test(between(first, last));
    }
};

template <typename Test>
constexpr Adjoining<Test> adjoining(Test test) {
    return {{}, test};
}

// reject(explain) gives up on the statement, with the diagnostic explain(state, text ahead).
template <typename Explain>
constexpr auto reject(Explain explain) {
    return when(
        [explain](const ParseState& state, std::string_view text) -> bool { throw SyntaxError{explain(state, text)}; });
}

// Matches the text that scan(state, text ahead) returns, unless that is empty. A token that does not match consumes
// nothing, so that an error is reported where the last good token ends.
template <typename Scan>
struct Token : Recogniser<Token<Scan>> {
    Scan scan;
    std::string_view phrase;

    template <typename AnyContext, typename... Unused>
    bool parse(Iterator& first, Iterator last, const AnyContext& context, Unused&&... /*unused*/) const {
        const std::string_view found = scan(state_of(context), text_ahead(first, last, context));
        first = found.empty() ? first : found.data() + found.size();
        return !found.empty();
    }
};

template <typename Scan>
constexpr Token<Scan> token(std::string_view phrase, Scan scan) {
    return {{}, scan, phrase};
}

constexpr auto keyword(std::string_view word) {
    return token(word, [word](const ParseState&, std::string_view text) {
        return text.substr(0, starts_with_keyword(text, word) ? word.size() : 0);
    });
}

constexpr auto sign(std::string_view phrase, char wanted) {
    return token(phrase, [wanted](const ParseState&, std::string_view text) {
        return text.substr(0, text.starts_with(wanted) ? 1 : 0);
    });
}

template <typename Operator>
struct Spelling {
    std::string_view text;
    Operator meaning;
};

// The first operator in a table that is spelt like the text ahead. A # in the table is the multiplication sign.
template <typename Operator>
struct OneOf : x3::parser<OneOf<Operator>> {
    using attribute_type = Operator;
    static constexpr bool has_attribute = true;
    std::span<const Spelling<Operator>> table;

    template <typename Node>
    bool parse(Iterator& first, Iterator last, const Context& context, Node& /*node*/, Operator& meaning) const {
        const std::string_view text = text_ahead(first, last, context);
        const bool multiplies = text.starts_with(state_of(context).multiplication_sign());
        for (const Spelling<Operator>& spelling : table) {
            if (spelling.text == "#" ? multiplies : starts_with_spelling(text, spelling.text)) {
                first = text.data() + spelling.text.size();
                meaning = spelling.meaning;
                return true;
            }
        }
        return false;
    }
};

// directive[subject] calls around(first, last, context, node, parse_subject), where node is the rule's attribute.
template <typename Subject, typename Around>
struct DirectiveParser : x3::unary_parser<Subject, DirectiveParser<Subject, Around>> {
    using attribute_type = x3::unused_type;
    static constexpr bool has_attribute = false;
    static constexpr bool has_action = true;
    Around around;

    constexpr DirectiveParser(const Subject& inner, Around function)
        : x3::unary_parser<Subject, DirectiveParser>(inner), around(function) {}

    template <typename Node, typename Unused>
    bool parse(Iterator& first, Iterator last, const Context& context, Node& node, Unused& /*unused*/) const {
        const Iterator start = first;
        const auto parse_subject = [&] { return this->subject.parse(first, last, context, node, x3::unused); };
        const bool matched = around(first, last, context, node, parse_subject);
        first = matched ? first : start;
        return matched;
    }
};

template <typename Around>
struct Directive {
    Around around;

    template <typename Subject>
    constexpr DirectiveParser<Subject, Around> operator[](const Subject& subject) const {
        return {subject, around};
    }
};

template <typename Around>
Directive(Around) -> Directive<Around>;

// matched_text(take)[subject] calls take(state, text, node) with the text that the subject matched.
template <typename Take>
constexpr auto matched_text(Take take) {
    return Directive{[take](Iterator& first, Iterator last, const Context& context, auto& node, auto parse_subject) {
        x3::skip_over(first, last, context);
        const Iterator start = first;
        if (!parse_subject()) {
            return false;
        }
        take(state_of(context), between(start, first), node);
        return true;
    }};
}

// spanned[subject] sets the node's span.
inline constexpr auto spanned =
    matched_text([](const ParseState& state, std::string_view text, auto& node) { node.span = state.span(text); });

// spaced(spacing)[subject] changes what may stand between the subject's tokens.
constexpr auto spaced(Spacing spacing) {
    return Directive{[spacing](Iterator& first, Iterator last, const Context& context, auto&, auto parse_subject) {
        x3::skip_over(first, last, context);
        const Spacing outer = std::exchange(state_of(context).spacing, spacing);
        const bool matched = parse_subject();
        state_of(context).spacing = outer;
        return matched;
    }};
}

// Every recursion of the grammar passes through here.
template <typename ParseSubject>
bool parse_nested(ParseState& state, std::string_view opening, ParseSubject parse_subject) {
    if (++state.depth > max_nesting_depth) {
        throw SyntaxError{explain_deep_nesting(state, opening)};
    }
    const bool matched = parse_subject();
    --state.depth;
    return matched;
}

// nested[subject] counts one level of nesting.
inline constexpr Directive nested{
    [](Iterator& first, Iterator last, const Context& context, auto&, auto parse_subject) {
        return parse_nested(state_of(context), text_ahead(first, last, context), parse_subject);
    }};

// Spaces are allowed inside ( ) and [ ]. The error for a missing closing one also shows the opening one.
constexpr auto enclosed(char open, char close) {
    return Directive{[=](Iterator& first, Iterator last, const Context& context, auto&, auto parse_subject) {
        const std::string_view opening = text_ahead(first, last, context);
        if (!opening.starts_with(open)) {
            return false;
        }
        ParseState& state = state_of(context);
        const Spacing outer = std::exchange(state.spacing, std::max(state.spacing, Spacing::spaces));
        first = opening.data() + 1;
        const bool matched = parse_nested(state, opening, parse_subject);
        const std::string_view closing = text_ahead(first, last, context);
        if (!matched || !closing.starts_with(close)) {
            throw SyntaxError{explain_unclosed_parenthesis(state, opening.substr(0, 1), between(first, last))};
        }
        first = closing.data() + 1;
        state.spacing = outer;
        return true;
    }};
}

inline constexpr auto in_parentheses = enclosed('(', ')');
inline constexpr auto in_square_brackets = enclosed('[', ']');

// The actions move what a parser has read into the rule's node, so no subtree is ever copied.
template <typename Member>
constexpr auto into(Member member) {
    return [member](const auto& context) { x3::_val(context).*member = std::move(x3::_attr(context)); };
}

template <typename Member>
constexpr auto onto(Member list) {
    return [list](const auto& context) { (x3::_val(context).*list).push_back(std::move(x3::_attr(context))); };
}

template <typename Member, typename Value>
constexpr auto set(Member member, Value value) {
    return [member, value](const auto& context) { x3::_val(context).*member = value; };
}

inline constexpr auto as_result = [](const auto& context) { x3::_val(context) = std::move(x3::_attr(context)); };
inline constexpr auto as_node = [](const auto& context) { x3::_val(context).node = std::move(x3::_attr(context)); };

// One or more items with commas between them.
template <typename Item, typename Member>
constexpr auto list_of(const Item& item, Member list) {
    return x3::expect[item[onto(list)]] >> *(',' > item[onto(list)]);
}

}  // namespace simrun::parser::syntax

// What X3 calls these parsers in "expected ...".
template <typename Subject, typename Action>
struct boost::spirit::x3::get_info<boost::spirit::x3::action<Subject, Action>> {
    std::string operator()(const action<Subject, Action>& parser) const { return what(parser.subject); }
};

template <typename Scan>
struct boost::spirit::x3::get_info<simrun::parser::syntax::Token<Scan>> {
    std::string operator()(const simrun::parser::syntax::Token<Scan>& token) const { return std::string(token.phrase); }
};
