#include "apps/console/views.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "engine/scheduler/stops.hpp"
#include "output/trace/block_names.hpp"
#include "output/trace/trace_writer.hpp"
#include "output/trace/whereabouts.hpp"
#include "session/sheets.hpp"
#include "session/snapshot.hpp"
#include "source/number.hpp"
#include "source/printable.hpp"

namespace simrun::apps {
namespace {

std::string place_in_line(const Transaction& waiter) {
    const std::vector<const Transaction*> line = line_of(waiter);
    if (line.empty()) {
        return "";
    }
    return fmt::format("{}; it is number {} of {} in line",
                       waiter.state == State::storage_delay ? fmt::format("; it needs {}", waiter.demand) : "",
                       std::ranges::find(line, &waiter) - line.begin() + 1, line.size());
}

}  // namespace

Views::Views(const Model& model, Session& session, const Ledger& ledger, std::ostream& out, int decimals)
    : model_(model), session_(session), run_(session.run()), ledger_(ledger), out_(out), decimals_(decimals) {}

const Transaction& Views::find(TransactionNumber number) const {
    const Transaction* found = run_.transactions.find(number);
    if (found == nullptr) {
        throw BadRequest(
            fmt::format("transaction {} has ended, or has not been made yet; chains lists those that exist", number));
    }
    return *found;
}

std::string Views::describe_block(BlockNumber block) const {
    if (block < 1 || block > model_.block_count()) {
        return "a block beyond the last";
    }
    const BlockPlace place = place_of(model_, block);
    return fmt::format("block {} (line {}: {})", block, place.short_position, place.statement);
}

std::string Views::describe_reader(const Transaction& token) const {
    const nets::Transition* reader = busy_reader_of(run_, token);
    if (reader == nullptr) {
        return {};
    }
    return fmt::format(", and {} is firing until time {}", printable(reader->describe()),
                       fixed(reader->due, decimals_));
}

std::string Views::describe_state(const Transaction& transaction) const {
    switch (transaction.state) {
    case State::moving:
    case State::ready:
        return "is ready to try " + describe_block(transaction.next_block);
    case State::scheduled:
        return transaction.current_block == no_block
                   ? fmt::format("arrives at {} at time {}", describe_block(transaction.next_block),
                                 fixed(transaction.due, decimals_))
                   : fmt::format("is in {} until time {}", describe_block(transaction.current_block),
                                 fixed(transaction.due, decimals_));
    case State::token:
        return "is a token in " + printable(transaction.holder->describe()) + describe_reader(transaction);
    case State::place_delay:
    case State::asleep:
    case State::facility_delay:
    case State::facility_pending:
    case State::storage_delay:
        return fmt::format("was refused by {}\n  and waits for {}{}", describe_block(transaction.next_block),
                           printable(describe_wait(transaction)), place_in_line(transaction));
    default:
        return fmt::format(
            "is in {}\n  and waits for {}{}",
            describe_block(transaction.current_block == no_block ? transaction.next_block : transaction.current_block),
            printable(describe_wait(transaction)), place_in_line(transaction));
    }
}

void Views::where() const {
    out_ << fmt::format("time {}, termination count {}", fixed(run_.now(), decimals_), run_.visible_count());
    if (run_.ends_by_clock()) {
        out_ << fmt::format(", running until {}", fixed(run_.end_time(), decimals_));
    }
    if (const auto [action, part] = session_.next_in_net(); part != nullptr) {
        const std::string name = part->name().empty() ? "a block that takes tokens" : printable(part->describe());
        out_ << fmt::format(": {} {}", name,
                            action == Action::serve_agenda     ? "is due"
                            : action == Action::evaluate_check ? "is about to evaluate its check"
                                                               : "looks for tokens to take");
    } else if (const PriorityChain& ready = run_.chains.current_chain(); !ready.empty()) {
        out_ << fmt::format(": transaction {} {}", ready.begin()->number, describe_state(*ready.begin()));
    }
    out_ << '\n';
}

void Views::chains() const {
    make_text_trace(model_, out_, decimals_)->chains(run_.now(), "paused", chains_of(run_));
}

void Views::why(TransactionNumber number) const {
    std::set<const Transaction*> seen;
    for (const Transaction* next = &find(number); next != nullptr; next = blocker_of(*next)) {
        if (!seen.insert(next).second) {
            out_ << fmt::format("this is a deadlock: the waits lead back to transaction {}\n", next->number);
            return;
        }
        out_ << fmt::format("transaction {} {}\n", next->number, describe_state(*next));
        if (next->state == State::storage_delay) {
            holders(*next->holder);
        }
    }
}

void Views::holders(const Entity& storage) const {
    constexpr Count most_shown = 10;
    Count count = 0;
    for (const auto& [holder, units] : holders_of(run_, ledger_, storage)) {
        if (++count <= most_shown) {
            out_ << fmt::format("transaction {} holds {} of its units, and {}\n", holder->number, units,
                                describe_state(*holder));
        }
    }
    if (count > most_shown) {
        out_ << fmt::format("and {} more hold units of it\n", count - most_shown);
    }
}

void Views::transaction(TransactionNumber number) const {
    const Transaction& shown = find(number);
    out_ << fmt::format("transaction {} {}\n  priority {}, mark time {}, assembly set {}\n", number,
                        describe_state(shown), shown.priority, fixed(shown.mark_time, decimals_), shown.assembly_set);
    const Holdings holdings = holdings_of(run_, ledger_, shown);
    for (const Facility* facility : holdings.facilities) {
        out_ << fmt::format("  owns {}\n", facility->describe());
    }
    for (const auto& [storage, units] : holdings.units) {
        out_ << fmt::format("  holds {} of the units of {}\n", units, storage->describe());
    }
    for (const auto& [queue, since] : holdings.stays) {
        out_ << fmt::format("  in {} since time {}\n", queue->describe(), fixed(since, decimals_));
    }
    for (const auto& [name, value] : holdings.parameters) {
        out_ << fmt::format("  {} = {}\n", name, text_of(value));
    }
}

void Views::value(const Value& value) const {
    out_ << text_of(value) << '\n';
}

std::string Views::text_of(const Value& value) const {
    return text_of(value.is_number()   ? Datum(value.number())
                   : value.is_string() ? Datum('"' + value.text() + '"')
                                       : Datum(),
                   value.is_integer());
}

std::string Views::text_of(const Datum& datum, bool is_whole) const {
    if (const auto* number = std::get_if<double>(&datum)) {
        return fixed(*number, is_whole ? 0 : decimals_);
    }
    const auto* text = std::get_if<std::string>(&datum);
    return text != nullptr ? printable(*text) : "UNSPECIFIED";
}

std::vector<std::string> Views::sheet_keys() {
    std::vector<std::string> keys;
    for (const Sheet& sheet : sheets_of({})) {
        keys.emplace_back(sheet.key);
    }
    return keys;
}

void Views::sheet(std::string_view key) const {
    std::vector<Sheet> sheets = sheets_of({});
    const auto found = std::find_if(sheets.begin(), sheets.end(), [&](const Sheet& each) { return each.key == key; });
    if (found == sheets.end()) {
        throw BadRequest(fmt::format("view takes one of: {}", fmt::join(sheet_keys(), ", ")));
    }
    const auto index = found - sheets.begin();
    sheets = sheets_of(take_snapshot(model_, run_, {found->section, Section::current_chain, Section::future_chain}));
    const Sheet& sheet = sheets[index];
    if (sheet.rows.empty()) {
        out_ << "there are none yet\n";
        return;
    }
    std::vector<std::vector<std::string>> cells(1);
    for (const Column& column : sheet.columns) {
        cells.back().emplace_back(column.heading);
    }
    for (const std::vector<Datum>& row : sheet.rows) {
        cells.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            const Column::Type type = sheet.columns[column].type;
            const bool is_blank = type != Column::Type::stored && std::holds_alternative<std::monostate>(row[column]);
            cells.back().push_back(is_blank ? "" : text_of(row[column], type == Column::Type::integer));
        }
    }
    out_ << aligned_columns(cells, sheet.key_columns);
}

}  // namespace simrun::apps
