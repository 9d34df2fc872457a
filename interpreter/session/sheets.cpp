#include "session/sheets.hpp"

#include <fmt/ranges.h>

#include <type_traits>
#include <utility>

namespace simrun::session {
namespace {

using Type = Column::Type;

template <class T>
Datum as_datum(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<double>(value);
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
        return value ? Datum(*value) : Datum();
    } else {
        return value;
    }
}

template <class... Cells>
void add_row(Sheet& sheet, const Cells&... cells) {
    sheet.rows.push_back({as_datum(cells)...});
}

Column name_column(std::string_view heading) {
    return {"name", heading, Type::text, false, "The name that the model uses, or else the number"};
}
Column count_column(std::string_view key, std::string_view heading, std::string_view meaning) {
    return {key, heading, Type::integer, true, meaning};
}
Column real_column(std::string_view key, std::string_view heading, std::string_view meaning) {
    return {key, heading, Type::real, true, meaning};
}
Column number_column(std::string_view key, std::string_view heading, std::string_view meaning) {
    return {key, heading, Type::integer, false, meaning};
}
Column retry_column() {
    return count_column("retry", "RETRY", "Transactions waiting at a TEST, GATE or TRANSFER for this to change");
}

Sheet names_sheet(const Result& result) {
    Sheet sheet{"names",
                "Names",
                Section::names,
                1,
                {name_column("NAME"),
                 {"value", "VALUE", Type::stored, false, "A block's number, a given value, or a system number"}}};
    for (const NameRow& row : result.names) {
        add_row(sheet, row.name, row.value);
    }
    return sheet;
}

Sheet blocks_sheet(const Result& result) {
    Sheet sheet{"blocks",
                "Blocks",
                Section::blocks,
                1,
                {number_column("location", "LOC", "The block's number"),
                 {"label", "LABEL", Type::text, false, "The block's label"},
                 {"type", "BLOCK TYPE", Type::text, false, "What the block does"},
                 count_column("entries", "ENTRY COUNT", "Transactions that have entered the block"),
                 count_column("current", "CURRENT COUNT", "Transactions in the block at the end"),
                 retry_column()}};
    for (const BlockRow& row : result.blocks) {
        add_row(sheet, row.location, row.label, row.type, row.entries, row.current, row.retry);
    }
    return sheet;
}

Sheet facilities_sheet(const Result& result) {
    Sheet sheet{"facilities",
                "Facilities",
                Section::facilities,
                1,
                {name_column("FACILITY"), count_column("entries", "ENTRIES", "Times that it was seized or preempted"),
                 real_column("utilisation", "UTIL.", "The share of the time for which it was busy"),
                 real_column("average_time", "AVE. TIME", "Busy time for each entry"),
                 count_column("available", "AVAIL.", "1 if it is available at the end, else 0"),
                 number_column("owner", "OWNER", "The transaction that owns it at the end, or 0"),
                 count_column("pending", "PEND", "Transactions waiting to preempt it"),
                 count_column("interrupted", "INTER", "Transactions that were preempted and are to get it back"),
                 retry_column(), count_column("delay", "DELAY", "Transactions waiting to seize it")}};
    for (const FacilityRow& row : result.facilities) {
        add_row(sheet, row.name, row.entries, row.utilisation, row.average_time, row.available, row.owner, row.pending,
                row.interrupted, row.retry, row.delay);
    }
    return sheet;
}

Sheet queues_sheet(const Result& result) {
    Sheet sheet{
        "queues",
        "Queues",
        Section::queues,
        1,
        {name_column("QUEUE"), count_column("maximum", "MAX", "Its greatest length"),
         count_column("content", "CONT.", "Its length at the end"),
         count_column("entries", "ENTRY", "All that have joined it"),
         count_column("zero_entries", "ENTRY(0)", "Those that left without waiting"),
         real_column("average_content", "AVE.CONT.", "Its mean length over time"),
         real_column("average_time", "AVE.TIME", "The mean wait of all that joined"),
         real_column("average_nonzero_time", "AVE.(-0)", "The mean wait of those that had to wait"), retry_column()}};
    for (const QueueRow& row : result.queues) {
        add_row(sheet, row.name, row.maximum, row.content, row.entries, row.zero_entries, row.average_content,
                row.average_time, row.average_nonzero_time, row.retry);
    }
    return sheet;
}

Sheet storages_sheet(const Result& result) {
    Sheet sheet{"storages",
                "Storages",
                Section::storages,
                1,
                {name_column("STORAGE"), count_column("capacity", "CAP.", "The units that it has"),
                 count_column("remaining", "REM.", "Units free at the end"),
                 count_column("minimum", "MIN.", "The fewest units in use"),
                 count_column("maximum", "MAX.", "The most units in use"),
                 count_column("entries", "ENTRIES", "Units taken in all"),
                 count_column("available", "AVL.", "1 if it is available at the end, else 0"),
                 real_column("average_content", "AVE.C.", "The mean number of units in use"),
                 real_column("utilisation", "UTIL.", "The mean share of its units in use"), retry_column(),
                 count_column("delay", "DELAY", "Transactions waiting to enter")}};
    for (const StorageRow& row : result.storages) {
        add_row(sheet, row.name, row.capacity, row.remaining, row.minimum, row.maximum, row.entries, row.available,
                row.average_content, row.utilisation, row.retry, row.delay);
    }
    return sheet;
}

Sheet tables_sheet(const Result& result) {
    Sheet sheet{"tables",
                "Tables",
                Section::tables,
                1,
                {name_column("TABLE"), real_column("mean", "MEAN", "The mean of the values recorded"),
                 real_column("deviation", "STD.DEV.", "Their standard deviation"), retry_column()}};
    for (const TableRow& row : result.tables) {
        add_row(sheet, row.name, row.mean, row.deviation, row.retry);
    }
    return sheet;
}

Sheet classes_sheet(const Result& result) {
    Sheet sheet{"table_classes",
                "Classes of tables",
                Section::tables,
                2,
                {name_column("TABLE"),
                 {"above", "FROM", Type::real, false, "The class holds values above this"},
                 {"up_to", "TO", Type::real, false, "And up to this one, included"},
                 number_column("frequency", "FREQUENCY", "Values in the class"),
                 {"cumulative_percent", "CUM.%", Type::real, false, "The share of values in this class and below"}}};
    for (const TableRow& table : result.tables) {
        for (const ClassRow& row : table.classes) {
            add_row(sheet, table.name, row.above, row.up_to, row.frequency, row.cumulative_percent);
        }
    }
    return sheet;
}

Sheet user_chains_sheet(const Result& result) {
    Sheet sheet{"user_chains",
                "User chains",
                Section::user_chains,
                1,
                {name_column("USER CHAIN"), count_column("size", "SIZE", "Its length at the end"), retry_column(),
                 real_column("average_content", "AVE.CONT", "Its mean length over time"),
                 count_column("entries", "ENTRIES", "Transactions that were put on it"),
                 count_column("maximum", "MAX", "Its greatest length"),
                 real_column("average_time", "AVE.TIME", "The mean stay on it")}};
    for (const UserChainRow& row : result.user_chains) {
        add_row(sheet, row.name, row.size, row.retry, row.average_content, row.entries, row.maximum, row.average_time);
    }
    return sheet;
}

Sheet groups_sheet(std::string_view key, std::string_view title, Section section, const std::vector<GroupRow>& rows) {
    Sheet sheet{key,
                title,
                section,
                1,
                {name_column("GROUP"), count_column("size", "GROUP SIZE", "Its members at the end"), retry_column()}};
    for (const GroupRow& row : rows) {
        add_row(sheet, row.name, row.size, row.retry);
    }
    return sheet;
}

Sheet switches_sheet(const Result& result) {
    Sheet sheet{"switches",
                "Logic switches",
                Section::switches,
                1,
                {name_column("LOGICSWITCH"), count_column("value", "VALUE", "1 if it is set, else 0"), retry_column()}};
    for (const SwitchRow& row : result.switches) {
        add_row(sheet, row.name, row.set, row.retry);
    }
    return sheet;
}

Sheet savevalues_sheet(const Result& result) {
    Sheet sheet{"savevalues",
                "Savevalues",
                Section::savevalues,
                1,
                {name_column("SAVEVALUE"), retry_column(), {"value", "VALUE", Type::stored, true, "What it holds"}}};
    for (const SavevalueRow& row : result.savevalues) {
        add_row(sheet, row.name, row.retry, row.value);
    }
    return sheet;
}

std::string indices_at(std::size_t offset, const std::vector<std::int64_t>& sizes) {
    std::vector<std::size_t> indices(sizes.size());
    for (std::size_t dimension = sizes.size(); dimension-- > 0; offset /= sizes[dimension]) {
        indices[dimension] = offset % sizes[dimension] + 1;
    }
    return fmt::format("({})", fmt::join(indices, ","));
}

Sheet matrices_sheet(const Result& result) {
    Sheet sheet{"matrices",
                "Matrices",
                Section::matrices,
                2,
                {name_column("MATRIX"),
                 {"cell", "INDICES", Type::text, false, "The row, the column and so on"},
                 {"value", "VALUE", Type::stored, true, "What the cell holds"}}};
    for (const MatrixRow& matrix : result.matrices) {
        for (std::size_t offset = 0; offset < matrix.cells.size(); ++offset) {
            add_row(sheet, matrix.name, indices_at(offset, matrix.sizes), matrix.cells[offset]);
        }
    }
    return sheet;
}

Sheet chain_sheet(Sheet sheet, const Column& time, const std::vector<TransactionRow>& rows) {
    sheet.columns = {number_column("number", "XN", "The transaction's number"),
                     number_column("priority", "PRI", "Its priority"),
                     time,
                     number_column("assembly_set", "ASSEM", "Its assembly set"),
                     number_column("current_block", "CURRENT", "The block that it is in, or 0"),
                     number_column("next_block", "NEXT", "The block that it tries next")};
    for (const TransactionRow& row : rows) {
        add_row(sheet, row.number, row.priority, row.time, row.assembly_set, row.current_block, row.next_block);
    }
    return sheet;
}

Sheet parameters_sheet(const Result& result) {
    Sheet sheet{"parameters",
                "Parameters",
                Section::future_chain,
                2,
                {number_column("transaction", "XN", "A transaction on the current or future events chain"),
                 name_column("PARAMETER"),
                 {"value", "VALUE", Type::stored, false, "What the parameter holds"}}};
    for (const auto* chain : {&result.current_chain, &result.future_chain}) {
        for (const TransactionRow& transaction : *chain) {
            for (const ParameterRow& row : transaction.parameters) {
                add_row(sheet, transaction.number, row.name.empty() ? std::to_string(row.number) : row.name, row.value);
            }
        }
    }
    return sheet;
}

}  // namespace

Sheet places_sheet(const Result& result) {
    Sheet sheet{"places",
                "Places",
                Section::places,
                1,
                {name_column("PLACE"),
                 number_column("capacity", "CAP.", "The tokens that it can hold; absent if there is no limit"),
                 count_column("maximum", "MAX", "The most tokens that it has held"),
                 count_column("content", "CONT.", "Its tokens at the end"),
                 count_column("entries", "ENTRY", "All tokens that have entered it"),
                 real_column("average_content", "AVE.CONT.", "Its mean number of tokens over time"),
                 real_column("average_time", "AVE.TIME", "The mean stay of a token, the firing included"),
                 count_column("delay", "DELAY", "Transactions waiting at a PUT"), retry_column()}};
    for (const PlaceRow& row : result.places) {
        add_row(sheet, row.name, row.capacity, row.maximum, row.content, row.entries, row.average_content,
                row.average_time, row.delay, row.retry);
    }
    return sheet;
}

Sheet transitions_sheet(const Result& result) {
    Sheet sheet{"transitions",
                "Transitions",
                Section::transitions,
                1,
                {name_column("TRANSITION"),
                 {"kind", "KIND", Type::text, false, "T, F, J, X, Y or I"},
                 count_column("starts", "STARTS", "Firings that have started"),
                 count_column("fired", "FIRED", "Firings that have reached their end"),
                 count_column("interrupted", "INTER.", "Firings that a signal cut short"),
                 real_column("utilisation", "UTIL.", "The share of the time for which it was firing"),
                 real_column("average_time", "AVE.TIME", "Busy time for each start"),
                 count_column("busy", "BUSY", "1 if it is firing at the end, else 0"),
                 retry_column()}};
    for (const TransitionRow& row : result.transitions) {
        add_row(sheet, row.name, row.kind, row.starts, row.fired, row.interrupted, row.utilisation, row.average_time,
                row.busy, row.retry);
    }
    return sheet;
}

Sheet events_sheet(const Result& result) {
    Sheet sheet{"events",
                "Events",
                Section::events,
                1,
                {name_column("EVENT"), count_column("scheduled", "SCHEDULED", "Notices put on the agenda"),
                 count_column("runs", "RUN", "Times that its service ran, by a notice or by its check"),
                 count_column("cancelled", "CANCELLED", "Notices that were cancelled"),
                 count_column("pending", "PENDING", "Notices on the agenda at the end")}};
    for (const EventRow& row : result.events) {
        add_row(sheet, row.name, row.scheduled, row.runs, row.cancelled, row.pending);
    }
    return sheet;
}

Sheet deadlocks_sheet(const Result& result) {
    Sheet sheet{"deadlocks",
                "Deadlock",
                Section::deadlocks,
                1,
                {name_column("DEADLOCK"),
                 {"waits", "WAITS", Type::text, false, "TOKEN, ROOM or GUARD"},
                 {"place", "PLACE", Type::text, false, "The place that is empty or full, or - for a guard"}}};
    for (const DeadlockRow& row : result.deadlocks) {
        add_row(sheet, row.name, row.waits, row.place);
    }
    return sheet;
}

// The machine's times differ between equal runs, so they are not statistics.
Sheet clock_sheet(const Result& result) {
    Sheet sheet{"clock",
                "Clock",
                Section::clock,
                1,
                {{"name", "CLOCK", Type::text, false, "NEXT-EVENT or FIXED-STEP"},
                 {"step", "STEP", Type::real, false, "The fixed step, or 0"},
                 real_column("model_time", "MODEL", "The length of the measuring period"),
                 real_column("physical_seconds", "PHYSICAL(S)", "The same in seconds of the real system"),
                 {"machine_seconds", "MACHINE(S)", Type::real, false, "How long it took to run"},
                 {"largest_lag", "MAX.LAG(S)", Type::real, false, "How far a paced run fell behind at worst"}}};
    for (const ClockRow& row : result.clocks) {
        add_row(sheet, row.name, row.step, row.model_time, row.physical_seconds, row.machine_seconds, row.largest_lag);
    }
    return sheet;
}

std::vector<Sheet> sheets_of(const Result& result) {
    std::vector<Sheet> sheets;
    for (const auto make : {names_sheet, blocks_sheet, facilities_sheet, queues_sheet, storages_sheet, tables_sheet,
                            classes_sheet, user_chains_sheet}) {
        sheets.push_back(make(result));
    }
    sheets.push_back(groups_sheet("transaction_groups", "Transaction groups", Section::transaction_groups,
                                  result.transaction_groups));
    sheets.push_back(groups_sheet("numeric_groups", "Numeric groups", Section::numeric_groups, result.numeric_groups));
    for (const auto make : {switches_sheet, savevalues_sheet, matrices_sheet, places_sheet, transitions_sheet,
                            events_sheet, deadlocks_sheet, clock_sheet}) {
        sheets.push_back(make(result));
    }
    sheets.push_back(chain_sheet({"current_chain", "Current events chain", Section::current_chain, 1, {}},
                                 {"mark_time", "M1", Type::real, false, "When it arrived, or last passed a MARK"},
                                 result.current_chain));
    sheets.push_back(chain_sheet({"future_chain", "Future events chain", Section::future_chain, 1, {}},
                                 {"due_time", "BDT", Type::real, false, "When it is due to move"},
                                 result.future_chain));
    sheets.push_back(parameters_sheet(result));
    return sheets;
}

std::map<std::string, Section> section_names() {
    return {
        {"names", Section::names},
        {"blocks", Section::blocks},
        {"facilities", Section::facilities},
        {"queues", Section::queues},
        {"storages", Section::storages},
        {"tables", Section::tables},
        {"userchains", Section::user_chains},
        {"xactgroups", Section::transaction_groups},
        {"numericgroups", Section::numeric_groups},
        {"switches", Section::switches},
        {"savevalues", Section::savevalues},
        {"matrices", Section::matrices},
        {"places", Section::places},
        {"transitions", Section::transitions},
        {"events", Section::events},
        {"deadlock", Section::deadlocks},
        {"clock", Section::clock},
        {"cec", Section::current_chain},
        {"fec", Section::future_chain},
    };
}

std::set<Section> default_sections() {
    std::set<Section> sections;
    for (const auto& [name, section] : section_names()) {
        sections.insert(section);
    }
    sections.erase(Section::matrices);
    return sections;
}

}  // namespace simrun::session
