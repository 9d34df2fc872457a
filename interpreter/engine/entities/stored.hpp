// The entities that only hold what is stored in them: savevalues, logic switches and matrices.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "engine/kernel/entity.hpp"
#include "engine/kernel/value.hpp"

namespace simrun::engine {

class Savevalue : public Entity {
public:
    static constexpr std::string_view kind = "savevalue";
    using Entity::Entity;

    Value value = Value::integer(0);

    void erase() { value = Value::integer(0); }
};

class LogicSwitch : public Entity {
public:
    static constexpr std::string_view kind = "logic switch";
    using Entity::Entity;

    bool set = false;

    void erase() { set = false; }
};

// The cells of a MATRIX or of a procedure's temporary matrix. The last index runs fastest.
class Cells {
public:
    static constexpr std::size_t max_dimensions = 6;
    // 1.6 GB.
    static constexpr Count max_cells = 100'000'000;

    Cells() = default;
    Cells(std::vector<Count> sizes, const Value& initial);

    [[nodiscard]] const std::vector<Count>& sizes() const { return sizes_; }
    [[nodiscard]] const std::vector<Value>& values() const { return values_; }
    void fill(const Value& value);

    // Indices start at 1, and any left out are 1. `name` is for the message if there is no such cell.
    Value& at(std::span<const Count> indices, std::string_view name);
    // Null unless it has two dimensions and that cell.
    [[gnu::always_inline]] Value* find(double row, double column) {
        const bool has_cell = row >= 1 && column >= 1 && row < rows_end_ && column < columns_end_;
        return has_cell ? &values_[(static_cast<Count>(row) - 1) * sizes_[1] + static_cast<Count>(column) - 1]
                        : nullptr;
    }

private:
    std::vector<Count> sizes_;
    // One more than each size, if there are two. Otherwise 0.
    double rows_end_ = 0;
    double columns_end_ = 0;
    std::vector<Value> values_;
};

class Matrix : public Entity {
public:
    static constexpr std::string_view kind = "matrix";
    static constexpr std::string_view defined_by = "MATRIX";
    using Entity::Entity;

    Cells cells;

    void erase() { cells.fill(Value::integer(0)); }
};

}  // namespace simrun::engine
