// Long lists of numbers travel as bytes, which the page reads as a typed array.
#pragma once

#include <vector>

#include "apps/web/module/json.hpp"

namespace simrun::apps {

template <class Number>
Json packed(const std::vector<Number>& numbers) {
    return binary_of({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
}

}  // namespace simrun::apps
