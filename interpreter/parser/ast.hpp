// The abstract syntax tree (AST): what a model's text says, before any name in it has a meaning.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "source/span.hpp"

namespace simrun::parser::ast {

struct Expression;
struct Subscript;

// A name, verb or keyword, in upper case. Q7 and AC1 are words too: the compiler knows that they are SNAs.
// Part[K-1].Heat is read as PART[].HEAT with one subscript. Expansion makes that PART[2].HEAT, with none.
struct Word {
    Word();
    Word(std::string written, Span where);

    std::string text;
    Span span;
    std::vector<Subscript> subscripts;
};

struct Number {
    double value = 0;
    bool whole = false;  // written with neither a point nor an exponent
};

struct String {
    std::string text;
};

// Q$Dock, Q*3, Q*Bay, Q*$Bay, *3, MX$Grid(1,2).
struct Sna {
    Word sna_class;         // empty for a bare *3 or *Bay
    bool indirect = false;  // written with *
    Word specifier;         // a name or, when indirect, a name or digits
    std::vector<Expression> indices;
};

// Name(a, b). MX1(a, b) has this shape too.
struct Call {
    Word name;
    std::vector<Expression> arguments;
};

// Name[i, j]. With one index it is read as a Word, since only the compiler knows which names are matrices.
struct Cell {
    Word matrix;
    std::vector<Expression> indices;
};

enum class UnaryOperator { minus, plus, logical_not };

struct Unary {
    UnaryOperator op = UnaryOperator::minus;
    std::vector<Expression> operand;  // exactly one
};

enum class BinaryOperator {
    power,
    multiply,
    divide,
    integer_divide,
    remainder,
    add,
    subtract,
    less,
    less_equal,
    greater,
    greater_equal,
    equal,
    not_equal,
    logical_and,
    logical_or,
};

// Two or more terms and the operators between them. It stays flat, so that a long sum makes no deep tree;
// the compiler applies the precedence.
struct Chain {
    std::vector<Expression> terms;
    std::vector<BinaryOperator> operators;
};

// Parentheses are kept because they can matter: ADVANCE 5,FN$X multiplies, ADVANCE 5,(FN$X) does not.
struct Parenthesized {
    std::vector<Expression> inner;  // exactly one
};

struct Expression {
    std::variant<Number, String, Word, Sna, Call, Cell, Unary, Chain, Parenthesized> node;
    Span span;
};

// An index, or a range such as 1..9 or K=1..9.
struct Subscript {
    std::optional<Word> counter;
    std::vector<Expression> bounds;  // one for an index
    Span span;

    [[nodiscard]] bool is_range() const { return bounds.size() == 2; }
};

inline Word::Word() = default;
inline Word::Word(std::string written, Span where) : text(std::move(written)), span(where) {}

struct Operand {
    std::optional<Expression> value;  // absent if omitted
    char suffix = 0;                  // the + or - of `ASSIGN 1+,5`
    Span span;
    std::vector<Word> list = {};                 // the places of (Left,Right); the value is then the first of them
    std::vector<Expression> default_value = {};  // the 2 of Time=2 in a COMPONENT. An optional would double the size
};

// One x,y pair of a FUNCTION.
struct Point {
    Expression x;
    Expression y;
};

// A block or a command.
struct Statement {
    std::optional<Word> label;
    Word verb;
    std::optional<Word> operator_word;  // the GE of TEST GE
    std::vector<Operand> operands;      // without trailing omitted ones
    std::vector<Point> points;
    std::optional<Span> trailing_words;  // text after the operands with no ; before it, taken as a comment
    bool damaged = false;                // its error is already reported; only the label and verb can be trusted
    Span span;                           // from the verb to the end of the operands
};

namespace plus {

struct Statement;

struct Assignment {
    Word target;
    std::vector<Expression> indices;  // empty unless the target is a matrix cell
    Expression value;
};

struct CallStatement {
    Expression call;
};

struct Compound {
    std::vector<Statement> statements;  // also stands for the empty statement
};

struct If {
    Expression condition;
    std::vector<Statement> branches;  // THEN and, if there are two, ELSE
};

struct While {
    Expression condition;
    std::vector<Statement> body;  // exactly one
};

struct Goto {
    Word label;
};

struct Return {
    std::optional<Expression> value;
};

struct Temporary {
    std::vector<Word> names;
};

struct TemporaryMatrix {
    Word name;
    std::vector<Expression> sizes;
};

struct Statement {
    std::vector<Word> labels;
    std::variant<Compound, Assignment, CallStatement, If, While, Goto, Return, Temporary, TemporaryMatrix> node;
    Span span;  // its first word
};

}  // namespace plus

struct Procedure {
    Word name;
    bool experiment = false;
    std::vector<Word> parameters;
    plus::Statement body;
    bool damaged = false;  // its error is already reported; only the name can be trusted
};

// The left side of (Count=...), which compares, though its writer may mean it to assign. Null for any other shape.
inline const Expression* left_of_equals(const Expression& expression) {
    const auto* parenthesized = std::get_if<Parenthesized>(&expression.node);
    const auto* chain = parenthesized != nullptr ? std::get_if<Chain>(&parenthesized->inner.front().node) : nullptr;
    return chain != nullptr && chain->operators.front() == BinaryOperator::equal ? &chain->terms.front() : nullptr;
}

using Item = std::variant<Statement, Procedure>;

// The expressions directly inside `expression`, in the order written.
inline std::vector<const Expression*> subexpressions(const Expression& expression) {
    std::vector<const Expression*> found;
    const auto add = [&]<class Kind>(std::vector<Expression> Kind::*member) {
        if (const Kind* node = std::get_if<Kind>(&expression.node)) {
            for (const Expression& inner : node->*member) {
                found.push_back(&inner);
            }
        }
    };
    add(&Sna::indices);
    add(&Call::arguments);
    add(&Cell::indices);
    add(&Unary::operand);
    add(&Chain::terms);
    add(&Parenthesized::inner);
    return found;
}

}  // namespace simrun::parser::ast
