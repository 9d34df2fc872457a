// Printing reals as GPSS World does.
#pragma once

#include <string>

namespace simrun {

// `value` with that many decimals. An exact half rounds away from zero, where printf would round it to even.
std::string fixed(double value, int decimals);

}  // namespace simrun
