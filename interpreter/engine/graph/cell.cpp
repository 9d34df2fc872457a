#include "engine/graph/cell.hpp"

#include <utility>

#include "engine/graph/arithmetic.hpp"

namespace simrun::engine {

CellRef::CellRef(Ref<Matrix> matrix, std::vector<Operand> indices, Indices given)
    : matrix_(std::move(matrix)), indices_(std::move(indices)), given_(given) {}

CellRef::CellRef(std::size_t temporary, std::string name, std::vector<Operand> indices)
    : indices_(std::move(indices)), temporary_(temporary), temporary_name_(std::move(name)) {}

CellRef::Address CellRef::address(Run& run) const {
    Address found;
    found.matrix = matrix_.is_given() ? &matrix_(run) : nullptr;
    for (const Operand& index : indices_) {
        found.indices.push_back(truncated(held_whole(run.kinks, index.number(run))));
    }
    return found;
}

Value& CellRef::at(Run& run, const Address& address) const {
    Cells& cells = address.matrix != nullptr ? address.matrix->cells : run.frame->matrices[temporary_];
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
        const double row = held_whole(run.kinks, indices_[0].number(run));
        const double column = held_whole(run.kinks, indices_[1].number(run));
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
