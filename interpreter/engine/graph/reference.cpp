#include "engine/graph/reference.hpp"

#include <utility>

#include "engine/graph/operand.hpp"

namespace simrun::engine {
namespace {

// As a number with its fraction dropped would be.
bool is_within(double number, Count least, Count most) {
    return std::trunc(number) >= static_cast<double>(least) && std::trunc(number) <= static_cast<double>(most);
}

[[noreturn]] void fail_out_of_range(std::string_view what, double number, Count least, Count most) {
    if (number < static_cast<double>(least)) {
        fail("{} is {}, but must be {} or more", what, number, least);
    }
    fail("{} is {}, but must be {} or less", what, number, most);
}

std::string name_or_number(const std::string& name, EntityNumber number) {
    return name.empty() ? std::to_string(number) : name;
}

}  // namespace

IntegerOperand::IntegerOperand(Operand operand, Range range, Count if_omitted)
    : constant_(if_omitted), operand_(std::move(operand)), range_(range) {
    if (operand_.is_given()) {
        const bool is_valid = operand_.is_constant() && is_within(operand_.constant(), range_.least, range_.most);
        constant_ = is_valid ? truncated(operand_.constant()) : unknown;
    }
}

Count IntegerOperand::compute(Run& run) const {
    return range_.check(operand_.number(run));
}

void IntegerOperand::Range::fail_outside(double number) const {
    fail_out_of_range(what, number, least, most);
}

Specifier::Specifier(std::string_view noun, Operand operand, NameId name, Slot slot)
    : slot_(slot), name_(name), operand_(std::move(operand)), noun_(noun) {
    if (operand_.is_constant() && is_within(operand_.constant(), 1, largest_integer)) {
        literal_ = static_cast<EntityNumber>(operand_.constant());
    } else if (const ParameterRead* read = ParameterRead::behind(operand_)) {
        parameter_slot_ = read->parameter().slot();
    }
}

EntityNumber Specifier::compute(Run& run) const {
    const double number = operand_.number(run);
    if (number < 1 || number >= largest_integer + 1) {
        fail_out_of_range(fmt::format("the number of the {}", noun_), number, 1, largest_integer);
    }
    return static_cast<EntityNumber>(number);
}

std::string Specifier::name_for(const Run& run, EntityNumber number) const {
    if (name_ != no_name) {
        return run.names.text(name_);
    }
    return literal_ > 0 ? std::string() : run.names.name_numbered(number);
}

void Specifier::remember(Run& run, Entity& entity) const {
    run.bind(slot_, name_, entity);
}

void Specifier::fail_undefined(const Run& run, EntityNumber number, std::string_view defined_by) const {
    const bool is_of_net = noun_ == nets::Place::kind || noun_ == nets::Transition::kind || noun_ == nets::Event::kind;
    if (is_of_net && !run.net.primed) {
        throw RunError(fmt::format("{} {} does not exist yet", noun_, name_or_number(name_for(run, number), number)),
                       "places, transitions and events are made by the first START");
    }
    throw RunError(
        fmt::format("{} {} is not defined", noun_, name_or_number(name_for(run, number), number)),
        fmt::format("its {} statement must come before the START, and after any EQU that numbers it", defined_by));
}

void fail_missing_parameter(const Run& run, const Transaction& transaction, EntityNumber number) {
    const std::string name = run.names.name_or_number(number);
    throw RunError(fmt::format("transaction {} has no parameter {}", transaction.number, name),
                   fmt::format("give it a value first, as with ASSIGN {},0", name));
}

Value& look_up_parameter(Run& run, const Specifier& parameter) {
    const EntityNumber number = parameter(run);
    Value& value = parameter_of(run, run.subject(), number);
    if (parameter.slot() != 0) {
        run.bind(parameter.slot(), parameter.name(), run.active->parameters().place_of(number));
    }
    return value;
}

BlockNumber checked_block(const Run& run, double number) {
    if (number >= 1 && number < run.block_count() + 1) {
        return static_cast<BlockNumber>(number);
    }
    if (is_within(number, 1, largest_integer)) {
        const std::string name = run.names.name_numbered(static_cast<EntityNumber>(number));
        if (!name.empty()) {
            fail("no block has the label {}", name);
        }
    }
    fail("there is no block {}: the model's blocks are 1 to {}", number, run.block_count());
}

Destination::Destination(Operand operand, BlockNumber block_count) : operand_(std::move(operand)) {
    if (operand_.is_constant() && is_within(operand_.constant(), 1, block_count)) {
        known_ = static_cast<BlockNumber>(operand_.constant());
    }
}

CellRef::CellRef(Ref<Matrix> matrix, std::vector<Operand> indices, Indices given)
    : matrix_(std::move(matrix)), indices_(std::move(indices)), given_(given) {}

CellRef::CellRef(std::size_t temporary, std::string name, std::vector<Operand> indices)
    : indices_(std::move(indices)), temporary_(temporary), temporary_name_(std::move(name)) {}

Inputs CellRef::inputs_of_address(Run& run) const {
    Inputs inputs = matrix_.specifier().operand().inputs(run);
    for (const Operand& index : indices_) {
        index.list_inputs(run, inputs);
    }
    return inputs;
}

CellRef::Address CellRef::address(Run& run) const {
    Address found;
    found.matrix = matrix_.is_given() ? &matrix_(run) : nullptr;
    for (const Operand& index : indices_) {
        found.indices.push_back(truncated(held_whole_part(run.kinks, index.number(run))));
    }
    return found;
}

Value& CellRef::at(Run& run, const Address& address) const {
    Cells& cells = address.matrix != nullptr ? address.matrix->cells : run.frame.matrix(temporary_);
    const std::string& name = address.matrix != nullptr ? address.matrix->name() : temporary_name_;
    if (Value* cell = indices_.size() == 2 ? cells.find(address.indices[0], address.indices[1]) : nullptr) {
        return *cell;
    }
    if (given_ == Indices::all && indices_.size() != cells.sizes().size()) {
        fail("matrix {} takes {} indices, not {}", name, cells.sizes().size(), indices_.size());
    }
    return cells.at({address.indices.data(), address.indices.size()}, name);
}

const Value& CellRef::read(Run& run) const {
    // Nearly every read is of a row and a column of a MATRIX.
    if (indices_.size() == 2 && matrix_.is_given()) {
        Matrix& matrix = matrix_(run);
        const double row = held_whole_part(run.kinks, indices_[0].number(run));
        const double column = held_whole_part(run.kinks, indices_[1].number(run));
        run.chains.retry.read(matrix);
        const Value* cell = matrix.cells.find(row, column);
        return cell != nullptr ? *cell : at(run, {&matrix, {truncated(row), truncated(column)}});
    }
    const Address found = address(run);
    if (found.matrix != nullptr) {
        run.chains.retry.read(*found.matrix);
    }
    return at(run, found);
}

void CellRef::write(Run& run, char suffix, const Operand& amount) const {
    const Address found = address(run);
    Value value = amount.value(run);
    if (found.matrix != nullptr) {
        run.check_changeable();
    }
    update(run, at(run, found), suffix, std::move(value));
    if (found.matrix != nullptr) {
        run.chains.changed(*found.matrix);
    }
}

}  // namespace simrun::engine
