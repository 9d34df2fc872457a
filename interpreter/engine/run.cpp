#include "engine/run.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include "engine/integration/continuum.hpp"

namespace simrun::engine {

Run::Run(BlockNumber block_count, const Settings& chosen, Host& outside)
    : settings(chosen),
      host(outside),
      world_faults(settings.as_world, [&outside](const WorldFault& fault) { outside.tell_of(fault); }),
      random(settings.random, world_faults, std::bind_front(&Host::warn, &outside, Code::same_seed)),
      transfer_stream(random.for_choices(settings.transfer_stream)),
      chains(settings.tie_stream > 0 ? &random.for_choices(settings.tie_stream) : nullptr),
      transactions(settings.max_transactions),
      data_streams(host, settings.stream_errors_stop, settings.as_world),
      call_guard(settings),
      continuum(std::make_unique<Continuum>(*this)),
      generated(block_count + 1),
      block_count_(block_count),
      descents_(block_count + 1),
      entries_(block_count + 1),
      exits_(block_count + 1),
      slots_(1),
      parameter_slots_(1) {
    entities.limit = settings.max_entities;
    net.clocks.chosen = settings.time_step || settings.speed;
    net.clocks.step = settings.time_step.value_or(0);
    net.clocks.speed = settings.speed.value_or(0);
}

Run::~Run() = default;

void Run::admit_slowly(Transaction& transaction, BlockNumber block) {
    chains.stop_retrying(transaction);
    transaction.unset(choosing);
    if (transaction.has(manual)) {
        transaction.unset(manual);
        return;
    }
    const BlockNumber former = transaction.current_block;
    count_entry(transaction, block);
    if (transaction.has(executing)) {
        transaction.unset(executing);
        transaction.next_block = former + 1;
    }
    if ((watching_ & block_counts) != 0) {
        block_changed(former);
        block_changed(block);
    }
    if ((watching_ & whereabouts) != 0) {
        continuum->sites.enter_block(transaction, block);
    }
    if (transaction.has(traced) || (watching_ & all_entries) != 0) {
        host.entered(transaction);
    }
}

void Run::exit_slowly(Transaction& transaction) {
    block_changed(transaction.current_block);
    if ((watching_ & whereabouts) != 0) {
        continuum->sites.leave(transaction);
    }
}

void Run::note_slowly(const NetMove& move) {
    if ((watching_ & whereabouts) != 0) {
        continuum->sites.follow(move);
    }
    if ((watching_ & all_entries) != 0) {
        host.net_moved(move);
    }
}

void Run::block_changed(BlockNumber block) {
    if (auto* entity = entities.find<BlockEntity>(block)) {
        chains.changed(*entity);
    }
}

BlockCounts Run::read_counts(BlockNumber block) {
    if (chains.retry.is_recording()) {
        watch(block_counts, true);
        chains.retry.depend_on(entities.obtain<BlockEntity>(block));
    }
    return counts(block);
}

void Run::declare(const std::vector<DeclaredName>& declared, std::size_t name_count, std::size_t slot_count) {
    names.declare(declared, name_count);
    procedures.resize(declared.size());
    slots_of_name_.resize(declared.size());
    slots_.resize(std::max(slots_.size(), slot_count));
    parameter_slots_.resize(slots_.size());
}

void Run::bind(Slot slot, NameId name, Entity& entity) {
    if (entities.frozen || (name != no_name && names.is_continuous(name))) {
        return;
    }
    slots_[slot] = &entity;
    if (name != no_name) {
        slots_of_name_[name].push_back(slot);
    }
}

void Run::bind(Slot slot, NameId name, Parameters::Place place) {
    if (!entities.frozen && std::exchange(parameter_slots_[slot], place).number == 0 && name != no_name) {
        slots_of_name_[name].push_back(slot);
    }
}

void Run::unbind(NameId name) {
    chains.rouse_dozers();
    for (const Slot slot : slots_of_name_[name]) {
        slots_[slot] = nullptr;
        parameter_slots_[slot] = {};
    }
    slots_of_name_[name].clear();
}

void Run::unbind_all() {
    std::ranges::fill(slots_, nullptr);
    std::ranges::fill(parameter_slots_, Parameters::Place());
    for (std::vector<Slot>& slots : slots_of_name_) {
        slots.clear();
    }
}

void Run::make_continuous(NameId name) {
    names.set_continuous(name, true);
    entity_of_variable(name);  // so that a new value leads to variable_changed()
    unbind(name);
    is_hybrid = true;
}

void Run::read_continuous(NameId name) {
    const Equation& equation = *continuum->systems.find(name);
    continuum->systems.read(equation);
    if (chains.retry.is_recording() && names.source(name) != Names::Source::user) {
        static_cast<void>(equation.load(*this));  // which says so; a TEST would take its system number
    }
    if (net.recording || !world_faults.are_kept()) {
        chains.retry.read(entity_of_variable(name));
    }
}

Entity& Run::add_entity_of_variable(NameId name) {
    net.variables.resize(std::max<std::size_t>(net.variables.size(), name + 1));
    net.variables[name] = std::make_unique<Entity>(Identity{"user variable", 0, names.text(name)});
    return *net.variables[name];
}

void Run::variable_changed(NameId name) {
    if (names.is_continuous(name)) {
        continuum->systems.jump(name);
    }
    chains.changed(*net.variables[name]);
}

void Run::reset() {
    chains.rouse_dozers();
    continuum->start_afresh();  // a rate may read the statistics
    period_start_ = now();
    net.clocks.machine_seconds = net.clocks.largest_lag = 0;
    for (BlockNumber block = 1; block <= block_count_; ++block) {
        entries_[block].count = counts(block).current();
    }
    std::ranges::fill(descents_, Tally());
    std::ranges::fill(exits_, Tally());
    entities.for_each([this](auto& entity) {
        if constexpr (requires { entity.reset(now()); }) {
            entity.reset(now());
        }
    });
}

void Run::clear(bool keep_stored_values) {
    continuum->clear();
    chains.clear();
    net.clear();
    entities.for_each([keep_stored_values](auto& entity) {
        if constexpr (requires { entity.clear(); }) {
            entity.clear();
        }
        if constexpr (requires { entity.erase(); }) {
            if (!keep_stored_values) {
                entity.erase();
            }
        }
    });
    removals.clear();
    transactions.clear();
    active = nullptr;
    period_start_ = 0;
    std::ranges::fill(descents_, Tally());
    std::ranges::fill(entries_, Tally());
    std::ranges::fill(exits_, Tally());
    std::fill(generated.begin(), generated.end(), 0);
}

bool Run::is_consistent() const {
    std::vector<Count> present(block_count_ + 1);
    Count ready = 0;
    std::size_t scheduled = 0;
    for (const Transaction* transaction : transactions.live()) {
        ++present[transaction->current_block];
        ready += transaction->state == State::ready ? 1 : 0;
        scheduled += transaction->state == State::scheduled ? 1 : 0;
    }
    for (BlockNumber block = 1; block <= block_count_; ++block) {
        if (counts(block).current() != present[block]) {
            return false;
        }
    }
    return ready == chains.current_chain().count() && scheduled == chains.future_chain().in_order().size();
}

Value peek(Run& run, const Operand& expression) {
    const ReadOnly read_only(run);
    const ScopedValue no_numbering(run.names.frozen, true);
    const ScopedValue no_creation(run.entities.frozen, true);
    // Even a read changes the order in which parameters are listed.
    std::optional<ScopedValue<Parameters>> same_order;
    if (run.active != nullptr && run.active->optional_details) {
        same_order.emplace(run.active->parameters(), run.active->parameters());
    }
    return expression.value(run);
}

}  // namespace simrun::engine
