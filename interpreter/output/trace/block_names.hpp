// Blocks as people name them, and as traces and the console show them.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "engine/graph/model.hpp"

namespace simrun::output {

// Something that the user asked for makes no sense. The message says why, and what would.
class BadRequest : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Nothing unless all of `text` is digits.
std::optional<Count> whole_number_in(std::string_view text);

// The block with this label or number. Throws BadRequest.
BlockNumber block_named(const Model& model, std::string_view text);

struct BlockPlace {
    std::string label;
    std::string file;
    std::size_t line = 0;
    std::string short_position;  // the line, after the file if that is an included one
    std::string statement;       // with its label, single spaces and no control characters
};

BlockPlace place_of(const Model& model, BlockNumber block);

// Where each place, transition and event is declared, by its full name. No statement is given.
std::map<std::string, BlockPlace> places_of_net_parts(const Model& model);

}  // namespace simrun::output
