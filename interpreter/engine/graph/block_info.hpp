// What a block says about itself, as plain data. Checks and diagrams read this, and know no block by its name.
//
// Operands records each destination and each entity that a block asks for. The block's constructor adds the rest. If it
// adds nothing, readers assume that it may hold any transaction, and may do anything to its entities.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/graph/reference.hpp"

namespace simrun::engine {

// The outlines of the GPSS textbooks.
enum class BlockShape {
    box,
    arch,
    oval,
    diamond,
    rounded,
    widening,
    narrowing,
    // A box with a small figure on its right side, which stands for the entity.
    triangle_up,
    triangle_down,
    double_triangle_up,
    double_triangle_down,
    circle_low,
    circle_high,
    dome,
    bowl,
    square_low,
    square_high,
    square,
    histogram,
};

// A block that a transaction may be sent to.
struct Successor {
    BlockNumber block = no_block;  // no_block if it is computed, and so could be any
    bool is_exit = false;          // taken only in some cases, and perhaps never
    bool is_for_others = false;    // the block sends other transactions there, such as the copies of a SPLIT
    Operand share = {};            // the probability of this way, if it is chosen at random
};

// A time, as GENERATE and ADVANCE write it. At most one of the last two is given.
struct Duration {
    Operand mean;
    Operand spread = {};
    Operand factor = {};
};

struct EntityUse {
    enum class Action {
        unknown,
        takes,
        gives_back,
        makes_unavailable,
        makes_available,
        puts_in,    // the transaction itself goes onto a user chain, or into a place
        takes_out,  // any transaction may be taken from there
    };

    Specifier entity;
    Action action = Action::unknown;
    IntegerOperand units = {};        // 1 if it is not given
    std::string_view undone_by = {};  // the verb of the block that gives back, or makes available
};

// Which of the transactions that come to a block go on from it.
enum class Passage {
    unknown,
    all,             // each one, sooner or later
    on_condition,    // those for which the state of the model allows it
    with_relatives,  // each one, when others of its assembly set have come
    one_of_a_set,    // the others of its assembly set end here
};

struct BlockInfo {
    BlockShape shape = BlockShape::box;

    // ---- Where transactions go
    Passage passage = Passage::unknown;
    bool falls_through = true;               // it may lead to the block below
    std::vector<Successor> successors = {};  // all the other ways out
    bool is_source = false;                  // transactions start here, and none may enter from above
    bool ends_transaction = false;
    bool makes_copies = false;
    bool may_end_run = false;
    bool may_cut_service_short = false;  // it can send another transaction away from its service

    // ---- Time
    std::optional<Duration> delay = {};
    std::optional<Duration> time_between_arrivals = {};  // of a source that never stops

    // ---- Entities
    std::vector<EntityUse> entities = {};

    template <class T>
    void takes(const Ref<T>& entity, std::string_view undone_by, const IntegerOperand& units = {}) {
        does({entity.specifier(), EntityUse::Action::takes, units, undone_by});
        passage = Passage::all;
    }

    template <class T>
    void gives_back(const Ref<T>& entity, const IntegerOperand& units = {}) {
        does({entity.specifier(), EntityUse::Action::gives_back, units});
    }

    void does(const EntityUse& use) {
        std::erase_if(entities, [&](const EntityUse& each) { return each.entity.span == use.entity.span; });
        entities.push_back(use);
    }

    void delays(const Duration& duration) {
        delay = duration;
        passage = Passage::all;
    }

    void may_go_anywhere() { successors.push_back({.block = no_block, .is_exit = true}); }
};

}  // namespace simrun::engine
