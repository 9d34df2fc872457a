#include "apps/console/views.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/scheduler/stops.hpp"
#include "output/trace/block_names.hpp"
#include "output/trace/trace_writer.hpp"
#include "session/sheets.hpp"
#include "session/snapshot.hpp"
#include "source/number.hpp"
#include "source/printable.hpp"

namespace simrun::apps {
namespace {

// The owner of the facility that it waits for, or was preempted from. Null if there is none.
const Transaction* blocker_of(const Transaction& waiter) {
    const Entity* facility = nullptr;
    if (waiter.state == State::facility_delay || waiter.state == State::facility_pending) {
        facility = waiter.holder;
    } else if (waiter.state == State::interrupted || waiter.state == State::held) {
        facility = waiter.optional_details->preempted_from.back();
    }
    return facility != nullptr ? static_cast<const Facility*>(facility)->owner.transaction : nullptr;
}

template <class Chain>
std::string place_in(Chain& chain, const Transaction& member) {
    const auto found =
        std::find_if(chain.begin(), chain.end(), [&](const Transaction& each) { return &each == &member; });
    return fmt::format("; it is number {} of {} in line", std::distance(chain.begin(), found) + 1,
                       std::distance(chain.begin(), chain.end()));
}

std::string place_in_line(const Transaction& waiter) {
    switch (waiter.state) {
    case State::facility_delay:
        return place_in(static_cast<Facility*>(waiter.holder)->delayed, waiter);
    case State::facility_pending:
        return place_in(static_cast<Facility*>(waiter.holder)->pending, waiter);
    case State::storage_delay:
        return fmt::format("; it needs {}", waiter.demand) +
               place_in(static_cast<Storage*>(waiter.holder)->delayed(), waiter);
    case State::user_chain:
        return place_in(*static_cast<UserChain*>(waiter.holder), waiter);
    default:
        return "";
    }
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
    const auto place = std::ranges::find(run_.net.places, token.holder);
    const nets::Transition* reader = place != run_.net.places.end() ? (*place)->reader : nullptr;
    if (reader == nullptr || !reader->is_busy()) {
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
    for (const auto& [number, units] : ledger_.holders_of(storage)) {
        const Transaction* holder = run_.transactions.find(number);
        if (holder != nullptr && ++count <= most_shown) {
            out_ << fmt::format("transaction {} holds {} of its units, and {}\n", number, units,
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
    for (const Facility* facility : run_.entities.by_number<Facility>()) {
        if (facility->owner.transaction == &shown) {
            out_ << fmt::format("  owns {}\n", facility->describe());
        }
    }
    for (const Storage* storage : run_.entities.by_number<Storage>()) {
        if (const Ledger::Holders all = ledger_.holders_of(*storage); all.contains(number)) {
            out_ << fmt::format("  holds {} of the units of {}\n", all.at(number), storage->describe());
        }
    }
    const auto show_stay = [this](const QueueStay& stay) {
        if (const Queue* queue = stay.queue != 0 ? run_.entities.find<Queue>(stay.queue) : nullptr) {
            out_ << fmt::format("  in {} since time {}\n", queue->describe(), fixed(stay.since, decimals_));
        }
    };
    show_stay(shown.stay);
    if (const TransactionDetails* details = shown.optional_details.get()) {
        std::for_each(details->other_stays.begin(), details->other_stays.end(), show_stay);
        for (const Parameters::Parameter& parameter : details->parameters.in_report_order()) {
            const std::string name = run_.names.name_numbered(parameter.number);
            out_ << fmt::format("  P{} = {}\n", name.empty() ? std::to_string(parameter.number) : "$" + name,
                                text_of(parameter.value));
        }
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
