// The instrument of the Debug view: the chains, and all about one transaction. See page/debug/protocol.ts.
#include <algorithm>
#include <map>
#include <set>

#include "apps/web/module/instrument.hpp"
#include "output/trace/block_names.hpp"
#include "output/trace/trace_writer.hpp"
#include "output/trace/whereabouts.hpp"

namespace simrun::apps {
namespace {

constexpr std::size_t most_chains_shown = 24;
constexpr std::size_t most_details_shown = 100;  // of parameters, holders and the like
constexpr std::size_t most_characters_shown = 200;

Json entity_json(const Entity* entity) {
    if (entity == nullptr) {
        return {};
    }
    const std::string both = entity->describe();
    return {{"kind", both.substr(0, both.size() - entity->name().size() - 1)}, {"name", entity->name()}};
}

Json parameter_json(const Value& value) {
    return value.is_number()   ? Json(value.number())
           : value.is_string() ? Json(value.text().substr(0, most_characters_shown))
                               : Json();
}

const char* state_name(State state) {
    switch (state) {
    case State::scheduled:
        return "scheduled";
    case State::asleep:
        return "retry";
    case State::facility_delay:
    case State::storage_delay:
    case State::place_delay:
        return "delay";
    case State::facility_pending:
        return "pending";
    case State::user_chain:
        return "user";
    case State::match_chain:
        return "match";
    case State::interrupted:
    case State::held:
        return "interrupt";
    case State::token:
        return "token";
    default:
        return "ready";
    }
}

// Those whose chains it is on. A transaction that sleeps may be on several.
std::vector<const Entity*> hosts_of(const Transaction& waiter) {
    if (waiter.state != State::asleep) {
        return {host_of(waiter)};
    }
    std::vector<const Entity*> hosts;
    for (const RetryLink* link = waiter.optional_details->retry_links; link != nullptr;
         link = link->next_of_transaction) {
        hosts.push_back(link->entity);
    }
    return hosts;
}

template <class Items, class Show>
Json first_of(const Items& items, std::size_t most, Show show) {
    Json shown = Json::array();
    for (std::size_t index = 0; index < std::min(items.size(), most); ++index) {
        shown.push_back(show(items[index]));
    }
    return shown;
}

class Inspector final : public Instrument {
public:
    Inspector(const Program& model, Session& session) : model_(model), run_(session.run()), ledger_(model) {
        // The ledger must hear every entry from the start, which a plain run should not pay for.
        if (run_.settings.is_interactive && has_storages()) {
            session.observe(ledger_);
        }
    }

    Json read(const Json& wish) override {
        ledger_.bring_up_to_date();
        most_members_ = wish.at("mostMembers");
        blocks_ = Json::object();
        const Chains chains = chains_of(run_);
        Json reading = {{"current", chain_json(chains.current)},
                        {"future", chain_json(chains.future)},
                        {"agenda", agenda_json()},
                        {"chosen", details_json(wish.at("transaction"))}};
        add_waiting_chains(chains.waiting, reading);
        reading["blocks"] = std::move(blocks_);
        return reading;
    }

private:
    [[nodiscard]] bool has_storages() const {
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            const auto is_storage = [](const EntityUse& use) { return use.entity.kind() == Storage::kind; };
            if (std::ranges::any_of(model_.flow[block].entities, is_storage)) {
                return true;
            }
        }
        return false;
    }

    // Its number. The reading describes each block that it mentions once.
    BlockNumber mention(BlockNumber block) {
        if (const std::string key = std::to_string(block);
            block >= 1 && block <= model_.block_count() && !blocks_.contains(key)) {
            blocks_[key] = {{"verb", model_.block(block).verb},
                            {"statement", place_of(model_, block).statement},
                            {"place", place_json(model_.block(block).span, model_.vocabulary.sources)}};
        }
        return block;
    }

    Json record_json(const Transaction& transaction) {
        const State state = transaction.state;
        return {{"number", transaction.number},
                {"time", state == State::scheduled ? Json(transaction.due)
                         : state == State::ready   ? Json(run_.now())
                                                   : Json()},
                {"currentBlock", mention(transaction.current_block)},
                {"priority", transaction.priority},
                {"nextBlock", state == State::token ? no_block : mention(transaction.next_block)}};
    }

    Json chain_json(const Chains::Members& members) {
        const auto record = [this](const Transaction* member) { return record_json(*member); };
        return {{"length", members.size()}, {"members", first_of(members, most_members_, record)}};
    }

    void add_waiting_chains(const Chains::Members& waiting, Json& reading) {
        std::map<std::pair<const Entity*, std::string_view>, Chains::Members> by_host;
        for (const Transaction* waiter : waiting) {
            for (const Entity* host : hosts_of(*waiter)) {
                by_host[{host, state_name(waiter->state)}].push_back(waiter);
            }
        }
        // By name, so that each keeps its place on the screen.
        std::map<std::pair<std::string, std::string_view>, std::pair<const Entity*, const Chains::Members*>> chains;
        for (const auto& [key, members] : by_host) {
            chains[{key.first != nullptr ? key.first->describe() : "", key.second}] = {key.first, &members};
        }
        Json& shown = reading["waiting"] = Json::array();
        for (auto each = chains.begin(); each != chains.end() && shown.size() < most_chains_shown; ++each) {
            const auto [host, members] = each->second;
            const Chains::Members line = line_of(*members->front());
            shown.push_back(chain_json(line.empty() ? *members : line));
            shown.back()["state"] = each->first.second;
            shown.back()["host"] = entity_json(host);
        }
        reading["chainsLeftOut"] = chains.size() - shown.size();
    }

    [[nodiscard]] Json agenda_json() const {
        if (run_.net.readers.empty() && run_.net.events.empty()) {
            return {};
        }
        nets::Agenda agenda = run_.net.agenda;
        Json entries = Json::array();
        for (; agenda.earliest() != end_of_time && entries.size() < most_members_; agenda.take_first()) {
            entries.push_back({{"part", entity_json(&agenda.first_to_act())}, {"time", agenda.earliest()}});
        }
        return {{"entries", std::move(entries)}, {"hasMore", agenda.earliest() != end_of_time}};
    }

    Json situation_json(const Transaction& transaction) {
        Json situation = record_json(transaction);
        const Chains::Members line = line_of(transaction);
        const Transaction* blocker = blocker_of(transaction);
        situation["state"] = state_name(transaction.state);
        situation["hosts"] = first_of(hosts_of(transaction), most_details_shown, entity_json);
        if (!line.empty()) {
            situation["line"] = {{"position", std::ranges::find(line, &transaction) - line.begin() + 1},
                                 {"length", line.size()}};
        }
        if (blocker != nullptr) {
            situation["owner"] = blocker->number;
        }
        if (transaction.state == State::facility_delay || transaction.state == State::facility_pending) {
            situation["isUnavailable"] = !static_cast<const Facility*>(transaction.holder)->available;
        } else if (transaction.state == State::storage_delay) {
            add_storage(transaction, situation);
        } else if (transaction.state == State::token) {
            if (const nets::Transition* reader = busy_reader_of(run_, transaction)) {
                situation["firing"] = {{"name", reader->name()}, {"time", reader->due}};
            }
        }
        return situation;
    }

    void add_storage(const Transaction& waiter, Json& situation) {
        const auto& storage = *static_cast<const Storage*>(waiter.holder);
        const auto holder_json = [](const auto& holder) {
            return Json{{"number", holder.first->number}, {"units", holder.second}};
        };
        situation["isUnavailable"] = !storage.is_available();
        situation["storage"] = {
            {"demand", waiter.demand},
            {"free", storage.remaining()},
            {"capacity", storage.capacity()},
            {"holders", first_of(holders_of(run_, ledger_, storage), most_details_shown, holder_json)}};
    }

    // The transaction itself, the owner that it waits for, the one that that one waits for, and so on.
    void add_waits(const Transaction& first, Json& details) {
        std::set<const Transaction*> seen;
        const Transaction* next = &first;
        for (; next != nullptr && seen.size() < most_details_shown && seen.insert(next).second;
             next = blocker_of(*next)) {
            details["waits"].push_back(situation_json(*next));
        }
        details["isDeadlock"] = seen.contains(next);
    }

    Json details_json(TransactionNumber number) {
        const Transaction* chosen = number > 0 ? run_.transactions.find(number) : nullptr;
        if (chosen == nullptr) {
            return {};
        }
        const Holdings holdings = holdings_of(run_, ledger_, *chosen);
        const auto list = [](const auto& items, auto show) { return first_of(items, most_details_shown, show); };
        const auto named = [](const auto& pair) { return Json{{"name", pair.first->name()}, {"value", pair.second}}; };
        const auto parameter = [](const auto& pair) {
            return Json{{"name", pair.first}, {"value", parameter_json(pair.second)}};
        };
        Json details = {{"number", number},
                        {"markTime", chosen->mark_time},
                        {"assemblySet", chosen->assembly_set},
                        {"facilities", list(holdings.facilities, [](const Facility* each) { return each->name(); })},
                        {"units", list(holdings.units, named)},
                        {"stays", list(holdings.stays, named)},
                        {"parameters", list(holdings.parameters, parameter)},
                        {"parameterCount", holdings.parameters.size()}};
        add_waits(*chosen, details);
        return details;
    }

    const Program& model_;
    Run& run_;
    Ledger ledger_;
    std::size_t most_members_ = 0;
    Json blocks_;
};

}  // namespace

std::unique_ptr<Instrument> make_inspector(const Program& model, Session& session) {
    return std::make_unique<Inspector>(model, session);
}

}  // namespace simrun::apps
