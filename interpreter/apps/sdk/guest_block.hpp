// A block whose action is supplied by a program that uses the library.
#pragma once

#include <functional>
#include <simrun/simrun.hpp>
#include <string_view>
#include <vector>

#include "compiler/language.hpp"

namespace simrun::apps {

struct GuestBlockType {
    std::vector<BlockOperand> operands;
    std::function<double(Visit&)> action;  // returns the delay
    bool takes_time = false;
};

// Throws std::invalid_argument.
void add_guest_block(Language& language, std::string_view verb, GuestBlockType type);

}  // namespace simrun::apps
