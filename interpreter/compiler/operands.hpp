// The operands of one statement, as its block or command asks for them: by letter, each in the form that it needs.
// An omitted operand gives an object whose is_given() is false. Errors are reported, and never thrown.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/language.hpp"
#include "engine/graph/block_info.hpp"
#include "engine/graph/outline.hpp"
#include "engine/graph/reference.hpp"
#include "engine/nets/net_plan.hpp"
#include "source/span.hpp"

namespace simrun::parser::ast {
struct Expression;
struct Operand;
struct Statement;
}  // namespace simrun::parser::ast

namespace simrun::compiler {

struct Context;
struct Expectation;

class Operands {
public:
    // Checks the statement against its signature. `location` is no_block for a command or a typed block.
    Operands(Context& context, const ast::Statement& statement, const Signature& signature, BlockNumber location);

    // ---- What is written

    [[nodiscard]] bool given(char letter) const { return written(letter) != nullptr; }
    [[nodiscard]] BlockNumber location() const { return location_; }
    [[nodiscard]] bool is_typed() const { return location_ == no_block; }
    // True for the START whose run ends by the clock.
    [[nodiscard]] bool is_open_ended() const;
    // The GE of TEST GE, or else an empty string.
    [[nodiscard]] std::string operator_word() const;
    // The + or - after operand A, or else 0.
    [[nodiscard]] char suffix() const;
    // In upper case.
    [[nodiscard]] std::string text(char letter) const;
    // The operand's text if it is a single word, or else an empty string.
    [[nodiscard]] std::string word(char letter) const;
    // True if the operand is this keyword. Where a value or other keywords may stand too, ask for each in turn.
    bool says(char letter, std::string_view keyword);
    // True if it is nothing but digits.
    [[nodiscard]] bool is_whole_number(char letter) const;
    // As word(), but anything given that is not one of the choices is an error.
    std::string keyword(char letter, std::initializer_list<std::string_view> choices);
    // The class of an SNA that stands without parentheses, such as FN, or else an empty string.
    [[nodiscard]] std::string sna_class(char letter) const;
    [[nodiscard]] Span span(char letter) const;
    [[nodiscard]] const Language& language() const;
    // True if an operand that has been asked for reads something of the transaction's own, such as a parameter.
    [[nodiscard]] bool tells_transactions_apart() const;

    // ---- Values

    Operand value(char letter);
    // A time or an amount, for which the bare name of an entity would be a mistake.
    Operand quantity(char letter);
    IntegerOperand whole(char letter, IntegerOperand::Range range, Count if_omitted = 0);
    // The SNA of this class for the entity that the operand specifies.
    Operand attribute(std::string_view sna_class, char letter);
    CallSite experiment_call(char letter);
    // The value, unless the run's settings hold another for this key.
    Operand settable(const std::string& key, Operand value);

    struct Point {
        Operand x;
        Operand y;
    };
    std::vector<Point> points();

    // ---- Entities

    template <class T>
    Ref<T> entity(char letter) {
        Ref<T> found(specifier(letter, kind_of<T>()));
        info().does({found.specifier()});
        return found;
    }
    Specifier parameter(char letter);
    // For an operand that is an SNA: which entity it reads, or which cell.
    Specifier sna_specifier(char letter);
    CellRef sna_cell(char letter);
    // Such an operand in its plainest form, such as X$STOCK.
    [[nodiscard]] std::string sna_text(char letter) const;
    // The operand must be a name.
    NameId name(char letter);

    // The entity that the statement's label defines.
    template <class T>
    Ref<T> defined() {
        return Ref<T>(defined(kind_of<T>()));
    }
    // The user variable that the statement's label is.
    NameId assigned();
    // The value or formula that the label, which has just been defined or assigned, stands for.
    void define_as(Operand value);
    [[nodiscard]] std::string label() const;

    // ---- Nets

    // The statement's label, as the name of a new part of the net. no_name if there is none.
    WrittenName declared(EntityKind kind);
    // A name, or a list of names in parentheses. For the last operand of a variadic verb, all the names from there on.
    std::vector<WrittenName> names(char letter, std::string_view noun);

    // The label of a block, or the name of a place or a transition.
    NameId site(char letter);
    // In full. Empty for no_name.
    [[nodiscard]] std::string text_of(NameId name) const;
    // The statement gives this its rate. There is a warning if that replaces one which no run has used.
    void gives_rate_to(const std::string& what, std::string help);
    // An expression that is evaluated only for what it does.
    Operand action(char letter);

    // ---- Blocks

    // Where transactions normally go, or only in some cases. These two become successors in the graph.
    enum class For { itself, others };
    Destination destination(char letter, For whom = For::itself);
    Destination exit(char letter, For whom = For::itself);
    // A block that no transaction is sent to.
    Destination block(char letter);

    // ---- What the statement adds to the model's description

    BlockInfo& info();
    NetPlan& net();
    Outline& outline();

    // ---- Errors and warnings

    void error(char letter, std::string message, std::string help = {});
    void warn(char letter, std::string message, std::string help = {}, Code code = Code::suspicious_operand);
    // Reports an error unless operand `needed` is given. `reason` reads as in "with RE".
    void require(char needed, std::string_view reason);
    void forbid(char unwanted, std::string_view reason);

private:
    [[nodiscard]] const ast::Expression* written(char letter) const;
    [[nodiscard]] std::string describe(char letter) const;
    [[nodiscard]] std::string form() const;
    // Null unless an editor wants to know what this operand may be.
    [[nodiscard]] Expectation* expectation(char letter) const;
    void expect_entity(char letter, std::string_view noun);
    void check_signature();
    void warn_of_sna_as_name(char letter, EntityKind kind);
    Specifier specifier(char letter, EntityKind kind);
    Specifier defined(EntityKind kind);
    void add_names(const ast::Operand& operand, std::string_view noun, std::vector<WrittenName>& names);

    Context& context_;
    const ast::Statement& statement_;
    const Signature& signature_;
    BlockNumber location_;
    Definitions::Entry* definition_ = nullptr;  // of the label
};

}  // namespace simrun::compiler
