// What sound text parses to. Trees are compared as text, with each node in a form that shows its kind.
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "dialect.hpp"
#include "parser/errors/gpss_h.hpp"

namespace simrun::parser {
namespace {

using namespace ast;
using Cases = std::vector<std::pair<std::string, std::string>>;

struct Show {
    template <typename Node>
    std::string operator()(const std::vector<Node>& nodes, std::string_view separator = ",") const {
        std::vector<std::string> parts;
        parts.reserve(nodes.size());
        for (const Node& node : nodes) {
            parts.push_back((*this)(node));
        }
        return fmt::to_string(fmt::join(parts, separator));
    }

    template <typename Node>
    std::string operator()(const std::optional<Node>& node) const {
        return node ? (*this)(*node) : "";
    }

    template <typename... Nodes>
    std::string operator()(const std::variant<Nodes...>& node) const {
        return std::visit(*this, node);
    }

    template <typename... Nodes>
    std::string form(std::string_view format, const Nodes&... nodes) const {
        return fmt::format(fmt::runtime(format), (*this)(nodes)...);
    }

    std::string operator()(const Word& word) const { return word.text; }
    std::string operator()(const Number& number) const {
        return fmt::format("{}{}", number.value, number.whole ? "" : "r");
    }
    std::string operator()(const String& string) const { return '<' + string.text + '>'; }
    std::string operator()(const Sna& sna) const {
        return form(sna.indirect ? "sna({}*{}:{})" : "sna({}${}:{})", sna.sna_class, sna.specifier, sna.indices);
    }
    std::string operator()(const Call& call) const { return form("{}({})", call.name, call.arguments); }
    std::string operator()(const Cell& cell) const { return form("{}[{}]", cell.matrix, cell.indices); }
    std::string operator()(const Unary& unary) const {
        return form(std::array{"minus({})", "plus({})", "not({})"}.at(static_cast<std::size_t>(unary.op)),
                    unary.operand);
    }
    std::string operator()(const Parenthesized& parenthesized) const { return form("({})", parenthesized.inner); }
    std::string operator()(const Expression& expression) const { return (*this)(expression.node); }
    std::string operator()(const Point& point) const { return form(" /{},{}", point.x, point.y); }

    std::string operator()(const Chain& chain) const {
        constexpr std::array signs{"^", "mul", "/", "div", "@", "+", "-", "<", "<=", ">", ">=", "=", "!=", "&", "|"};
        std::string text = (*this)(chain.terms.front());
        for (std::size_t index = 0; index < chain.operators.size(); ++index) {
            text += fmt::format(" {} {}", signs.at(static_cast<std::size_t>(chain.operators[index])),
                                (*this)(chain.terms.at(index + 1)));
        }
        return text;
    }

    std::string operator()(const Operand& operand) const {
        return (*this)(operand.value) + std::string(operand.suffix == 0 ? 0 : 1, operand.suffix);
    }

    std::string operator()(const Statement& line) const {
        return form(line.label ? "{}: " : "", line.label) + line.verb.text +
               form(line.operator_word ? ".{}" : "", line.operator_word) +
               form(line.operands.empty() ? "" : " {}", line.operands) + (*this)(line.points, "") +
               (line.trailing_words ? " ..." : "");
    }

    std::string operator()(const plus::Assignment& node) const {
        return form("{}[{}]={}", node.target, node.indices, node.value);
    }
    std::string operator()(const plus::CallStatement& node) const { return form("call {}", node.call); }
    std::string operator()(const plus::Compound& node) const { return form("{{{}}}", node.statements); }
    std::string operator()(const plus::If& node) const { return form("if{}<{}>", node.condition, node.branches); }
    std::string operator()(const plus::While& node) const { return form("while{}<{}>", node.condition, node.body); }
    std::string operator()(const plus::Goto& node) const { return form("goto {}", node.label); }
    std::string operator()(const plus::Return& node) const { return form("return<{}>", node.value); }
    std::string operator()(const plus::Temporary& node) const { return form("local<{}>", node.names); }
    std::string operator()(const plus::TemporaryMatrix& node) const {
        return form("matrix {}[{}]", node.name, node.sizes);
    }
    std::string operator()(const plus::Statement& node) const {
        return form(node.labels.empty() ? "{1}" : "{0}:{1}", node.labels, node.node);
    }
    std::string operator()(const Procedure& node) const {
        return form(node.experiment ? "experiment {}({}) {}" : "{}({}) {}", node.name, node.parameters, node.body);
    }
};

void expect_trees(const Cases& cases, const SyntaxRules& rules = testing::test_dialect()) {
    for (const auto& [text, expected] : cases) {
        Diagnostics diagnostics;
        EXPECT_EQ(Show()(parse(text, 0, rules, diagnostics), "; "), expected) << text;
        EXPECT_TRUE(diagnostics.empty()) << text << '\n' << diagnostics.front().message;
    }
}

TEST(Grammar, ReadsTheOdditiesOfRealFiles) {
    expect_trees({
        {"", ""},
        {"; a\n* b\n  * c\n020 * d\n/* e\nf */\n\n", ""},
        {"GENERATE 5;\xC4\xE0\nterminate", "GENERATE 5; TERMINATE"},
        {"010\tNext\tSeize\tBarber\t; note", "NEXT: SEIZE BARBER"},
        {"  Вход\u00A0QUEUE\u00A0касса_1", "ВХОД: QUEUE КАССА_1"},
        {"ADVANCE(Uniform( 1, 2 ,3 ))", "ADVANCE (UNIFORM(1,2,3))"},
        {"TRANSFER,Next", "TRANSFER ,NEXT"},
        {"GENERATE ,,,1,,", "GENERATE ,,,1"},
        {"GENERATE 7, 4", "GENERATE 7,4"},
        {"TERMINATE 1  Part leaves.", "TERMINATE 1 ..."},
        {"ASSIGN 1+,5\nSAVEVALUE Sum-,-2", "ASSIGN 1+,5; SAVEVALUE SUM-,-2"},
    });
}

TEST(Grammar, TellsLabelsVerbsAndOperatorWordsApart) {
    expect_trees({
        {"QUEUE Report", "QUEUE REPORT"},
        {"Start GENERATE 5", "START: GENERATE 5"},
        {"Exit TERMINATE", "EXIT: TERMINATE"},
        {"Count EQU 3", "COUNT: EQU 3"},
        {"Experiment SEIZE 1", "EXPERIMENT: SEIZE 1"},
        {"test ge Q1,5", "TEST.GE Q1,5"},
        {"TEST E(A+1),5", "TEST.E (A + 1),5"},
        {"UNLINK G Pool,Next", "UNLINK.G POOL,NEXT"},
        {"UNLINK G,Next", "UNLINK G,NEXT"},
    });
}

TEST(Grammar, ReadsEveryFactor) {
    expect_trees({
        {"START 12,.5,2.,1E3,2.5e-2,-7,+7,1E308", "START 12,0.5r,2r,1000r,0.025r,-7,7,1e+308r"},
        {R"(START "a;""b"" c","")", R"(START <a;"b" c>,<>)"},
        {"START Q7,Q$Dock,Q*3,Q*Bay,Q*$Bay,*3", "START Q7,sna(Q$DOCK:),sna(Q*3:),sna(Q*BAY:),sna(Q*BAY:),sna(*3:)"},
        {"START MX$Grid(1, *2),MX1(1,2)", "START sna(MX$GRID:1,sna(*2:)),MX1(1,2)"},
        {"SHOW Grid[1,Row] + Now()", "SHOW GRID[1,ROW] + NOW()"},
        {"SHOW -A + ~B + 'not' 1 + +C", "SHOW minus(A) + not(B) + not(1) + plus(C)"},
    });
}

TEST(Grammar, ReadsEveryOperator) {
    expect_trees({
        {"SHOW 1^2#3/4\\5@6+7-8", "SHOW 1 ^ 2 mul 3 / 4 div 5 @ 6 + 7 - 8"},
        {"SHOW 1<2<=3>4>=5=6!=7/=8&9|0", "SHOW 1 < 2 <= 3 > 4 >= 5 = 6 != 7 != 8 & 9 | 0"},
        {"SHOW 1'L'2'LE'3'G'4'ge'5'E'6'NE'7'AND'8'OR'9", "SHOW 1 < 2 <= 3 > 4 >= 5 = 6 != 7 & 8 | 9"},
        {"Sum VARIABLE A + ( B ) ; note", "SUM: VARIABLE A + (B)"},
    });
    SyntaxRules swapped = testing::test_dialect();
    swapped.star_multiplies = true;
    expect_trees({{"SHOW Q*2*Q#3", "SHOW Q mul 2 mul sna(Q*3:)"}}, swapped);
}

TEST(Grammar, ReadsThePointsOfAFunction) {
    expect_trees({
        {"F FUNCTION RN1,C3\n0,0/.5,10 ; note\n* note\n1, 20/\nSTART 1",
         "F: FUNCTION RN1,C3 /0,0 /0.5r,10 /1,20; START 1"},
        {"F FUNCTION P1,E2\nLow,Q$A / 2,(B+1)", "F: FUNCTION P1,E2 /LOW,sna(Q$A:) /2,(B + 1)"},
        {"10 F FUNCTION P1,L1\n1,-2\n20 START 1", "F: FUNCTION P1,L1 /1,-2; START 1"},
    });
}

TEST(Grammar, ReadsPlus) {
    expect_trees({
        {"PROCEDURE F(a, b) RETURN a;\nSTART 1", "F(A,B) return<A>; START 1"},
        {"experiment E() BEGIN END", "experiment E() {}"},
        {"PROCEDURE F() BEGIN /* a\n b */ TEMPORARY i, j;\nTEMPORARY MATRIX m[2,3]; m[1,i] =\n2; G(); RETURN; END;",
         "F() {local<I,J>,matrix M[2,3],M[1,I]=2,call G(),return<>}"},
        {"PROCEDURE F() IF (a) THEN IF (b) THEN x = 1; ELSE x = 2;", "F() if(A)<if(B)<X[]=1,X[]=2>>"},
        {"PROCEDURE F() IF (a) THEN BEGIN END; ELSE ;", "F() if(A)<{},{}>"},
        {"PROCEDURE F() BEGIN Top: WHILE (a<2) DO GOTO Out; Out: END;", "F() {TOP:while(A < 2)<goto OUT>,OUT:{}}"},
    });
}

TEST(Grammar, RecordsWhereThingsStand) {
    Diagnostics diagnostics;
    const auto items = parse("\nTop ADVANCE 5,(A+1)  wait ; note", 3, testing::test_dialect(), diagnostics);
    const auto& advance = std::get<Statement>(items.at(0));
    EXPECT_EQ(advance.label->span, (Span{3, 1, 4}));
    EXPECT_EQ(advance.span, (Span{3, 5, 20}));
    EXPECT_EQ(advance.operands.at(1).span, (Span{3, 15, 20}));
    EXPECT_EQ(advance.trailing_words, (Span{3, 22, 26}));
}

TEST(Grammar, ReadsOneExpression) {
    // At the start of a model's line, the 10 would be a line number, *3 a comment, and Start a command.
    for (const auto& [text, expected] : Cases{{" 10 + A ; note\n", "10 + A"}, {"*3", "*3"}, {"Start", "Start"}}) {
        Diagnostics diagnostics;
        const auto expression = parse_expression(text, 0, testing::test_dialect(), diagnostics);
        const Span span = expression.value_or(Expression{}).span;
        EXPECT_EQ(text.substr(span.begin, span.end - span.begin), expected);
        EXPECT_TRUE(diagnostics.empty()) << text;
    }
}

TEST(GpssH, IsKnownByItsSigns) {
    const Cases cases = {
        {" INTEGER &N", "&N"},
        {"Go GENERATE RVEXPO(1,5)", "RVEXPO"},
        {" ADVANCE 5,&Spread", "&Spread"},
        {" STORAGE S(Dock),2", "S(Dock),2"},
        {" REALLOCATE COM,20000", "REALLOCATE"},
        {"1 FUNCTION RN1,D2", "1"},
        {" SIMULATE\n END", "END"},
        {" SIMULATE\n START 1", ""},
        {"/* never closed\n PUTPIC", ""},
        {" SIMULATE\nPROCEDURE F() BEGIN\nEND;", ""},
        {"* PUTPIC\n ASSIGN 1,(A&B) ; &N\n ASSIGN 1,\",&N\"", ""},
    };
    for (const auto& [text, expected] : cases) {
        const Span sign = find_gpss_h_sign(text, 0).value_or(Span{});
        EXPECT_EQ(text.substr(sign.begin, sign.end - sign.begin), expected) << text;
    }
}

}  // namespace
}  // namespace simrun::parser
