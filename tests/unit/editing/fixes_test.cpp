// A fix must give the text that was meant, and that text must have no message. Where there is doubt, there is no fix.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "analysis/checks/checks.hpp"
#include "unit/editing/edited.hpp"

namespace simrun::test {
namespace {

std::string model_with(const std::string& lines) {
    return "Tellers STORAGE 2\nRate EQU 3\nCost VARIABLE 2\nGENERATE 100\n" + lines + "\nOut TERMINATE 1\nSTART 1\n";
}

source::Diagnostics messages_of(const std::string& text) {
    const Edited edited(text);
    const source::Diagnostics& told = edited.model.diagnostics;
    return told.empty() ? analysis::check_model(edited.model, told) : told;
}

void expect_fixed(const std::string& written, const std::string& meant) {
    std::string text = model_with(written);
    const source::Diagnostics messages = messages_of(text);
    const auto fixable = std::ranges::find_if(messages, [](const auto& each) { return each.fix.has_value(); });
    ASSERT_NE(fixable, messages.end()) << written;
    const source::Fix& fix = *fixable->fix;
    text.replace(fix.span.begin, fix.span.end - fix.span.begin, fix.replacement);
    EXPECT_EQ(text, model_with(meant));
    for (const source::Diagnostic& left : messages_of(text)) {
        ADD_FAILURE() << meant << ": " << left.message;
    }
}

void expect_no_fix(const std::string& written) {
    const source::Diagnostics messages = messages_of(model_with(written));
    EXPECT_FALSE(messages.empty()) << written;
    EXPECT_TRUE(std::ranges::none_of(messages, [](const auto& each) { return each.fix.has_value(); })) << written;
}

TEST(Fixes, MendVerbs) {
    expect_fixed("ADVANSE 5", "ADVANCE 5");
    expect_fixed("Here advnace 5", "Here advance 5");
    expect_fixed("АDVАNСЕ 5", "ADVANCE 5");  // with Cyrillic letters
    expect_fixed("ADVANCE5", "ADVANCE 5");
    expect_fixed("Here: ADVANCE 5", "Here  ADVANCE 5");
    expect_fixed("TEST >= AC1,1,Out", "TEST GE AC1,1,Out");
    expect_fixed("TEST GE,AC1,1,Out", "TEST GE AC1,1,Out");
}

TEST(Fixes, SpellANameAsTheModelDoes) {
    expect_fixed("SAVEVALUE 1,S$Telers", "SAVEVALUE 1,S$Tellers");
    expect_fixed("TRANSFER ,Uot", "TRANSFER ,Out");
    expect_fixed("ADVANCE (2#Rtae)", "ADVANCE (2#Rate)");
    expect_fixed("ADVANCE Cost", "ADVANCE V$Cost");
    expect_fixed("ADVANCE (Exponental(1,0,1))", "ADVANCE (EXPONENTIAL(1,0,1))");
    expect_fixed("SAVEVALUE Total,1\nADVANCE X$Totl", "SAVEVALUE Total,1\nADVANCE X$Total");
    expect_fixed("SEIZE Barber\nRELEASE Barbr", "SEIZE Barber\nRELEASE Barber");
    expect_fixed("SEIZE KACCA\nRELEASE КАССА", "SEIZE KACCA\nRELEASE KACCA");  // the second is Cyrillic
}

TEST(Fixes, ReplacePastedCharacters) {
    expect_fixed("ADVANCE (5–2)", "ADVANCE (5-2)");
    expect_fixed("ADVANCE (5×2)", "ADVANCE (5#2)");
    expect_fixed("ADVANCE 5，2", "ADVANCE 5,2");
    expect_fixed("ADV\u00ADANCE 5", "ADVANCE 5");
    expect_fixed("SAVEVALUE 1,“a b”", "SAVEVALUE 1,\"a b\"");
}

TEST(Fixes, MendExpressions) {
    expect_fixed("ADVANCE (Rate*2)", "ADVANCE (Rate#2)");
    expect_fixed("ADVANCE (Rate**2)", "ADVANCE (Rate^2)");
    expect_fixed("ADVANCE Rate*2,1", "ADVANCE (Rate#2),1");
    expect_fixed("ADVANCE Rate+2", "ADVANCE (Rate+2)");
    expect_fixed("ADVANCE (1 AND 1)", "ADVANCE (1 'AND' 1)");
    expect_fixed("R EQU 2\nADVANCE (R*2)", "R EQU 2\nADVANCE (R#2)");
}

TEST(Fixes, RewriteTheNotationOfTextbooks) {
    expect_fixed("ADVANCE 10±2 ; c", "ADVANCE 10,2 ; c");
    expect_fixed("SAVEVALUE Lost+1", "SAVEVALUE Lost+,1");
    expect_fixed("TEST AC1>5,Out", "TEST G AC1,5,Out");
}

TEST(Fixes, MarkComments) {
    expect_fixed("ADVANCE 5 cuts the hair", "ADVANCE 5 ; cuts the hair");
    expect_fixed("// a note", "; a note");
    expect_fixed("Это модель одной парикмахерской", "; Это модель одной парикмахерской");
    expect_fixed("----------", "; ----------");
}

TEST(Fixes, MendPlus) {
    expect_fixed("PROCEDURE F(A) BEGIN A := 1; END;", "PROCEDURE F(A) BEGIN A = 1; END;");
    expect_fixed("PROCEDURE F(A) BEGIN RETRUN A; END;", "PROCEDURE F(A) BEGIN RETURN A; END;");
}

TEST(Fixes, AreNotGuessed) {
    expect_no_fix("Left ADVANCE 1\nLift ADVANCE 1\nTRANSFER ,Loft");
    expect_no_fix("Line1 ADVANCE 1\nTRANSFER ,Line2");
    expect_no_fix("XAVAIL 1");         // FAVAIL or SAVAIL
    expect_no_fix("QUEUE Wait-Line");  // a difference or a name
    expect_no_fix("ADVANCE 10 Rate");  // a comment or operand B
    expect_no_fix("TRANSFER .2 Out Out");
    expect_no_fix("ADVANCE Rate+2+*");
}

}  // namespace
}  // namespace simrun::test
