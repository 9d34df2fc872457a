// The offered load of a facility or storage: arrivals per unit of time, times the time for which each holds it,
// divided by its capacity. From 1 up, its queue has no steady state.
//
// Traffic is followed only as far as it is certain, so each load is a lower bound.
#include <algorithm>
#include <cmath>

#include "analysis/checks/rules.hpp"
#include "compiler/sna.hpp"

namespace simrun::analysis {
namespace {

constexpr double load_tolerance = 1e-6;

struct Branch {
    BlockNumber to;
    double share;
};

// Where those who enter a block go, if that does not depend on the state of the run.
std::vector<Branch> branches_of(const Outline& outline, BlockNumber block) {
    if (is_one_of(outline.verb(block),
                  {"GENERATE", "ADVANCE", "QUEUE", "DEPART", "SEIZE", "RELEASE", "PREEMPT", "RETURN", "ENTER", "LEAVE",
                   "ASSIGN", "SAVEVALUE", "MSAVEVALUE", "MARK", "TABULATE", "PRIORITY", "LOGIC", "BUFFER", "SPLIT"})) {
        return {{block + 1, 1}};
    }
    if (outline.verb(block) != "TRANSFER") {
        return {};
    }
    const ast::Expression* mode = operand_of(outline.block(block), 'A');
    if (mode == nullptr) {
        return {{outline.destination(block, 'B'), 1}};
    }
    const std::optional<Mean> chance = outline.mean(*mode);
    if (!chance || chance->varies || chance->value < 0 || chance->value > 1000) {
        return {};
    }
    const double share = chance->value < 1 ? chance->value : std::trunc(chance->value) / 1000;
    return {{outline.destination(block, 'B'), 1 - share}, {outline.destination(block, 'C'), share}};
}

// Of a GENERATE or an ADVANCE. Operand B is a spread, or else a function that multiplies A.
std::optional<Mean> mean_time(const Outline& outline, const ast::Statement& statement) {
    const ast::Expression* base = operand_of(statement, 'A');
    const ast::Expression* modifier = operand_of(statement, 'B');
    const std::optional<Mean> time = base != nullptr ? outline.mean(*base) : std::nullopt;
    if (!time || modifier == nullptr) {
        return time;
    }
    const std::optional<Mean> change = outline.mean(*modifier);
    if (const auto sna = as_sna(*modifier); sna && sna->sna_class == "FN") {
        return change ? std::optional(Mean{time->value * change->value, true}) : std::nullopt;
    }
    return Mean{time->value, time->varies || !change || change->value != 0};
}

class LoadCheck {
public:
    explicit LoadCheck(const Outline& outline) : outline_(outline), branches_(outline.block_count() + 1) {
        for (BlockNumber block = 1; block <= outline.block_count(); ++block) {
            branches_[block] = branches_of(outline, block);
            std::erase_if(branches_[block], [&](const Branch& branch) {
                return branch.to == no_block || branch.to > outline.block_count() ||
                       outline.verb(branch.to) == "GENERATE";
            });
        }
    }

    // An overloaded station lets less through than it is offered, so each finding cuts off the traffic behind it.
    void report(Findings& findings) {
        while (const std::optional<Station> station = first_overloaded()) {
            const ast::Statement& taker = outline_.block(station->takers.front());
            const bool is_storage = taker.verb.text == "ENTER";
            findings.warn(
                taker.span,
                fmt::format(
                    "{} {} is offered a load of at least {:.2f}, so its queue grows for as long as the run lasts",
                    is_storage ? Storage::kind : Facility::kind, outline_.text(taker.operands.front().span),
                    station->load()),
                "unless that is meant, slow the arrivals, shorten the service or add capacity",
                {{std::nullopt,
                  fmt::format("on average one arrives every {:.4g} and brings work of {:.4g}{}", 1 / station->arrivals,
                              station->work / station->arrivals,
                              is_storage ? fmt::format(", for a capacity of {:g}", station->capacity) : "")}});
            for (const BlockNumber block : station->takers) {
                branches_[block].clear();
            }
        }
    }

private:
    struct Station {
        std::vector<BlockNumber> takers;
        double arrivals = 0;
        double work = 0;
        double capacity = 1;
        bool varies = false;

        [[nodiscard]] double load() const { return work / capacity; }
        // Clockwork can keep up with a load of exactly 1.
        [[nodiscard]] bool is_overloaded() const { return load() > (varies ? 1 - load_tolerance : 1 + load_tolerance); }
    };

    // Entries per unit of time, by block. Empty if they do not settle, as in a loop with no way out.
    std::vector<Mean> traffic() {
        std::vector<Mean> total(branches_.size());
        std::vector<double> fresh(branches_.size());
        for (BlockNumber block = 1; block <= outline_.block_count(); ++block) {
            const ast::Statement& source = outline_.block(block);
            if (source.verb.text == "GENERATE" && operand_of(source, 'D') == nullptr) {
                if (const std::optional<Mean> gap = mean_time(outline_, source); gap && gap->value > 0) {
                    fresh[block] = 1 / gap->value;
                    total[block].varies = gap->varies;
                }
            }
        }
        constexpr int most_rounds = 2000;
        for (int round = 0; round < most_rounds && effort_.spend(fresh.size()); ++round) {
            bool settled = true;
            for (BlockNumber block = 1; block <= outline_.block_count(); ++block) {
                const double rate = std::exchange(fresh[block], 0);
                total[block].value += rate;
                settled = settled && rate <= total[block].value * load_tolerance * load_tolerance;
                for (const Branch& branch : branches_[block]) {
                    fresh[branch.to] += rate * branch.share;
                    total[branch.to].varies |= rate > 0 && (total[block].varies || branch.share < 1);
                }
            }
            if (settled) {
                return total;
            }
        }
        return {};
    }

    // The ADVANCE blocks that surely follow before the entity may be given back.
    Mean holding_time(BlockNumber taker, const std::string& entity) {
        Mean held;
        for (BlockNumber block = taker; branches_[block].size() == 1 && effort_.spend();) {
            const Branch& branch = branches_[block].front();
            if (branch.to <= block || branch.share < 1) {
                break;
            }
            block = branch.to;
            const ast::Statement& statement = outline_.block(block);
            if (is_one_of(statement.verb.text, {"RELEASE", "RETURN", "LEAVE", "SPLIT"})) {
                const std::string given = outline_.entity(statement);
                if (given.empty() || given == entity || statement.verb.text == "SPLIT") {
                    break;
                }
            } else if (statement.verb.text == "ADVANCE") {
                const Mean time = mean_time(outline_, statement).value_or(Mean{});
                held = {held.value + time.value, held.varies || time.varies};
            }
        }
        return held;
    }

    [[nodiscard]] std::optional<double> constant(const ast::Statement* statement, char letter) const {
        if (statement == nullptr) {
            return std::nullopt;
        }
        const ast::Expression* operand = operand_of(*statement, letter);
        const std::optional<Mean> value = operand != nullptr ? outline_.mean(*operand) : Mean{1};
        return value && !value->varies && value->value >= 1 ? std::optional(std::trunc(value->value)) : std::nullopt;
    }

    std::optional<Station> first_overloaded() {
        const std::vector<Mean> rates = traffic();
        std::map<std::pair<bool, std::string>, Station> stations;
        for (BlockNumber block = 1; std::cmp_less(block, rates.size()); ++block) {
            const ast::Statement& taker = outline_.block(block);
            if (rates[block].value == 0 || branches_[block].empty() ||
                !is_one_of(taker.verb.text, {"SEIZE", "PREEMPT", "ENTER"})) {
                continue;
            }
            const bool is_storage = taker.verb.text == "ENTER";
            const std::string entity = outline_.entity(taker);
            const auto units = is_storage ? constant(&taker, 'B') : 1;
            const auto capacity =
                is_storage ? constant(outline_.definition("STORAGE", std::string(name_in(taker, 'A'))), 'A') : 1;
            if (!entity.empty() && units && capacity) {
                const Mean held = holding_time(block, entity);
                Station& station = stations[{is_storage, entity}];
                station.takers.push_back(block);
                station.arrivals += rates[block].value;
                station.work += rates[block].value * held.value * *units;
                station.capacity = *capacity;
                station.varies = station.varies || held.varies || rates[block].varies;
            }
        }
        std::optional<Station> first;
        for (const auto& [key, station] : stations) {
            if (station.is_overloaded() && (!first || station.takers.front() < first->takers.front())) {
                first = station;
            }
        }
        return first;
    }

    const Outline& outline_;
    std::vector<std::vector<Branch>> branches_;  // by block
    Effort effort_;
};

// Such a block can take a transaction out of its service, and so shed load.
bool diverts_others(const ast::Statement* statement) {
    const std::string& verb = statement->verb.text;
    return verb == "DISPLACE" || (is_one_of(verb, {"PREEMPT", "FUNAVAIL"}) && statement->operands.size() > 2);
}

}  // namespace

void check_loads(const Outline& outline, Findings& findings) {
    if (std::none_of(outline.statements().begin(), outline.statements().end(), diverts_others)) {
        LoadCheck(outline).report(findings);
    }
}

}  // namespace simrun::analysis
