#include "session/snapshot.hpp"

#include <algorithm>
#include <limits>

#include "engine/entities/ownership.hpp"
#include "engine/integration/continuum.hpp"
#include "engine/scheduler/deadlock.hpp"

namespace simrun::session {
namespace {

Datum datum_of(const Value& value) {
    if (value.is_number()) {
        return value.number();
    }
    return value.is_string() ? Datum(value.text()) : Datum();
}

// By the alphabet, but PART[9] comes before PART[10].
bool comes_before(std::string_view a, std::string_view b) {
    const std::size_t same = std::ranges::mismatch(a, b).in1 - a.begin();
    const std::size_t bracket = a.substr(0, same).find_last_of("[]");
    if (bracket != std::string_view::npos && a[bracket] == '[' && a.find(']', same) != b.find(']', same)) {
        return a.find(']', same) < b.find(']', same);
    }
    return a < b;
}

// Entities are listed by number, and so in the order of their first use. Members of arrays are easier to find by index,
// so they trade rows among themselves.
template <class Row>
void order_members(std::vector<Row>& rows) {
    std::vector<std::size_t> positions;
    std::vector<Row> members;
    for (std::size_t position = 0; position < rows.size(); ++position) {
        if (rows[position].name.find('[') != std::string::npos) {
            positions.push_back(position);
            members.push_back(std::move(rows[position]));
        }
    }
    std::ranges::sort(members, comes_before, &Row::name);
    for (std::size_t member = 0; member < members.size(); ++member) {
        rows[positions[member]] = std::move(members[member]);
    }
}

std::vector<NameRow> name_rows(const Names& names) {
    std::vector<NameRow> rows;
    for (NameId name = 0; name < names.size(); ++name) {
        if (names.is_listed(name)) {
            rows.push_back({names.text(name), datum_of(names.peek(name))});
        }
    }
    std::ranges::sort(rows, comes_before, &NameRow::name);
    return rows;
}

std::vector<BlockRow> block_rows(const Model& model, const Run& run) {
    std::vector<BlockRow> rows;
    for (BlockNumber number = 1; number <= model.block_count(); ++number) {
        const PlacedBlock& block = model.block(number);
        const auto* entity = run.entities.find<BlockEntity>(number);
        rows.push_back({block.label == no_name ? "" : run.names.text(block.label), number, std::string(block.verb),
                        run.counts(number).entries, run.counts(number).current(),
                        entity != nullptr ? entity->retry_count() : 0});
    }
    return rows;
}

FacilityRow row_of(const Facility& facility, const Run& run) {
    return {.name = facility.name(),
            .entries = facility.occupancy.entries(),
            .utilisation = facility.occupancy.average_content(run.now(), run.period()),
            .average_time = facility.occupancy.average_time(run.now()),
            .available = facility.available,
            .owner = facility.is_owned() ? facility.owner.transaction->number : 0,
            .pending = static_cast<Count>(facility.pending.size()),
            .interrupted = static_cast<Count>(facility.interrupted.size()),
            .retry = facility.retry_count(),
            .delay = facility.delayed.count()};
}

QueueRow row_of(const Queue& queue, const Run& run) {
    const Occupancy& occupancy = queue.occupancy();
    return {.name = queue.name(),
            .maximum = occupancy.maximum(),
            .content = occupancy.content(),
            .entries = occupancy.entries(),
            .zero_entries = queue.zero_entries(),
            .average_content = occupancy.average_content(run.now(), run.period()),
            .average_time = occupancy.average_time(run.now()),
            .average_nonzero_time = queue.average_nonzero_time(run.now()),
            .retry = queue.retry_count()};
}

StorageRow row_of(const Storage& storage, const Run& run) {
    return {.name = storage.name(),
            .capacity = storage.capacity(),
            .remaining = storage.remaining(),
            .minimum = storage.minimum(),
            .maximum = storage.occupancy().maximum(),
            .entries = storage.occupancy().entries(),
            .available = storage.is_available(),
            .average_content = storage.occupancy().average_content(run.now(), run.period()),
            .utilisation = storage.utilisation(run),
            .retry = storage.retry_count(),
            .delay = storage.delayed().count()};
}

TableRow row_of(const Table& table, const Run& run) {
    TableRow row{
        table.name(), table.mean(), table.deviation(run.world_faults, run.settings.decimals), table.retry_count(), {}};
    const std::vector<Count>& frequencies = table.frequencies();
    Count so_far = 0;
    for (std::size_t index = 0; so_far < table.count(); ++index) {
        so_far += frequencies[index];
        if (so_far > 0) {
            row.classes.push_back(
                {index == 0 ? std::nullopt : std::optional(table.upper_limit(index - 1)),
                 index + 1 == frequencies.size() ? std::nullopt : std::optional(table.upper_limit(index)),
                 frequencies[index], 100 * static_cast<double>(so_far) / static_cast<double>(table.count())});
        }
    }
    return row;
}

UserChainRow row_of(const UserChain& chain, const Run& run) {
    const Occupancy& occupancy = chain.occupancy();
    return {.name = chain.name(),
            .size = occupancy.content(),
            .retry = chain.retry_count(),
            .average_content = occupancy.average_content(run.now(), run.period()),
            .entries = occupancy.entries(),
            .maximum = occupancy.maximum(),
            .average_time = occupancy.average_time(run.now())};
}

template <class Member>
GroupRow row_of(const Group<Member>& group, const Run& /*run*/) {
    return {group.name(), group.size(), group.retry_count()};
}

SwitchRow row_of(const LogicSwitch& logic_switch, const Run& /*run*/) {
    return {logic_switch.name(), logic_switch.set, logic_switch.retry_count()};
}

SavevalueRow row_of(const Savevalue& savevalue, const Run& /*run*/) {
    return {savevalue.name(), savevalue.retry_count(), datum_of(savevalue.value)};
}

MatrixRow row_of(const Matrix& matrix, const Run& /*run*/) {
    const std::vector<Value>& values = matrix.cells.values();
    MatrixRow row{matrix.name(), matrix.retry_count(), matrix.cells.sizes(), std::vector<Datum>(values.size())};
    std::transform(values.begin(), values.end(), row.cells.begin(), datum_of);
    return row;
}

template <class T>
auto rows_of(const Run& run, std::size_t most = std::numeric_limits<std::size_t>::max()) {
    std::vector<decltype(row_of(std::declval<const T&>(), run))> rows;
    for (const T* entity : run.entities.by_number<T>()) {
        if (rows.size() == most) {
            break;
        }
        rows.push_back(row_of(*entity, run));
    }
    order_members(rows);
    return rows;
}

TransactionRow transaction_row(const Transaction& transaction, Time time, const Names& names) {
    TransactionRow row{transaction.number,        transaction.priority,   time, transaction.assembly_set,
                       transaction.current_block, transaction.next_block, {}};
    if (transaction.optional_details) {
        for (const Parameters::Parameter& parameter : transaction.optional_details->parameters.in_report_order()) {
            row.parameters.push_back(
                {parameter.number, names.name_numbered(parameter.number), datum_of(parameter.value)});
        }
    }
    return row;
}

void add_net_rows(const Model& model, const Run& run, Result& result) {
    const Time now = run.now();
    for (const nets::Place* place : run.net.places) {
        const Occupancy& occupancy = place->occupancy;
        const bool limited = place->capacity != nets::Place::unlimited;
        result.places.push_back({place->name(), limited ? std::optional<double>(place->capacity) : std::nullopt,
                                 occupancy.maximum(), occupancy.content(), occupancy.entries(),
                                 occupancy.average_content(now, run.period()), occupancy.average_time(now),
                                 place->delayed.count(), place->retry_count()});
    }
    for (const nets::Transition* reader : run.net.readers) {
        const Occupancy& occupancy = reader->occupancy;
        if (const char kind = model.net.readers[reader->position].kind; kind != 0) {
            result.transitions.push_back({reader->name(), std::string(1, kind), occupancy.entries(), reader->fired,
                                          reader->interrupted, occupancy.average_content(now, run.period()),
                                          occupancy.average_time(now), reader->is_busy(), reader->retry_count()});
        }
    }
    for (const nets::Event* event : run.net.events) {
        result.events.push_back({event->name(), event->scheduled, event->runs, event->cancelled, event->pending});
    }
    for (const StuckTransition& stuck : find_stuck(model, run)) {
        result.deadlocks.push_back({stuck.name, stuck.waits, stuck.place});
    }
    if (const nets::Clocks& clocks = run.net.clocks; clocks.chosen) {
        result.clocks.push_back({clocks.step > 0 ? "FIXED-STEP" : "NEXT-EVENT", clocks.step, run.period(),
                                 run.period() * clocks.scale, clocks.machine_seconds, clocks.largest_lag});
    }
}

}  // namespace

Result take_snapshot(const Model& model, const Run& run, const std::set<Section>& sections) {
    tell_of_removed_owners(run);
    Result result;
    result.start_time = run.period_start();
    result.end_time = run.now();
    run.continuum->systems.show_all();
    result.names = name_rows(run.names);
    result.blocks = block_rows(model, run);
    result.facilities = rows_of<Facility>(run);
    result.queues = rows_of<Queue>(run);
    result.storages = rows_of<Storage>(run);
    result.tables = rows_of<Table>(run);
    result.user_chains = rows_of<UserChain>(run);
    result.transaction_groups = rows_of<TransactionGroup>(run);
    result.numeric_groups = rows_of<NumericGroup>(run);
    result.switches = rows_of<LogicSwitch>(run);
    result.savevalues = rows_of<Savevalue>(run);
    add_net_rows(model, run, result);
    if (sections.contains(Section::matrices)) {
        result.matrices = rows_of<Matrix>(run);
    }
    if (sections.contains(Section::current_chain)) {
        for (const Transaction& ready : run.chains.current_chain()) {
            result.current_chain.push_back(transaction_row(ready, ready.mark_time, run.names));
        }
    }
    if (sections.contains(Section::future_chain)) {
        for (const Transaction* scheduled : run.chains.future_chain().in_order()) {
            result.future_chain.push_back(transaction_row(*scheduled, scheduled->due, run.names));
        }
    }
    return result;
}

Result take_glance(const Model& model, const Run& run, std::size_t most_rows) {
    Result result;
    result.start_time = run.period_start();
    result.end_time = run.now();
    result.facilities = rows_of<Facility>(run, most_rows);
    result.queues = rows_of<Queue>(run, most_rows);
    result.storages = rows_of<Storage>(run, most_rows);
    result.tables = rows_of<Table>(run, most_rows);
    result.user_chains = rows_of<UserChain>(run, most_rows);
    result.switches = rows_of<LogicSwitch>(run, most_rows);
    result.savevalues = rows_of<Savevalue>(run, most_rows);
    add_net_rows(model, run, result);
    return result;
}

}  // namespace simrun::session
