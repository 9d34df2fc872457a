// A run's statistics at one moment, as plain data. Rows are in the order in which they print.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "namespaces.hpp"

namespace simrun::session {

enum class Section {
    names,
    blocks,
    facilities,
    queues,
    storages,
    tables,
    user_chains,
    transaction_groups,
    numeric_groups,
    switches,
    savevalues,
    matrices,
    places,
    transitions,
    events,
    deadlocks,
    clock,
    current_chain,
    future_chain,
};

// What a name, savevalue, parameter or matrix cell holds: nothing (UNSPECIFIED), a number or a string.
using Datum = std::variant<std::monostate, double, std::string>;

struct NameRow {
    std::string name;
    Datum value;
};

struct BlockRow {
    std::string label;
    std::int64_t location = 0;
    std::string type;
    std::int64_t entries = 0;
    std::int64_t current = 0;
    std::int64_t retry = 0;
};

// In each entity's row, `name` is the name that it was created under, or else its number.

struct FacilityRow {
    std::string name;
    std::int64_t entries = 0;
    double utilisation = 0;
    double average_time = 0;
    bool available = true;
    std::int64_t owner = 0;
    std::int64_t pending = 0;
    std::int64_t interrupted = 0;
    std::int64_t retry = 0;
    std::int64_t delay = 0;
};

struct QueueRow {
    std::string name;
    std::int64_t maximum = 0;
    std::int64_t content = 0;
    std::int64_t entries = 0;
    std::int64_t zero_entries = 0;
    double average_content = 0;
    double average_time = 0;
    double average_nonzero_time = 0;
    std::int64_t retry = 0;
};

struct StorageRow {
    std::string name;
    std::int64_t capacity = 0;
    std::int64_t remaining = 0;
    std::int64_t minimum = 0;
    std::int64_t maximum = 0;
    std::int64_t entries = 0;
    bool available = true;
    double average_content = 0;
    double utilisation = 0;
    std::int64_t retry = 0;
    std::int64_t delay = 0;
};

struct ClassRow {
    std::optional<double> above;  // absent for the lowest class
    std::optional<double> up_to;  // absent for the highest
    std::int64_t frequency = 0;
    double cumulative_percent = 0;
};

struct TableRow {
    std::string name;
    double mean = 0;
    double deviation = 0;
    std::int64_t retry = 0;
    std::vector<ClassRow> classes;  // from the first that is not empty to the last
};

struct UserChainRow {
    std::string name;
    std::int64_t size = 0;
    std::int64_t retry = 0;
    double average_content = 0;
    std::int64_t entries = 0;
    std::int64_t maximum = 0;
    double average_time = 0;
};

struct GroupRow {
    std::string name;
    std::int64_t size = 0;
    std::int64_t retry = 0;
};

struct SwitchRow {
    std::string name;
    bool set = false;
    std::int64_t retry = 0;
};

struct SavevalueRow {
    std::string name;
    std::int64_t retry = 0;
    Datum value;
};

struct MatrixRow {
    std::string name;
    std::int64_t retry = 0;
    std::vector<std::int64_t> sizes;
    std::vector<Datum> cells;  // the last index runs fastest
};

struct PlaceRow {
    std::string name;
    std::optional<double> capacity;  // absent if there is no limit
    std::int64_t maximum = 0;
    std::int64_t content = 0;
    std::int64_t entries = 0;
    double average_content = 0;
    double average_time = 0;
    std::int64_t delay = 0;
    std::int64_t retry = 0;
};

struct TransitionRow {
    std::string name;
    std::string kind;
    std::int64_t starts = 0;
    std::int64_t fired = 0;
    std::int64_t interrupted = 0;
    double utilisation = 0;
    double average_time = 0;
    bool busy = false;
    std::int64_t retry = 0;
};

struct EventRow {
    std::string name;
    std::int64_t scheduled = 0;
    std::int64_t runs = 0;
    std::int64_t cancelled = 0;
    std::int64_t pending = 0;
};

struct DeadlockRow {
    std::string name;
    std::string waits;  // TOKEN, ROOM or GUARD
    std::string place;  // - for a guard
};

struct ClockRow {
    std::string name;  // NEXT-EVENT or FIXED-STEP
    double step = 0;
    double model_time = 0;
    double physical_seconds = 0;
    double machine_seconds = 0;
    double largest_lag = 0;
};

struct ParameterRow {
    std::int64_t number = 0;
    std::string name;  // empty for a parameter that is known by its number alone
    Datum value;
};

struct TransactionRow {
    std::int64_t number = 0;
    std::int64_t priority = 0;
    double time = 0;  // the mark time on the current chain, the due time on the future chain
    std::int64_t assembly_set = 0;
    std::int64_t current_block = 0;
    std::int64_t next_block = 0;
    std::vector<ParameterRow> parameters;
};

struct Result {
    double start_time = 0;
    double end_time = 0;
    std::vector<NameRow> names;
    std::vector<BlockRow> blocks;
    std::vector<FacilityRow> facilities;
    std::vector<QueueRow> queues;
    std::vector<StorageRow> storages;
    std::vector<TableRow> tables;
    std::vector<UserChainRow> user_chains;
    std::vector<GroupRow> transaction_groups;
    std::vector<GroupRow> numeric_groups;
    std::vector<SwitchRow> switches;
    std::vector<SavevalueRow> savevalues;
    std::vector<MatrixRow> matrices;
    std::vector<TransactionRow> current_chain;
    std::vector<TransactionRow> future_chain;
    // These print between the matrices and the chains.
    std::vector<PlaceRow> places = {};
    std::vector<TransitionRow> transitions = {};
    std::vector<EventRow> events = {};
    std::vector<DeadlockRow> deadlocks = {};
    std::vector<ClockRow> clocks = {};  // one at most
};

}  // namespace simrun::session
