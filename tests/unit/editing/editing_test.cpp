// What an editor is told about a text: colours, completions, operands and definitions.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include "output/text/reference.hpp"
#include "unit/editing/edited.hpp"

namespace simrun::test {
namespace {

using namespace compiler::editing;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::UnorderedElementsAre;

// ---- Colours

// Each token but the signs, as role:text.
std::string coloured(const std::string& text) {
    constexpr std::array roles{"comment",   "label", "block",  "command", "keyword", "sna",
                               "procedure", "name",  "number", "string",  "points"};
    std::string all;
    for (const Token& token : tokens_of({&language()}, text)) {
        if (token.role != Role::sign) {
            all += all.empty() ? "" : " ";
            all += roles.at(static_cast<std::size_t>(token.role)) +
                   (':' + text.substr(token.span.begin, token.span.end - token.span.begin));
        }
    }
    return all;
}

TEST(Colours, FollowTheFieldsOfAStatement) {
    EXPECT_EQ(coloured("Back test ge Q$Line,1.5E3,Out ; why"),
              "label:Back block:test keyword:ge sna:Q sna:$ name:Line number:1.5E3 name:Out comment:; why");
    EXPECT_EQ(coloured("Касса STORAGE 2"), "label:Касса command:STORAGE number:2");
    EXPECT_EQ(coloured("SHOW Abs(AC1-P*2) 'AND' \"a;b\""),
              "command:SHOW procedure:Abs sna:AC1 sna:P sna:* number:2 keyword:'AND' string:\"a;b\"");
}

TEST(Colours, AgreeWithTheParserOnWhichWordIsTheVerb) {
    EXPECT_EQ(coloured("Start GENERATE 5"), "label:Start block:GENERATE number:5");
    EXPECT_EQ(coloured("QUEUE Report"), "block:QUEUE name:Report");
    EXPECT_EQ(coloured("SHOW X$AC1"), "command:SHOW sna:X sna:$ name:AC1");
}

TEST(Colours, GoIntoSubscripts) {
    EXPECT_EQ(coloured("Part[K=1..9].Heat EQU EP$Joint[K-1]"),
              "label:Part name:K number:1 number:9 name:Heat command:EQU sna:EP sna:$ name:Joint name:K number:1");
}

TEST(Colours, ShowAllThatIsSkippedAsAComment) {
    EXPECT_EQ(coloured("ADVANCE 10 + 2"), "block:ADVANCE number:10 comment:+ 2");
    EXPECT_EQ(coloured("* SEIZE A\n/* a\nb */\n10 BUFFER"),
              "comment:* SEIZE A comment:/* a comment:b */ comment:10  block:BUFFER");
    EXPECT_EQ(coloured("F FUNCTION RN1,D2\n.5,1/1,2 halves"),
              "label:F command:FUNCTION sna:RN1 name:D2 points:.5 points:1 points:1 points:2 comment:halves");
}

TEST(Colours, KnowPlus) {
    EXPECT_EQ(coloured("PROCEDURE F(A) BEGIN /* x */\nTop: RETURN A;\nEND;\nRETURN Desk"),
              "keyword:PROCEDURE procedure:F name:A keyword:BEGIN comment:/* x */ label:Top keyword:RETURN name:A "
              "keyword:END block:RETURN name:Desk");
}

TEST(Colours, GoOnThroughErrors) {
    EXPECT_EQ(coloured("ADVANCE (Q1+ ; c\nA SIEZE B\nBUFFER"),
              "block:ADVANCE sna:Q1 comment:; c label:A name:SIEZE name:B block:BUFFER");
}

// ---- Completion

const std::string bank =
    "Tellers STORAGE 2\nКасса STORAGE 1\nRate EQU 3\nWait QTABLE Line,1,1,9\n"
    "Come GENERATE 5\nQUEUE Line\nSEIZE Door\nASSIGN Size,1\nGone TERMINATE 1\n";

std::vector<std::string> offered(const std::string& text) {
    const Edited edited(text);
    std::vector<std::string> words;
    for (const Completion& choice : complete(edited.model, edited.cursor).choices) {
        words.push_back(choice.text);
    }
    return words;
}

TEST(Completion, OffersVerbsFirstOrAfterALabel) {
    for (const char* line : {"|", "  se|", "Lab se|", "SEI| Door", "TEST|"}) {
        EXPECT_THAT(offered(bank + line), IsSupersetOf({"SEIZE", "START", "PLACE"})) << line;
    }
    EXPECT_THAT(offered(bank + "La| SEIZE Door"), IsEmpty());
}

TEST(Completion, OffersTheEntitiesThatAnOperandTakes) {
    EXPECT_THAT(offered(bank + "ENTER |"), ElementsAre("Tellers", "Касса"));
    EXPECT_THAT(offered(bank + "GATE SNF Ка|"), ElementsAre("Tellers", "Касса"));
    EXPECT_THAT(offered(bank + "GATE NU D|"), ElementsAre("Door"));
    EXPECT_THAT(offered(bank + "TABULATE |"), ElementsAre("Wait"));
    EXPECT_THAT(offered(bank + "TRANSFER ,|"), ElementsAre("Come", "Gone"));
    EXPECT_THAT(offered(bank + "TEST E 1,2,G| ; c"), ElementsAre("Come", "Gone"));
    EXPECT_THAT(offered("In PLACE\nOut PLACE\nMove TRANSITION J (In,|),Out"), ElementsAre("In", "Out"));
}

TEST(Completion, OffersTheEntitiesOfAnSnaEvenInAnUnfinishedExpression) {
    EXPECT_THAT(offered(bank + "ADVANCE (2#S$|"), ElementsAre("Tellers", "Касса"));
    EXPECT_THAT(offered(bank + "ADVANCE (Q$L|"), ElementsAre("Line"));
    EXPECT_THAT(offered(bank + "ADVANCE FN*|"), ElementsAre("Size"));
}

TEST(Completion, OffersValues) {
    const auto words = offered(bank + "ADVANCE (1+|");
    EXPECT_THAT(words, IsSupersetOf({"Rate", "AC1", "Q$", "EXPONENTIAL"}));
    EXPECT_THAT(words, Not(Contains("Tellers")));
}

TEST(Completion, OffersKeywords) {
    EXPECT_THAT(offered("TEST |"), UnorderedElementsAre("E", "NE", "L", "LE", "G", "GE"));
    EXPECT_THAT(offered("START 1,|"), ElementsAre("NP"));
    EXPECT_THAT(offered("TRANSFER |"), IsSupersetOf({"BOTH", "ALL", "PICK", "SBR", "SIM"}));
    EXPECT_THAT(offered("SELECT MIN 1,1,2,,|"), IsSupersetOf({"Q", "FR"}));
    EXPECT_THAT(offered("LINK Chain,|"), IsSupersetOf({"FIFO", "LIFO", "PR"}));
}

TEST(Completion, OffersLocalsOnlyInTheirProcedure) {
    const std::string procedure = "PROCEDURE Cost(Hours) BEGIN\nTEMPORARY Sum,Tax;\n";
    EXPECT_THAT(offered(procedure + "S|\nEND;"), IsSupersetOf({"Hours", "Sum", "Tax", "Cost", "WHILE"}));
    const auto outside = offered(procedure + "END;\nSHOW |");
    EXPECT_THAT(outside, Contains("Cost"));
    EXPECT_THAT(outside, Not(Contains("Sum")));
}

const std::string oven = "Oven COMPONENT Time,Heat=2\nTrays STORAGE 2\nENTER Trays\nADVANCE Time\n";

TEST(Completion, KeepsToAComponent) {
    EXPECT_THAT(offered(bank + oven + "GLOBAL Tellers\nLEAVE |\nENDCOMPONENT"),
                UnorderedElementsAre("Time", "Heat", "Trays", "Tellers"));
    EXPECT_THAT(offered(oven + "ENDCOMPONENT\nLeft INSTANCE |"), ElementsAre("Oven"));
    EXPECT_THAT(offered(oven + "ENDCOMPONENT\nLeft INSTANCE Oven,1\nSHOW S$Left.T|"), ElementsAre("Trays"));
}

TEST(Completion, KnowsArrays) {
    const std::string row = oven + "ENDCOMPONENT\nSize EQU 3\nRow[K=1..Size] INSTANCE Oven,K\n";
    EXPECT_THAT(offered(row + "SHOW S$Row[Size-1].T|"), ElementsAre("Trays"));
    EXPECT_THAT(offered(row + "Joint[0..Si|] PLACE"), Contains("Size"));
    EXPECT_THAT(offered(row + "Joint[0..3] PLACE\nPUT J|"), Contains("Joint"));
    EXPECT_THAT(offered(row + "Joint[Turn=0..3] PLACE\nMove[Step=1..3] TRANSITION T Joint[S|]"),
                testing::AllOf(IsSupersetOf({"Size", "Step"}), Not(Contains("Turn"))));
    EXPECT_THAT(offered(row + "Joint[0..3] PL|"), Contains("PLACE"));
}

TEST(Completion, OffersNothingInCommentsStringsAndNumbers) {
    for (const char* line : {"; se|", "ADVANCE 1 se|", "SHOW \"se|", "ADVANCE 1|", "ADVANCE 1 |"}) {
        EXPECT_THAT(offered(line), IsEmpty()) << line;
    }
}

// ---- Operands

std::string active_in(const std::string& text) {
    const Edited edited(text);
    const auto form = form_at(edited.model, edited.cursor);
    return !form ? "no form"
                 : form->word + ' ' +
                       (form->at_operator_word ? "operator"
                        : form->active         ? form->operands[*form->active]
                                               : "none");
}

TEST(Forms, FollowTheCursor) {
    EXPECT_EQ(active_in("ENTER|"), "no form");
    EXPECT_EQ(active_in("ENTER |"), "ENTER storage");
    EXPECT_EQ(active_in("ENTER MX$A(1,2),|"), "ENTER [units]");
    EXPECT_EQ(active_in("ENTER A,1,|"), "ENTER none");
    EXPECT_EQ(active_in("ENTER A ; c|"), "no form");
    EXPECT_EQ(active_in("LOGIC |"), "LOGIC operator");
    EXPECT_EQ(active_in("LOGIC S |"), "LOGIC switch");
}

TEST(Forms, ShowTheInnermostCall) {
    EXPECT_EQ(active_in("ADVANCE (Normal(1,Abs(2),(3+|"), "NORMAL standard deviation");
    EXPECT_EQ(active_in("PROCEDURE Cost(Hours,Rate) RETURN 1;\nSHOW cost(1,|"), "Cost Rate");
    EXPECT_EQ(active_in(oven + "ENDCOMPONENT\nLeft INSTANCE Oven,1,|"), "INSTANCE [Heat]");
    EXPECT_EQ(active_in(oven + "ENDCOMPONENT\nLeft[1..2] INSTANCE (Oven,Grill),1,|"), "INSTANCE Time");
}

// ---- Meanings

std::string meaning_in(const std::string& text) {
    const Edited edited(text, {{"more.txt", "\nDock STORAGE 3"}});
    const auto meaning = meaning_at(edited.model, edited.cursor);
    if (!meaning || !meaning->definition) {
        return meaning ? meaning->word : "none";
    }
    const source::SourceMap& sources = edited.model.vocabulary.sources;
    return meaning->what + (meaning->is_first_use ? " first in " : " in ") + sources.name(meaning->definition->file) +
           ':' + std::to_string(sources.position(*meaning->definition).line);
}

TEST(Meanings, OfTheLanguagesWords) {
    EXPECT_EQ(meaning_in("se|ize Door"), "SEIZE");
    EXPECT_EQ(meaning_in("SHOW Q|A7"), "QA");
    EXPECT_EQ(meaning_in("SHOW |sr$Dock"), "SR");
    EXPECT_EQ(meaning_in("SHOW ab|s(1)"), "ABS");
    EXPECT_EQ(meaning_in("; SEI|ZE"), "none");
    EXPECT_EQ(meaning_in("ENTER Nowh|ere"), "none");
}

TEST(Meanings, LeadToDefinitions) {
    EXPECT_EQ(meaning_in(bank + "ENTER кас|са"), "storage in model.gps:2");
    EXPECT_EQ(meaning_in(bank + "ADVANCE (2#Ra|te"), "value in model.gps:3");
    EXPECT_EQ(meaning_in(bank + "TRANSFER ,|Gone"), "block in model.gps:9");
    EXPECT_EQ(meaning_in(bank + "RELEASE Do|or"), "facility first in model.gps:7");
    EXPECT_EQ(meaning_in("SHOW Co|st(1)\nPROCEDURE Cost(A) RETURN A;"), "procedure in model.gps:2");
    EXPECT_EQ(meaning_in("A EQU 1\nPROCEDURE Cost(A)\nRETURN |A;"), "local name in model.gps:2");
}

TEST(Meanings, TellTwoEntitiesOfOneNameApart) {
    const std::string both = "Line TABLE M1,1,1,9\nGENERATE 1\nQUEUE Line\n";
    EXPECT_EQ(meaning_in(both + "TABULATE Li|ne"), "table in model.gps:1");
    EXPECT_THAT(meaning_in(both + "DEPART Li|ne"), testing::StartsWith("queue"));
}

TEST(Meanings, ReachIntoIncludedFilesAndComponents) {
    EXPECT_EQ(meaning_in("INCLUDE \"more.txt\"\nENTER Do|ck"), "storage in more.txt:2");
    EXPECT_EQ(meaning_in("INCLUDE \"mo|re.txt\""), "file in more.txt:1");
    const std::string made = oven + "ENDCOMPONENT\nLeft INSTANCE ";
    EXPECT_EQ(meaning_in(made + "Ov|en,1"), "component in model.gps:1");
    EXPECT_EQ(meaning_in(made + "Oven,1\nSHOW S$Left.Tr|ays"), "storage in model.gps:2");
    EXPECT_EQ(meaning_in(made + "Oven,1\nRow[1..2] INSTANCE Oven,1\nSHOW S$Row[2].Tr|ays"), "storage in model.gps:2");
}

// A user passes through every one of these texts while typing.
TEST(Editing, AnswersWithinTheTextAfterEveryKey) {
    const std::string whole =
        "F FUNCTION RN1,D1\n1,2\nO COMPONENT T=1\nSEIZE Ж\nENDCOMPONENT\nL INSTANCE O\n"
        "PROCEDURE P(A) BEGIN /* c */ RETURN F$L.Ж; END;\nSELECT MIN 1,1,2,,Q\nT TRANSITION J (A,B),C\n"
        "R[K=1..2] INSTANCE (O,Q),1,A[K]\nR[1].O.Ж[2] EQU R[B[1]].T\nU TRANSITION F C,(A[1..2])\n";
    for (std::size_t typed = 0; typed <= whole.size(); ++typed) {
        const Edited edited(whole.substr(0, typed) + '|');
        EXPECT_EQ(complete(edited.model, edited.cursor).word.end, typed);
        const auto form = form_at(edited.model, edited.cursor);
        EXPECT_TRUE(!form || !form->active || *form->active < form->operands.size());
        const auto meaning = meaning_at(edited.model, edited.cursor);
        EXPECT_TRUE(!meaning || meaning->span.end == typed);
    }
}

// The statement is translated with operands that its verb does not expect.
TEST(Editing, AnswersAtEveryOperandOfEveryVerb) {
    for (const auto& [word, verb] : language().verbs()) {
        const compiler::Signature& signature = verb.signature;
        std::string line =
            "Lab " + word + ' ' + (signature.operator_words.empty() ? "" : signature.operator_words[0] + ' ');
        for (const std::string& operand : signature.operands) {
            EXPECT_EQ(active_in(line + "Ab|"), fmt::format("{} {}", word, operand));
            EXPECT_THAT(offered(line + "Ab|"), Not(Contains("SEIZE")));
            line += ',';
        }
    }
}

// ---- The reference

TEST(ReferenceEntries, SumUpEveryWordOfTheLanguage) {
    using enum output::ReferenceEntry::Kind;
    const output::Reference reference = output::read_reference();
    const auto expect_summary = [&](output::ReferenceEntry::Kind kind, std::string_view word) {
        const output::ReferenceEntry* entry = output::find_entry(reference, kind, word);
        EXPECT_TRUE(entry != nullptr && !entry->summary().empty()) << word;
    };
    for (const auto& each : language().verbs()) {
        expect_summary(verb, each.first);
    }
    for (const auto& each : language().attributes()) {
        expect_summary(sna, each.first);
    }
    for (const auto& each : language().library()) {
        if (each.second.refusal.empty()) {
            expect_summary(procedure, each.first);
        }
    }
}

TEST(ReferenceEntries, GiveTheirParts) {
    const output::Reference reference = output::read_reference();
    const output::ReferenceEntry& test = *output::find_entry(reference, output::ReferenceEntry::Kind::verb, "TEST");
    EXPECT_EQ(test.page, "routing.md");
    EXPECT_EQ(test.summary(), "Compares two numbers");
    EXPECT_EQ(test.operand("C").if_omitted, "Wait until it is true");
    EXPECT_THAT(test.text(),
                testing::AllOf(testing::HasSubstr("TEST op A,B,[C]"), Not(testing::HasSubstr("GENERATE"))));
}

}  // namespace
}  // namespace simrun::test
