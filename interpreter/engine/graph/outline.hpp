// What the compiler has seen in a model's text beyond the block graph. No run needs it; checks and diagrams do.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/graph/means.hpp"
#include "source/span.hpp"

namespace simrun::engine {

// A statement that a diagram shows.
struct WrittenStatement {
    enum class Kind { block, place, transition, instance };

    Kind kind = Kind::block;
    std::string_view verb;
    std::string label;       // as written, in upper case; empty if there is none
    std::string full_label;  // with the path of its instance
    Span span;
    Span operands;
    std::string component = {};           // of an instance
    std::vector<NameId> new_tokens = {};  // the places in which its operands make tokens
};

// What a word means inside an instance of a component, if that differs from its text.
struct Substitution {
    Span word;
    std::string name;              // in full
    std::optional<Span> argument;  // if it stands for a value
    bool needs_parentheses = false;
};

// How often a name is written, and as what.
struct NameUse {
    std::optional<Span> first;
    bool is_repeated = false;
    bool is_result = false;               // it stores a value, which is useful even if the model never reads it
    std::vector<std::string_view> kinds;  // of the entities that it names, if they need no definition
};

// An SNA such as R*2, which looks like a product.
struct IndirectSna {
    Span span;
    std::string sna_class;
    std::string parameter;
    std::string full_name;  // what the class would mean there as a name
    bool is_local = false;  // a procedure or a component has a variable of that name
};

// A block or a call that works on a data stream.
struct StreamUse {
    enum class Action { open, write, close };

    Action action = Action::open;
    std::optional<double> stream;  // nothing if it is computed
    BlockNumber block = no_block;  // no_block for a call
    bool has_exit = false;
    std::optional<std::string> file = {};  // nothing if it is computed
    Span file_span = {};
};

struct Outline {
    std::vector<WrittenStatement> statements;                   // in text order, with each instance expanded
    std::map<FileId, std::vector<Substitution>> substitutions;  // by instance, each in text order
    Definitions definitions;
    std::vector<NameUse> names;  // by name; it may lack the last ones
    std::vector<IndirectSna> indirect_snas;
    std::set<std::string> parameters;  // the names and numbers of those that blocks work on
    std::vector<StreamUse> streams;    // in text order
    std::vector<Operand> time_steps;
    char multiplication_sign = '#';
    bool may_halt = false;  // a command may halt the run before its count is used up
};

}  // namespace simrun::engine
