// What a diagram shows: a model's blocks, places and transitions, the arrows between them, and who holds them.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/graph/model.hpp"

namespace simrun::output {

// Invariant: parts are in text order, so those of an instance and of the instances inside it are one stretch.
struct Structure {
    struct Part {
        using Kind = WrittenStatement::Kind;

        Kind kind;
        const WrittenStatement* statement;
        std::size_t row;                          // among those of its kind, as in a Result
        std::size_t instance;                     // the innermost
        const NetPlan::Reader* reader = nullptr;  // of a transition or a TAKE
        bool computes = false;                    // has a destination that only the run knows
        int ways_in = 0;                          // of a block
        int ways_out = 0;                         // of a block, to other blocks
    };
    struct Link {
        std::string label = {};     // the number of a transition's input or output, where it matters
        bool is_main = false;       // leads to the block below, and so is best kept straight
        bool is_new_token = false;  // stands for a call of NewToken
    };
    struct Instance {
        std::string name;                             // in full
        const WrittenStatement* statement = nullptr;  // null for the model itself
        std::size_t parent = 0;
        std::size_t first = 0;  // its parts
        std::size_t last = 0;
        std::vector<std::size_t> children = {};  // those that have parts

        [[nodiscard]] bool holds(std::size_t part) const { return first <= part && part < last; }
        [[nodiscard]] const std::string& component() const { return statement->component; }
    };

    std::vector<Part> parts;
    std::map<std::pair<std::size_t, std::size_t>, Link> links;  // by the parts at its ends
    std::vector<Instance> instances;                            // the first is the model itself
    bool has_computed_jump = false;
};

// The model must have no errors, and outlive the result.
Structure structure_of(const Model& model);

}  // namespace simrun::output
