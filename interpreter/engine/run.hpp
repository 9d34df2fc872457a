// Everything that changes while a model runs. The model itself is const, so any number of runs can share it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "engine/entities/block_state.hpp"
#include "engine/entities/entity_table.hpp"
#include "engine/entities/names.hpp"
#include "engine/graph/call_guard.hpp"
#include "engine/graph/operand.hpp"
#include "engine/host.hpp"
#include "engine/integration/kinks.hpp"
#include "engine/kernel/event_chains.hpp"
#include "engine/kernel/random.hpp"
#include "engine/kernel/transaction_pool.hpp"
#include "engine/nets/net.hpp"
#include "engine/settings.hpp"
#include "engine/streams/data_streams.hpp"

namespace simrun::engine {

class Block;
class Continuum;

class Run {
public:
    Run(BlockNumber block_count, const Settings& chosen, Host& outside);
    ~Run();

    const Settings settings;
    Host& host;
    WorldFaults world_faults;
    RandomStreams random;
    RandomStream& transfer_stream;
    EventChains chains;
    TransactionPool transactions;
    Names names;
    EntityTable entities;
    DataStreams data_streams;
    CallGuard call_guard;
    nets::Net net;
    // All that changes between events: see integration/continuum.hpp.
    const std::unique_ptr<Continuum> continuum;
    std::vector<std::shared_ptr<const Procedure>> procedures;  // by name; null where there is none
    std::vector<Count> generated;                              // by block: how many a GENERATE with a limit has made
    std::map<TransactionNumber, Removal> removals;             // of those that are still in the model
    // By block: the function that makes a new transaction enter its GENERATE.
    std::map<BlockNumber, std::function<void(Transaction&)>> generators;

    const Block* const* blocks = nullptr;  // by number
    const Block* tried = nullptr;          // by the active transaction
    // The transaction that operands are evaluated for, if any, and the PLUS call.
    Transaction* active = nullptr;
    Frame frame;
    // Set while a rate is evaluated, or a condition for which a root is sought.
    Kinks* kinks = nullptr;
    // The continuum has work, or has had some. Other models never look at it.
    bool is_hybrid = false;
    bool parameters_evolve = false;
    // The entity that COUNT or SELECT is looking at.
    EntityNumber candidate = 0;

    // Where a string that is not a number has had a warning, and whether it had digits.
    std::set<std::pair<BlockNumber, bool>> misreading_blocks;
    // What the SNA of a mean over no observations reads as. A study varies it, to see what depends on one.
    double empty_mean = 0;

    // True during a peek().
    bool frozen = false;
    // For whatever an expression can change.
    void check_changeable() const {
        if (frozen) {
            throw RunError("an expression that only watches the model must not change it", {}, Code::changes_model);
        }
    }

    // The active transaction, for an operand that needs one.
    [[nodiscard]] Transaction& subject() const {
        if (active == nullptr) {
            fail("there is no active transaction here, so its parameters and attributes cannot be used");
        }
        return *active;
    }

    // ---- Time

    [[nodiscard]] Time now() const { return chains.now(); }
    [[nodiscard]] Time period_start() const { return period_start_; }
    // How long the statistics have been gathered.
    [[nodiscard]] Time period() const { return now() - period_start_; }

    [[nodiscard]] Count termination_count() const { return termination_count_; }
    // A run that ends by the clock goes on when its count is used up. TG1 then stays at 0.
    [[nodiscard]] Count visible_count() const {
        return ends_by_clock() ? std::max<Count>(termination_count_, 0) : termination_count_;
    }
    Count read_termination_count() {
        chains.retry.read(termination_entity_);
        return visible_count();
    }
    void set_termination_count(Count count) {
        termination_count_ = count;
        chains.changed(termination_entity_);
    }

    // With an end time other than end_of_time, the run ends when all events up to that time are done.
    void start(Count termination_count, Time end_time) {
        end_time_ = end_time;
        set_termination_count(termination_count);
    }
    void finish() { start(0, end_of_time); }
    [[nodiscard]] Time end_time() const { return end_time_; }
    [[nodiscard]] bool ends_by_clock() const { return end_time_ != end_of_time; }
    [[nodiscard]] bool is_unfinished() const { return termination_count_ > 0 || ends_by_clock(); }

    // ---- Blocks

    [[nodiscard]] BlockNumber block_count() const { return block_count_; }
    [[nodiscard]] BlockCounts counts(BlockNumber block) const {
        return {entries_[block].count + (block > 0 ? descents_[block - 1].count : 0),
                exits_[block].count + descents_[block].count};
    }

    [[gnu::always_inline]] const Block& block_to_try(const Transaction& transaction) {
        return *(tried = blocks[transaction.next_block]);
    }

    // True if admit() has only to count.
    [[nodiscard]] bool admits_plainly(const Transaction& transaction) const {
        return (transaction.marks | watching_) == 0;
    }
    // The transaction leaves its block and enters this one. Its next block is the one below, unless the action changes
    // it.
    [[gnu::always_inline]] void admit(Transaction& transaction, BlockNumber block) {
        if (!admits_plainly(transaction)) [[unlikely]] {
            admit_slowly(transaction, block);
        } else {
            count_entry(transaction, block);
        }
    }

    // A hand-over: a waiting transaction at once enters the block that had refused it, and moves on when its turn
    // comes. attempt() is not called again, so a block that uses a delay chain can do nothing more to its waiters.
    [[gnu::always_inline]] void admit_waiter(Transaction& waiter) {
        admit(waiter, waiter.next_block);
        chains.make_ready(waiter);
    }

    // Takes a transaction that is about to be destroyed out of its block.
    void count_exit(Transaction& transaction) {
        ++exits_[transaction.current_block].count;
        if (watching_ != 0) [[unlikely]] {
            exit_slowly(transaction);
        }
    }

    // For a condition that reads a block's counts. Until one does, entering a block wakes no transaction.
    BlockCounts read_counts(BlockNumber block);
    // While on, the host is told of every entry.
    void watch_entries(bool on) { watch(all_entries, on); }
    // From now on, the continuum is told where each transaction goes.
    void watch_whereabouts() { watch(whereabouts, true); }

    void note(const NetMove& move) {
        if ((watching_ & (all_entries | whereabouts)) != 0) [[unlikely]] {
            note_slowly(move);
        }
    }

    // ---- Names

    void declare(const std::vector<DeclaredName>& declared, std::size_t name_count, std::size_t slot_count);

    [[nodiscard]] Entity* bound(Slot slot) const { return slots_[slot]; }
    // The active transaction's parameter, if it stands where the slot's was last found. Otherwise null.
    // A read then takes 25 instructions, against about 60 with a search.
    [[nodiscard, gnu::always_inline]] Value* bound_parameter(Slot slot) const {
        const bool has_any = active != nullptr && active->optional_details;
        return has_any ? active->optional_details->parameters.find_at(parameter_slots_[slot]) : nullptr;
    }
    // `name`, if there is one, is what led there. Giving it a new value empties the slot.
    void bind(Slot slot, NameId name, Entity& entity);
    void bind(Slot slot, NameId name, Parameters::Place place);
    void unbind_all();
    // A dozer's time follows from the value of this name.
    void rely_on(NameId name) {
        if (slots_of_name_[name].empty()) {
            slots_of_name_[name].push_back(0);  // so that a new value leads to unbind()
        }
    }

    // A guard or a check depends on the user variables that it reads. A refused transaction depends only on those that
    // are continuous.
    void before_read(NameId name) {
        if (names.is_continuous(name)) [[unlikely]] {
            read_continuous(name);
        } else if (net.recording) {
            chains.retry.depend_on(entity_of_variable(name));
        }
    }
    // From now on, an INTEGRATE changes it.
    void make_continuous(NameId name);
    void assign(NameId name, Value value) {
        check_changeable();
        assign_quietly(name, std::move(value));
        if (name < net.variables.size() && net.variables[name]) [[unlikely]] {
            variable_changed(name);
        }
    }
    // For a continuous process. It wakes no transaction.
    void assign_quietly(NameId name, Value value) {
        names.assign(name, std::move(value));
        if (!slots_of_name_[name].empty()) {
            unbind(name);
        }
    }

    // ---- Starting again

    // Starts a new measuring period. Nothing moves.
    void reset();
    // Removes all transactions and statistics and, unless they are kept, the stored values.
    void clear(bool keep_stored_values);

    // For assertions: the counts of the blocks agree with where the transactions are, and those of the chains too.
    [[nodiscard]] bool is_consistent() const;

private:
    enum Watching : std::uint8_t { nothing = 0, block_counts = 1, all_entries = 2, whereabouts = 4 };
    // Not a bare Count, so that the compiler knows that adding to one changes no other number.
    struct Tally {
        Count count = 0;
    };

    [[gnu::always_inline]] void count_entry(Transaction& transaction, BlockNumber block) {
        if (transaction.current_block + 1 == block) [[likely]] {
            ++descents_[transaction.current_block].count;
        } else {
            ++exits_[transaction.current_block].count;
            ++entries_[block].count;
        }
        transaction.current_block = block;
        transaction.next_block = block + 1;
    }
    void watch(Watching what, bool on) { watching_ = static_cast<Watching>(on ? watching_ | what : watching_ & ~what); }
    void admit_slowly(Transaction& transaction, BlockNumber block);
    void exit_slowly(Transaction& transaction);
    void note_slowly(const NetMove& move);
    void block_changed(BlockNumber block);
    void unbind(NameId name);
    void read_continuous(NameId name);
    Entity& entity_of_variable(NameId name) {
        return name < net.variables.size() && net.variables[name] ? *net.variables[name] : add_entity_of_variable(name);
    }
    Entity& add_entity_of_variable(NameId name);
    void variable_changed(NameId name);

    Watching watching_ = nothing;
    BlockNumber block_count_;
    // By block number. no_block has counts too, which are never read.
    // A descent, to the block below, is an exit and an entry in one. Counting it once spares 3% of the time.
    std::vector<Tally> descents_;
    std::vector<Tally> entries_;
    std::vector<Tally> exits_;
    std::vector<Entity*> slots_;
    std::vector<Parameters::Place> parameter_slots_;
    std::vector<std::vector<Slot>> slots_of_name_;
    Time period_start_ = 0;
    Count termination_count_ = 0;
    Time end_time_ = end_of_time;
    Entity termination_entity_{{"the", 0, "termination count"}};
};

// Gives a variable another value for as long as it lives.
template <class T>
class [[nodiscard]] ScopedValue {
public:
    ScopedValue(T& variable, std::type_identity_t<T> value)
        : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;
    ~ScopedValue() { variable_ = std::move(saved_); }

private:
    T& variable_;
    T saved_;
};

// While it lives, an expression that draws a random number or stores a value fails.
class ReadOnly {
public:
    explicit ReadOnly(Run& run)
        : no_changes_(run.frozen, true),
          no_draws_(run.random.forbidden_to, "an expression that only watches the model") {}

private:
    ScopedValue<bool> no_changes_;
    ScopedValue<const char*> no_draws_;
};

// Reads an expression from outside the model, leaving no trace. An ordinary read creates the entities that it names
// and numbers their names, which would show in the report.
// An entity that does not exist yet reads as a new one would. Throws RunError if the expression fails, or if it would
// draw a random number or store a value.
Value peek(Run& run, const Operand& expression);

}  // namespace simrun::engine
