// Things that a model knows by number, made on first use. Their addresses never change.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "engine/kernel/types.hpp"

namespace simrun::engine {

template <class T>
class NumberMap {
public:
    [[nodiscard, gnu::always_inline]] T* find(EntityNumber number) const {
        return number < 2 * first_system_number ? find_low(number) : find_high(number);
    }
    // Null for an unusually high number too.
    [[nodiscard, gnu::always_inline]] T* find_low(EntityNumber number) const {
        const auto index = static_cast<std::size_t>(number);
        if (index < low_.size()) [[likely]] {
            return low_[index];
        }
        return index - first_system_number < named_.size() ? named_[index - first_system_number] : nullptr;
    }

    T& add(EntityNumber number, std::unique_ptr<T> item) {
        T* added = items_.emplace_back(std::move(item)).get();
        if (number >= 2 * first_system_number) {
            high_.emplace(number, added);
            return *added;
        }
        std::vector<T*>& array = number < first_system_number ? low_ : named_;
        const std::size_t index = number % first_system_number;
        array.resize(std::max(array.size(), index + 1));
        return *(array[index] = added);
    }

    // In order of creation.
    [[nodiscard]] auto begin() const { return items_.begin(); }
    [[nodiscard]] auto end() const { return items_.end(); }

private:
    [[nodiscard, gnu::noinline]] T* find_high(EntityNumber number) const {
        const auto found = high_.find(number);
        return found == high_.end() ? nullptr : found->second;
    }

    // Models count their entities from 1, or give them names. So most numbers can index one of two arrays.
    std::vector<T*> low_;
    std::vector<T*> named_;
    boost::unordered_flat_map<EntityNumber, T*> high_;
    std::vector<std::unique_ptr<T>> items_;
};

}  // namespace simrun::engine
