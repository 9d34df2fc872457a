// A translated model. It never changes, so any number of runs can share it.
#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/graph/block.hpp"
#include "engine/graph/command.hpp"
#include "engine/graph/flow_graph.hpp"
#include "engine/graph/outline.hpp"
#include "engine/graph/symbols.hpp"
#include "engine/nets/net_plan.hpp"
#include "source/source_map.hpp"

namespace simrun::engine {

struct PlacedBlock {
    std::unique_ptr<const Block> block;
    std::string_view verb;
    NameId label = no_name;
    Span span;
};

// The commands of one text: the model's file, or something typed after it.
struct Script {
    struct NamedProcedure {
        NameId name;
        std::shared_ptr<const Procedure> procedure;
    };
    struct Line {
        Command command;
        Span span;
    };

    std::vector<NamedProcedure> procedures;
    std::vector<Line> lines;
    // How many names had been met by its end. A report lists no name from a later script.
    std::size_t name_count = 0;
};

// What a command typed during a session adds to.
struct Vocabulary {
    SourceMap sources;
    Symbols symbols;
    bool has_met_space_after_comma = false;  // that is reported only once
};

struct Model {
    Vocabulary vocabulary;
    std::vector<PlacedBlock> blocks;
    FlowGraph flow{0};
    std::vector<Script> scripts;
    NetPlan net;
    Outline outline;
    std::set<std::string> instances;  // their full names
    // False if no transaction could ever reach a block that lowers the termination count.
    bool can_end = true;
    // The definitions whose value a run may override: RATE for an EQU, S$DOCK for a STORAGE, X$STOCK or LS$OPEN
    // for an INITIAL, and MAIN.LIMIT for an argument of an instance.
    std::set<std::string> settable;

    [[nodiscard]] BlockNumber block_count() const { return static_cast<BlockNumber>(blocks.size()); }
    [[nodiscard]] const PlacedBlock& block(BlockNumber number) const { return blocks[number - 1]; }
};

}  // namespace simrun::engine
