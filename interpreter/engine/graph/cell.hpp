// One cell of a matrix, as an operand reads it or a statement writes it.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <string>
#include <vector>

#include "engine/graph/reference.hpp"

namespace simrun::engine {

class CellRef {
public:
    // MX$Grid(1,2) reaches into a matrix of any shape, but Grid[1,2] must give every index.
    enum class Indices { first_two, all };

    CellRef() = default;
    CellRef(Ref<Matrix> matrix, std::vector<Operand> indices, Indices given);
    // A cell of a procedure's temporary matrix.
    CellRef(std::size_t temporary, std::string name, std::vector<Operand> indices);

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

}  // namespace simrun::engine
