#include "engine/entities/stored.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/kernel/run_error.hpp"

namespace simrun::engine {

Cells::Cells(std::vector<Count> sizes, const Value& initial) : sizes_(std::move(sizes)) {
    Count count = 1;
    for (const Count size : sizes_) {
        if (size > max_cells / count) {
            throw RunError(fmt::format("a matrix cannot have more than {} cells", max_cells),
                           "this limit is fixed; check the sizes, or use several matrices", Code::fixed_limit);
        }
        count *= size;
    }
    values_.assign(count, initial);
    if (sizes_.size() == 2) {
        rows_end_ = static_cast<double>(sizes_[0] + 1);
        columns_end_ = static_cast<double>(sizes_[1] + 1);
    }
}

void Cells::fill(const Value& value) {
    std::fill(values_.begin(), values_.end(), value);
}

Value& Cells::at(std::span<const Count> indices, std::string_view name) {
    Count offset = 0;
    for (std::size_t dimension = 0; dimension < std::max(sizes_.size(), indices.size()); ++dimension) {
        const Count index = dimension < indices.size() ? indices[dimension] : 1;
        const Count size = dimension < sizes_.size() ? sizes_[dimension] : 1;
        if (index < 1 || index > size) {
            throw RunError(fmt::format("matrix {} has no cell ({}); its size is {}", name, fmt::join(indices, ","),
                                       fmt::join(sizes_, " by ")));
        }
        offset = offset * size + index - 1;
    }
    return values_[offset];
}

}  // namespace simrun::engine
