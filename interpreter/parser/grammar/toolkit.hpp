// What the grammar adds to Spirit X3: its one context type, a few directives, and the actions that fill the AST.
// Blanks matter in some places and not in others. The skipper asks the Reading which, so that every rule is compiled
// for a single context.
#pragma once

#include <algorithm>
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

#include "parser/errors/expression_mistakes.hpp"
#include "parser/grammar/characters.hpp"
#include "parser/grammar/lines.hpp"
#include "parser/reading.hpp"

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

// The skipper.
struct Gap : Recogniser<Gap> {
    const Reading& reading;

    template <typename... Unused>
    bool parse(Iterator& first, Iterator last, Unused&&... /*unused*/) const {
        if (reading.spacing != Spacing::none) {
            const std::string_view rest = between(first, last);
            first = (reading.spacing == Spacing::lines ? after_plus_gap(rest) : after_blanks(rest)).data();
        }
        return false;  // X3 would call again, but the whole gap is gone
    }
};

using Context = x3::context<x3::skipper_tag, const Gap, x3::context<Reading, Reading>>;

template <typename AnyContext>
Reading& reading_of(const AnyContext& context) {
    return x3::get<Reading>(context);
}

// The text from the next token on.
template <typename AnyContext>
std::string_view text_ahead(Iterator first, Iterator last, const AnyContext& context) {
    x3::skip_over(first, last, context);
    return between(first, last);
}

// Reads the start of `text` into `node`, and moves `text` past it. Throws SyntaxError.
template <typename Rule, typename Node>
bool read(const Rule& rule, Reading& reading, Spacing spacing, std::string_view& text, Node& node) {
    reading.spacing = spacing;
    reading.depth = 0;
    const Gap gap{{}, reading};
    const auto inner = x3::make_context<Reading>(reading);
    const Context context(gap, inner);
    Iterator first = text.data();
    const Iterator last = first + text.size();
    try {
        const bool matched = rule.parse(first, last, context, x3::unused, node);
        text = between(first, last);
        return matched;
    } catch (const x3::expectation_failure<Iterator>& failure) {
        throw SyntaxError{explain_expected(reading, failure.which(), between(failure.where(), last))};
    }
}

// when(test) matches no text, and only if test(reading, text ahead) holds.
template <typename Test>
struct When : Recogniser<When<Test>> {
    Test test;

    template <typename AnyContext, typename... Unused>
    bool parse(Iterator& first, Iterator last, const AnyContext& context, Unused&&... /*unused*/) const {
        return test(reading_of(context), text_ahead(first, last, context));
    }
};

template <typename Test>
constexpr When<Test> when(Test test) {
    return {{}, test};
}

// reject(explain) abandons the statement with the diagnostic explain(reading, text ahead).
template <typename Explain>
constexpr auto reject(Explain explain) {
    return when([explain](const Reading& reading, std::string_view text) -> bool {
        throw SyntaxError{explain(reading, text)};
    });
}

// directive[subject] calls around(first, last, context, node, parse_subject), where node is the rule's attribute.
template <typename Subject, typename Around>
struct Surrounded : x3::unary_parser<Subject, Surrounded<Subject, Around>> {
    using attribute_type = x3::unused_type;
    static constexpr bool has_attribute = false;
    static constexpr bool has_action = true;
    Around around;

    constexpr Surrounded(const Subject& inner, Around function)
        : x3::unary_parser<Subject, Surrounded>(inner), around(function) {}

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
    constexpr Surrounded<Subject, Around> operator[](const Subject& subject) const {
        return {subject, around};
    }
};

template <typename Around>
Directive(Around) -> Directive<Around>;

// matched_text(take)[subject] calls take(reading, text, node) with the text that the subject matched.
template <typename Take>
constexpr auto matched_text(Take take) {
    return Directive{[take](Iterator& first, Iterator last, const Context& context, auto& node, auto parse_subject) {
        x3::skip_over(first, last, context);
        const Iterator start = first;
        if (!parse_subject()) {
            return false;
        }
        take(reading_of(context), between(start, first), node);
        return true;
    }};
}

// spanned[subject] sets the node's span.
inline constexpr auto spanned =
    matched_text([](const Reading& reading, std::string_view text, auto& node) { node.span = reading.span(text); });

// spaced(spacing)[subject] changes what may stand between the subject's tokens.
constexpr auto spaced(Spacing spacing) {
    return Directive{[spacing](Iterator& first, Iterator last, const Context& context, auto&, auto parse_subject) {
        x3::skip_over(first, last, context);
        const Spacing outer = std::exchange(reading_of(context).spacing, spacing);
        const bool matched = parse_subject();
        reading_of(context).spacing = outer;
        return matched;
    }};
}

// Every recursion of the grammar passes through here.
template <typename ParseSubject>
bool parse_nested(Reading& reading, std::string_view opening, ParseSubject parse_subject) {
    if (++reading.depth > max_nesting_depth) {
        throw SyntaxError{explain_deep_nesting(reading, opening)};
    }
    const bool matched = parse_subject();
    --reading.depth;
    return matched;
}

// nested[subject] counts one level of nesting.
inline constexpr Directive nested{
    [](Iterator& first, Iterator last, const Context& context, auto&, auto parse_subject) {
        return parse_nested(reading_of(context), text_ahead(first, last, context), parse_subject);
    }};

// Blanks are free inside brackets, and a missing closing bracket is reported along with the opening one.
constexpr auto brackets(char open, char close) {
    return Directive{[=](Iterator& first, Iterator last, const Context& context, auto&, auto parse_subject) {
        const std::string_view opening = text_ahead(first, last, context);
        if (!opening.starts_with(open)) {
            return false;
        }
        Reading& reading = reading_of(context);
        const Spacing outer = std::exchange(reading.spacing, std::max(reading.spacing, Spacing::blanks));
        first = opening.data() + 1;
        const bool matched = parse_nested(reading, opening, parse_subject);
        const std::string_view closing = text_ahead(first, last, context);
        if (!matched || !closing.starts_with(close)) {
            throw SyntaxError{explain_unclosed_bracket(reading, opening.substr(0, 1), between(first, last))};
        }
        first = closing.data() + 1;
        reading.spacing = outer;
        return true;
    }};
}

inline constexpr auto in_brackets = brackets('(', ')');
inline constexpr auto in_square_brackets = brackets('[', ']');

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

inline constexpr auto as_whole = [](const auto& context) { x3::_val(context) = std::move(x3::_attr(context)); };
inline constexpr auto as_node = [](const auto& context) { x3::_val(context).node = std::move(x3::_attr(context)); };

// One or more items with commas between them.
template <typename Item, typename Member>
constexpr auto list_of(const Item& item, Member list) {
    return x3::expect[item[onto(list)]] >> *(',' > item[onto(list)]);
}

}  // namespace simrun::parser::syntax

// In a message, a parser with an action goes by the name of the parser.
template <typename Subject, typename Action>
struct boost::spirit::x3::get_info<boost::spirit::x3::action<Subject, Action>> {
    std::string operator()(const action<Subject, Action>& parser) const { return what(parser.subject); }
};
