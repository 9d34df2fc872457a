// Printing reals as GPSS World does.
#pragma once

#include <string>

#include "namespaces.hpp"

namespace simrun::source {

// `value` with that many decimals. An exact half rounds away from zero, where printf would round it to even.
std::string fixed(double value, int decimals);

}  // namespace simrun::source
