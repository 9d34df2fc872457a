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
    [[nodiscard]] T* find(EntityNumber number) const {
        if (static_cast<std::size_t>(number) < low_.size()) [[likely]] {
            return low_[number];
        }
        return find_high(number);
    }

    T& add(EntityNumber number, std::unique_ptr<T> item) {
        T* added = items_.emplace_back(std::move(item)).get();
        if (number >= first_high_number) {
            high_.emplace(number, added);
            return *added;
        }
        low_.resize(std::max<std::size_t>(low_.size(), number + 1));
        return *(low_[number] = added);
    }

    // In order of creation.
    [[nodiscard]] auto begin() const { return items_.begin(); }
    [[nodiscard]] auto end() const { return items_.end(); }

private:
    // Models count their entities from 1, so most numbers can index an array.
    static constexpr EntityNumber first_high_number = 8192;

    [[nodiscard, gnu::noinline]] T* find_high(EntityNumber number) const {
        const auto found = high_.find(number);
        return found == high_.end() ? nullptr : found->second;
    }

    std::vector<T*> low_;
    boost::unordered_flat_map<EntityNumber, T*> high_;
    std::vector<std::unique_ptr<T>> items_;
};

}  // namespace simrun::engine
