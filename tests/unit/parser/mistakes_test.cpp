// What the parser says about faulty text, and how it goes on afterwards.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "dialect.hpp"
#include "source/source_map.hpp"

namespace simrun::parser {
namespace {

// One line for each diagnostic: [the text under its caret] message | help
std::string summary(const std::string& text, const Diagnostics& diagnostics) {
    std::string lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        const Span span = diagnostic.span.value_or(Span{});
        lines += fmt::format("{}[{}] {}{}{}", lines.empty() ? "" : "\n", text.substr(span.begin, span.end - span.begin),
                             diagnostic.message, diagnostic.help.empty() ? "" : " | ", diagnostic.help);
    }
    return lines;
}

std::string complaints(const std::string& text) {
    Diagnostics diagnostics;
    parse(text, 0, testing::test_dialect(), diagnostics);
    return summary(text, diagnostics);
}

void check(const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [text, expected] : cases) {
        EXPECT_EQ(complaints(text), expected) << text;
    }
}

std::string repeated(const std::string& text, int count) {
    std::string all;
    for (int index = 0; index < count; ++index) {
        all += text;
    }
    return all;
}

TEST(Mistakes, InLinesWithNoVerb) {
    check({
        {"SIEZE Barber", "[SIEZE] SIEZE is not a block or command | did you mean SEIZE?"},
        {"Queue1 SIEZE Barber", "[SIEZE] SIEZE is not a block or command | did you mean SEIZE?"},
        {"SЕIZE 1",
         "[SЕIZE] SЕIZE is not a block or command | some of its letters only look Latin: retype it as SEIZE"},
        {"ADVANCE10", "[ADVANCE10] ADVANCE10 is not a block or command | put a space after ADVANCE"},
        {"TRANSFER_BOTH A,B", "[TRANSFER_BOTH] TRANSFER_BOTH is not a block or command | write TRANSFER BOTH,A,B"},
        {"Away",
         "[Away] AWAY is not a block or command | a label must be on the same line as its block; if this line is a "
         "comment, start it with ;"},
        {"Away: SEIZE 1", "[:] a label cannot end with a colon | put a space in its place"},
        {"1st SEIZE 1",
         "[1st] 1st cannot be a label | a name starts with a letter, and has only letters, digits and _"},
        {"Timer 1 GENERATE 60",
         "[Timer 1] a label is a single word | join the words with _; if this line is a comment, start it with ;"},
        {"Barber FACILITY",
         "[FACILITY] FACILITY is not a block or command | a facility needs no definition: its first SEIZE creates it"},
        {"A small shop",
         "[A small shop] this line has no block or command | if this line is a comment, start it with ;"},
        {"// title", "[//] // does not start a comment | start a comment with ; or *"},
        {"/* title", "[/*] this comment is not closed | end it with */"},
        {"Rate = 5",
         "[Rate = 5] an assignment is allowed only inside a procedure | to name a value, write Rate EQU and then the "
         "value"},
        {"IF (A) THEN",
         "[IF] IF is allowed only inside a procedure | outside procedures, TEST and TRANSFER choose a transaction's "
         "path"},
        {"@part.gps", "[@part.gps] @ includes a file in GPSS/PC, but not in GPSS World | write INCLUDE \"part.gps\""},
        {"PLOT Q1",
         "[PLOT] PLOT belongs to GPSS/PC, and GPSS World does not have it | remove this line, or start it with ; to "
         "make it a comment"},
        {"END", "[END] END is a GPSS/PC command, and is ignored | remove this line"},
    });
}

TEST(Mistakes, InOperands) {
    check({
        {"TEST >= A,B", "[>=] expected an operator word here, one of E, NE, L, LE, G, GE | did you mean GE?"},
        {"TEST Q1,5",
         "[Q1,5] expected an operator word here, one of E, NE, L, LE, G, GE | it goes between the block's name and the "
         "first operand"},
        {"TEST GE1,5",
         "[GE1,5] expected an operator word here, one of E, NE, L, LE, G, GE | if GE is the operator word, put a space "
         "after it"},
        {"TEST L,3", "[,] a comma cannot follow the operator word | put a space between L and the first operand"},
        {"ADVANCE A+1,2", "[A+1] an expression in an operand needs parentheses | write (A+1)"},
        {"ADVANCE 2*60",
         "[*] * does not multiply in GPSS World | # multiplies, and an expression in an operand needs parentheses: "
         "write "
         "(2#60)"},
        {"ADVANCE 5min",
         "[5min] 5min is neither a number nor a name | a name starts with a letter, and a number has no unit"},
        {"ADVANCE (5))", "[)] this ) has no matching ( | remove it, or add the missing one"},
        {"SEIZE A?",
         "[?] unexpected `?` in an operand | operands are separated by commas, and a name has only letters, digits and "
         "_"},
        {"Rate EQU 0,5",
         "[,] this command takes one expression, with no comma after it | write a decimal fraction with a point, as in "
         "0.5"},
        {"Sum VARIABLE Sum,+,1",
         "[,] this command takes one expression, with no comma after it | join the values with operators, as in "
         "Total+1"},
    });
}

TEST(Mistakes, InExpressions) {
    check({
        {"ADVANCE (F(1,2) ; note", "[] a closing ) is missing | add ) here"},
        {"SHOW (1 2)", "[2] expected an operator or ), but found `2`"},
        {"SHOW 1+", "[] expected a value, but found the end of the line"},
        {"SHOW A==B", "[=] expected a value, but found `=` | write a single ="},
        {"SHOW Q$1", "[1] expected a name, but found `1` | an entity's number needs no $, as in Q1"},
        {"SHOW Rate*2", "[*] * does not multiply in GPSS World | write # to multiply"},
        {"SHOW A AND B", "[AND] AND needs quotes to be an operator | write 'AND'"},
        {"SHOW 1E309",
         "[1E309] this number is out of range | a number's absolute value must be between 1E-308 and 1E308"},
        {"SHOW \"open", "[\"open] this string is not closed | end it with a plain \" on the same line"},
        {"SHOW “a”", "[“] “ is a typographic quote | type a plain \" instead"},
        {"SHOW 5 – 2", "[–] – is a typographic sign | type a plain - instead"},
    });
}

TEST(Mistakes, InOneExpression) {
    const auto errors_in = [](const std::string& text) {
        Diagnostics diagnostics;
        EXPECT_FALSE(parse_expression(text, 0, testing::test_dialect(), diagnostics)) << text;
        return summary(text, diagnostics);
    };
    for (const std::string text : {"1+", "(1", "1)", "Rate*2", "0,5", "A AND B", "10±2", "\"open", "\xC4", "?"}) {
        EXPECT_EQ(errors_in(text), complaints("SHOW " + text));
    }
    EXPECT_EQ(errors_in(""), "[] this is not one expression");
    EXPECT_EQ(errors_in("A B"), "[A B] this is not one expression");
    EXPECT_EQ(errors_in("1\n2"), "[1] this is not one expression");
}

TEST(Mistakes, UndecodableBytesAskForTheEncoding) {
    for (const std::string text :
         {"\xC4 SEIZE 1", "SEIZE \xC4", "SEIZE A\xC4", "SHOW \"\xC4\"", "PROCEDURE F() \xC4 = 1;"}) {
        EXPECT_EQ(complaints(text), "[\xC4] this text is not UTF-8 | name the file's encoding") << text;
    }
}

TEST(Mistakes, InFunctions) {
    check({
        {"F FUNCTION RN1,D3\n.5,1/1,2", "[D3] D3 needs 3 x,y pairs, but 2 follow | correct the pairs, or write D2"},
        {"F FUNCTION RN1,D1\nSTART 1",
         "[D1] D1 needs 1 x,y pair, but 0 follow | put the pairs on the next line, as in 0,0/0.5,10/1,20"},
        {"F FUNCTION RN1,X1\n1,2",
         "[X1] operand B must give the function's type and its number of points | write one of the Latin letters C, D, "
         "E, L, M, P and S and then the number, as in RN1,D4"},
        {"F FUNCTION RN1,D2\n0,5,1/1,2",
         "[,] this x,y pair has a second comma | write a decimal fraction with a point, as in 0.5, and put / between "
         "pairs"},
        {"F FUNCTION P1,D3\n2,80/3100/5,400",
         "[/] expected a comma between x and y, but found `/` | pairs are written as in 0,0/0.5,10/1,20, and an "
         "expression among them needs parentheses"},
        {"F FUNCTOIN RN1,D2\n.5,1\n1,2", "[FUNCTOIN] FUNCTOIN is not a block or command | did you mean FUNCTION?"},
        {".5,1/1,2",
         "[.5,1/1,2] these numbers do not belong to any statement | x,y pairs follow a FUNCTION line, and operands "
         "stay on "
         "their block's line"},
    });
}

TEST(Mistakes, InPlus) {
    check({
        {"PROCEDURE F() BEGIN\nx = 1\ny = 2;\nEND;",
         "[] expected ; to end the statement, but found the end of the line"},
        {"PROCEDURE F() IF (a) x = 1;", "[x] expected THEN, but found `x`"},
        {"PROCEDURE F() X$Sum = 1;",
         "[X$Sum] a procedure cannot assign to an SNA | return the value and store it with a block, or assign it to a "
         "plain name"},
        {"PROCEDURE F() RETRUN 1;", "[RETRUN] RETRUN does not start a PLUS statement | did you mean RETURN?"},
        {"PROCEDURE F();\nBEGIN END;",
         "[;] this ; ends the procedure before its body | remove it; inside a procedure, a comment goes between /* and "
         "*/"},
        {"PROCEDURE F() BEGIN\nSEIZE 1\nEND;",
         "[SEIZE] SEIZE is not allowed inside a procedure | move it after the procedure's END; an experiment can run "
         "it "
         "with DoCommand"},
        {"PROCEDURE F() BEGIN\nx = 1;\nGENERATE 5",
         "[BEGIN] this BEGIN has no END | add END; after its last statement"},
        {"PROCEDURE F() BEGIN\nx := 1;\ny++;\nEND;\nSHOW 1+",
         "[:=] := does not assign | write a plain =\n"
         "[y] this is not an assignment | write it as in Total = Total + 1;\n"
         "[] expected a value, but found the end of the line"},
    });
}

TEST(Mistakes, HaveCodes) {
    const std::vector<std::pair<std::string, Code>> cases = {
        {"SHOW 1+", Code::syntax_error},
        {"Frobnicate 1,2", Code::unknown_verb},
        {"SIEZE 1", Code::misspelt_verb},
        {"SЕIZE 1", Code::look_alike_letters},
        {"SEIZE / the barber", Code::unmarked_comment},
        {"ADVANCE (2*60)", Code::star_for_hash},
        {"ADVANCE 2*60", Code::missing_parentheses},
        {"ADVANCE 10±2", Code::foreign_notation},
        {"SHOW “a”", Code::pasted_character},
        {"SEIZE \xC4", Code::not_utf8},
        {"PLOT Q1", Code::gpss_pc_statement},
        {"F FUNCTION RN1,D1", Code::function_points},
        {"SHOW " + repeated("(", max_nesting_depth + 1), Code::fixed_limit},
    };
    const auto first_code = [](const std::string& text, const SyntaxRules& rules) {
        Diagnostics diagnostics;
        parse(text, 0, rules, diagnostics);
        return diagnostics.at(0).code;
    };
    SyntaxRules rules = testing::test_dialect();
    for (const auto& [text, code] : cases) {
        EXPECT_EQ(first_code(text, rules), code) << text;
    }
    rules.star_multiplies = true;
    EXPECT_EQ(first_code("ADVANCE (2#60)", rules), Code::hash_for_star);
}

TEST(Recovery, KeepsTheNamesThatDamagedItemsDefine) {
    Diagnostics diagnostics;
    const auto items =
        parse("A SEIZE (\nB SIEZE 1\nPROCEDURE C() x;\nD SEIZE 1", 0, testing::test_dialect(), diagnostics);
    std::string names;
    for (const ast::Item& item : items) {
        const auto* line = std::get_if<ast::Statement>(&item);
        names += line != nullptr ? line->label->text : std::get<ast::Procedure>(item).name.text;
        names += std::visit([](const auto& node) { return node.damaged ? "?" : ""; }, item);
    }
    EXPECT_EQ(names, "A?B?C?D");
    EXPECT_EQ(diagnostics.size(), 3);
}

TEST(Limits, NestingStopsBeforeTheStackRunsOut) {
    const auto parentheses = [](int depth) { return "SHOW " + repeated("(", depth) + "1" + repeated(")", depth); };
    const auto signs = [](int depth) { return "SHOW " + repeated("-", depth) + "1"; };
    const auto compounds = [](int depth) {
        return "PROCEDURE F() " + repeated("BEGIN ", depth) + repeated("END;", depth);
    };
    const std::string message =
        " the nesting here is deeper than 200 levels | this limit is fixed; move the inner part to a VARIABLE or a "
        "PROCEDURE of its own";
    check({
        {parentheses(max_nesting_depth), ""},
        {parentheses(max_nesting_depth + 1), "[(]" + message},
        {signs(max_nesting_depth), ""},
        {signs(max_nesting_depth + 1), "[1]" + message},
        {compounds(max_nesting_depth), ""},
        {compounds(max_nesting_depth + 1), "[BEGIN]" + message},
        {"SHOW 1" + repeated("+1", 50'000), ""},
    });
}

TEST(Limits, ReadingStopsAfter200Errors) {
    const std::string error = "[] expected a value, but found the end of the line";
    EXPECT_EQ(complaints(repeated("SHOW 1+\n", 200)), repeated(error + '\n', 199) + error);
    EXPECT_EQ(complaints(repeated("SHOW 1+\n", 201)),
              repeated(error + '\n', 200) + "[] stopped reading after 200 errors");
}

std::string damage(std::string text, std::mt19937& random) {
    const std::size_t place = random() % text.size();
    switch (random() % 4) {
    case 0:
        return text.erase(place, 1 + random() % 8);
    case 1:
        return text.insert(place, 1, static_cast<char>(random()));
    case 2:
        return text.insert(place, 1, text[random() % text.size()]);
    default:
        return text.insert(place, text.substr(random() % text.size(), 12));
    }
}

TEST(Damage, IsAlwaysReportedAndCanBeShown) {
    const std::string sound = R"(10 Касса STORAGE 2 ; note
F FUNCTION RN1,D2
.5,Q$A/1,(2#3)
PROCEDURE G(a) BEGIN TEMPORARY MATRIX m[2]; /* note */
Top: IF (a 'GE' 1) THEN m[1] = "s"; ELSE WHILE (~a) DO GOTO Top; RETURN G(-a); END;
* note
Go TEST GE MX$M(1,*2),1.5E2,Go
ASSIGN 1+,(P*3@2)
V VARIABLE 1 + 2
)";
    ASSERT_EQ(complaints(sound), "");
    const SyntaxRules rules = testing::test_dialect();
    const auto is_damaged = [](const ast::Item& item) {
        return std::visit([](const auto& node) { return node.damaged; }, item);
    };
    std::mt19937 random(1);
    for (int trial = 0; trial < 5000; ++trial) {
        const std::string text = damage(damage(damage(sound, random), random), random);
        SourceMap sources;
        Diagnostics diagnostics;
        const auto items = parse(text, sources.add("m.gps", text), rules, diagnostics);
        ASSERT_TRUE(!diagnostics.empty() || std::none_of(items.begin(), items.end(), is_damaged)) << text;
        for (const Diagnostic& diagnostic : diagnostics) {
            ASSERT_TRUE(diagnostic.span && diagnostic.span->begin <= diagnostic.span->end &&
                        diagnostic.span->end <= text.size())
                << text;
            ASSERT_TRUE(render(diagnostic, sources).starts_with("m.gps:")) << text;
        }
    }
}

}  // namespace
}  // namespace simrun::parser
