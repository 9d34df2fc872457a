// Operands that stand for a whole number, an entity, a parameter, a block or a cell. Each checks what it yields.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/graph/operand.hpp"
#include "engine/run.hpp"
#include "source/span.hpp"

namespace simrun::engine {

inline constexpr Count largest_integer = std::numeric_limits<std::int32_t>::max();
inline constexpr Count largest_count = Count{1} << 53;

// A count, a priority or an amount.
class IntegerOperand {
public:
    struct Range {
        const char* what = "";  // "the number of units"
        Count least = 0;
        Count most = largest_integer;

        // Drops the fraction. It is a run-time error if the rest is out of range.
        [[nodiscard, gnu::always_inline]] Count check(double number) const {
            const Count whole = std::abs(number) <= largest_count ? static_cast<Count>(number) : least - 1;
            if (whole < least || whole > most) {
                fail_outside(number);
            }
            return whole;
        }
        [[noreturn]] void fail_outside(double number) const;
    };

    IntegerOperand() = default;
    // An omitted operand reads as `if_omitted`.
    IntegerOperand(Operand operand, Range range, Count if_omitted);

    [[nodiscard]] bool is_given() const { return operand_.is_given(); }
    // True if translation can tell its value, which known() then gives.
    [[nodiscard]] bool is_known() const { return constant_ != unknown; }
    [[nodiscard]] Count known() const { return is_known() ? constant_ : 0; }
    [[nodiscard]] bool is_always(Count number) const { return constant_ == number; }
    [[nodiscard]] const Operand& operand() const { return operand_; }
    [[gnu::always_inline]] Count operator()(Run& run) const {
        if (is_known()) [[likely]] {
            return constant_;
        }
        return compute(run);
    }

    Span span;  // where it is written

private:
    static constexpr Count unknown = std::numeric_limits<std::int32_t>::min();  // below every range

    Count compute(Run& run) const;

    Count constant_ = 0;
    Operand operand_;
    Range range_;
};

struct EntityKind {
    std::string_view noun;
    std::string_view defined_by = {};  // empty for a kind that is created when it is first used
};

inline constexpr EntityKind parameter_kind{"parameter"};
inline constexpr EntityKind random_stream_kind{"random stream"};
inline constexpr EntityKind block_kind{"block", "label"};

template <class T>
constexpr EntityKind kind_of() {
    if constexpr (Defined<T>) {
        return {T::kind, T::defined_by};
    } else {
        return {T::kind};
    }
}

// The number of an entity or a parameter: written out, named or computed.
class Specifier {
public:
    Specifier() = default;
    // `name` is no_name unless the operand is just that name. Only a literal or a name has a slot.
    Specifier(std::string_view noun, Operand operand, NameId name = no_name, Slot slot = 0);

    [[nodiscard]] bool is_given() const { return operand_.is_given(); }
    [[nodiscard]] std::string_view kind() const { return noun_; }
    [[nodiscard]] Slot slot() const { return slot_; }
    // That of the parameter which holds the number, as in QUEUE P1 or FN*1. Otherwise 0.
    [[nodiscard]] Slot parameter_slot() const { return parameter_slot_; }
    [[nodiscard]] NameId name() const { return name_; }
    [[nodiscard]] const Operand& operand() const { return operand_; }

    [[gnu::always_inline]] EntityNumber operator()(Run& run) const {
        if (literal_ > 0) {
            return literal_;
        }
        const EntityNumber named = is_named_ ? run.names.entity_number(name_) : 0;
        return named > 0 ? named : compute(run);
    }

    // What to call the entity that has this number, or else an empty string.
    [[nodiscard]] std::string name_for(const Run& run, EntityNumber number) const;
    void remember(Run& run, Entity& entity) const;
    [[noreturn]] void fail_undefined(const Run& run, EntityNumber number, std::string_view defined_by) const;

    Span span;  // where it is written

private:
    EntityNumber compute(Run& run) const;

    Slot slot_ = 0;
    Slot parameter_slot_ = 0;
    EntityNumber literal_ = 0;
    NameId name_ = no_name;
    bool is_named_ = name_ != no_name && slot_ != 0;
    Operand operand_;
    std::string_view noun_;
};

// An entity. One that is named or numbered in the text is looked up once in a run.
template <class T>
class Ref {
public:
    Ref() = default;
    explicit Ref(Specifier specifier) : specifier_(std::move(specifier)) {}

    [[nodiscard]] bool is_given() const { return specifier_.is_given(); }
    [[nodiscard]] const Specifier& specifier() const { return specifier_; }

    [[gnu::always_inline]] T& operator()(Run& run) const {
        Entity* known = run.bound(specifier_.slot());
        if (known != nullptr) [[likely]] {
            return static_cast<T&>(*known);
        }
        return look_up(run);
    }

    // Null unless it can be found with no call. An entity that is not named is nearly always one whose number a
    // parameter holds, and finding that here takes 34 instructions, in place of 130.
    [[gnu::always_inline]] T* at_hand(Run& run) const {
        if (Entity* known = run.bound(specifier_.slot())) [[likely]] {
            return static_cast<T*>(known);
        }
        const Value* number = run.bound_parameter(specifier_.parameter_slot());
        return number != nullptr && number->is_integer()
                   ? run.entities.find_low<T>(static_cast<EntityNumber>(number->number()))
                   : nullptr;
    }

    // True if every transaction would find the same one. It must just have been found.
    [[nodiscard]] bool is_same_for_all(Run& run) const { return specifier_.operand().inputs(run).is_same_for_all(); }

    // For the command that defines it: finds it or makes it.
    T& define(Run& run) const { return obtain(run, specifier_(run)); }

private:
    T& obtain(Run& run, EntityNumber number) const {
        T* found = run.entities.find<T>(number);
        return found != nullptr ? *found : run.entities.obtain<T>(number, specifier_.name_for(run, number));
    }

    [[gnu::noinline]] T& look_up(Run& run) const {
        T* found = at_hand(run);
        return found != nullptr ? *found : look_up_any(run);
    }

    [[gnu::noinline]] T& look_up_any(Run& run) const {
        const EntityNumber number = specifier_(run);
        if constexpr (Defined<T>) {
            if (run.entities.find<T>(number) == nullptr) {
                specifier_.fail_undefined(run, number, T::defined_by);
            }
        }
        T& entity = obtain(run, number);
        if (specifier_.slot() != 0) {
            specifier_.remember(run, entity);
        }
        return entity;
    }

    Specifier specifier_;
};

[[noreturn]] void fail_missing_parameter(const Run& run, const Transaction& transaction, EntityNumber number);

// A parameter that must have been written before.
inline Value& parameter_of(const Run& run, Transaction& transaction, EntityNumber number) {
    Value* value = transaction.parameters().find(number);
    if (value == nullptr) {
        fail_missing_parameter(run, transaction, number);
    }
    return *value;
}

// The same, of the active transaction.
Value& look_up_parameter(Run& run, const Specifier& parameter);
[[gnu::always_inline]] inline Value& parameter_of_active(Run& run, const Specifier& parameter) {
    Value* bound = run.bound_parameter(parameter.slot());
    return bound != nullptr ? *bound : look_up_parameter(run, parameter);
}

// A run-time error unless the model has a block with that number.
BlockNumber checked_block(const Run& run, double number);

// Where a transaction may be sent.
class Destination {
public:
    Destination() = default;
    Destination(Operand operand, BlockNumber block_count);

    [[nodiscard]] bool is_given() const { return operand_.is_given(); }
    // no_block unless translation can tell which block it is.
    [[nodiscard]] BlockNumber known() const { return known_; }
    // True if it is known, or omitted.
    [[nodiscard]] bool is_fixed() const { return known_ != no_block || !is_given(); }

    BlockNumber operator()(Run& run) const {
        return known_ != no_block ? known_ : checked_block(run, operand_.number(run));
    }
    // Not checked, since no transaction may ever go there. If omitted, it is the transaction's next block.
    [[nodiscard]] double candidate(Run& run, const Transaction& transaction) const {
        return is_given() ? operand_.number(run) : transaction.next_block;
    }
    // Does nothing if it was omitted.
    [[gnu::always_inline]] void send(Run& run, Transaction& transaction) const {
        if (known_ != no_block) [[likely]] {
            transaction.next_block = known_;
        } else if (is_given()) {
            transaction.next_block = (*this)(run);
        }
    }

private:
    BlockNumber known_ = no_block;
    Operand operand_;
};

// One cell of a matrix, as an operand reads it or a statement writes it.
class CellRef {
public:
    // MX$Grid(1,2) reaches into a matrix of any shape, but Grid[1,2] must give every index.
    enum class Indices { first_two, all };

    CellRef() = default;
    CellRef(Ref<Matrix> matrix, std::vector<Operand> indices, Indices given);
    // A cell of a procedure's temporary matrix.
    CellRef(std::size_t temporary, std::string name, std::vector<Operand> indices);

    // For a row and a column of a MATRIX: its slot. Otherwise 0.
    [[nodiscard]] Slot slot_if_flat() const { return indices_.size() == 2 ? matrix_.specifier().slot() : 0; }
    [[nodiscard]] const std::vector<Operand>& indices() const { return indices_; }
    [[nodiscard]] Inputs inputs_of_address(Run& run) const;

    const Value& read(Run& run) const;
    // The suffix is '+', '-' or 0.
    void write(Run& run, char suffix, const Operand& amount) const;

private:
    struct Address {
        Matrix* matrix;  // null for a temporary
        boost::container::small_vector<Count, Cells::max_dimensions> indices;
    };

    Address address(Run& run) const;
    Value& at(Run& run, const Address& address) const;

    Ref<Matrix> matrix_;
    std::vector<Operand> indices_;
    Indices given_ = Indices::all;
    std::size_t temporary_ = 0;
    std::string temporary_name_;
};

class CellRead final : public Expression {
public:
    explicit CellRead(CellRef cell) : cell_(std::move(cell)) {}

    [[nodiscard]] const CellRef& cell() const { return cell_; }

    double number(Run& run) const override { return number_of(cell_.read(run), run); }
    Value value(Run& run) const override { return cell_.read(run); }
    void list_inputs(Run& run, Inputs& inputs, Sense /*sense*/) const override {
        list_stored_value(*this, cell_.inputs_of_address(run), run, inputs);
    }

private:
    CellRef cell_;
};

// The attribute P. It has a class of its own so that a block can recognise it, and test waiting transactions directly.
class ParameterRead final : public Expression {
public:
    explicit ParameterRead(Specifier parameter) : parameter_(std::move(parameter)) {}

    // Null unless the operand is a bare P, with a name or a number.
    static const ParameterRead* behind(const Operand& operand) {
        const auto* read = dynamic_cast<const ParameterRead*>(operand.expression().get());
        return read != nullptr && read->parameter_.slot() != 0 ? read : nullptr;
    }

    [[nodiscard]] const Specifier& parameter() const { return parameter_; }

    double number(Run& run) const override {
        const Value* bound = run.bound_parameter(parameter_.slot());
        return bound != nullptr && bound->is_number() ? bound->number() : any_number(run);
    }
    Value value(Run& run) const override { return parameter_of_active(run, parameter_); }

    void list_inputs(Run& run, Inputs& inputs, Sense /*sense*/) const override {
        inputs.has_transaction = true;
        inputs.has_unknown = inputs.has_unknown || run.parameters_evolve;
        parameter_.operand().list_inputs(run, inputs);
    }

private:
    // Kept apart, so that the usual read saves no registers.
    [[gnu::noinline]] double any_number(Run& run) const { return number_of(look_up_parameter(run, parameter_), run); }

    Specifier parameter_;
};

}  // namespace simrun::engine
