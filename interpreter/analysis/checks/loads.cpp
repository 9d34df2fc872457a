// The offered load of a facility or storage: arrivals per unit of time, times the time for which each holds it,
// divided by its capacity. From 1 up, its queue has no steady state.
//
// Traffic is followed only as far as it is certain, so each load is a lower bound.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/checks/rules.hpp"

namespace simrun::analysis {
namespace {

constexpr double load_tolerance = 1e-6;

struct Branch {
    BlockNumber to;
    double share;
};

// Where the transactions that enter a block go, if that does not depend on the state of the run.
std::vector<Branch> branches_of(const BlockInfo& info, BlockNumber block, Means& means) {
    if (info.passage != Passage::all) {
        return {};
    }
    std::vector<Successor> ways = info.successors;
    std::erase_if(ways, [](const Successor& way) { return way.is_for_others; });
    if (info.falls_through) {
        ways.push_back({block + 1});
    }
    if (ways.size() == 1) {
        return {{ways.front().block, 1}};
    }
    std::vector<Branch> branches;
    for (const Successor& way : ways) {
        if (const std::optional<Mean> share = way.share.is_given() ? means.of(way.share) : std::nullopt) {
            branches.push_back({way.block, share->value});
        }
    }
    return branches;
}

std::optional<Mean> mean_time(const Duration& duration, Means& means) {
    const std::optional<Mean> time = means.of(duration.mean);
    if (!time) {
        return std::nullopt;
    }
    if (duration.factor.is_given()) {
        const std::optional<Mean> factor = means.of(duration.factor);
        return factor ? std::optional(Mean{time->value * factor->value, true}) : std::nullopt;
    }
    return Mean{time->value, time->varies || constant_of(means.of(duration.spread)) != 0.0};
}

// Nothing, unless it is a constant of 1 or more.
std::optional<double> whole_amount(const std::optional<Mean>& mean) {
    const std::optional<double> value = constant_of(mean);
    return value && *value >= 1 ? std::optional(std::trunc(*value)) : std::nullopt;
}

class LoadCheck {
public:
    LoadCheck(Inspection& inspection, Time time_step)
        : inspection_(inspection),
          model_(inspection.model),
          means_(inspection.means),
          time_step_(time_step),
          branches_(model_.block_count() + 1) {
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            branches_[block] = branches_of(model_.flow[block], block, means_);
            std::erase_if(branches_[block], [&](const Branch& branch) {
                return branch.to == no_block || branch.to > model_.block_count() || model_.flow[branch.to].is_source;
            });
        }
    }

    // An overloaded station lets less through than it is offered, so each finding cuts off the traffic behind it.
    void report() {
        while (const std::optional<Station> station = first_overloaded()) {
            const bool is_storage = station->entity->kind() == Storage::kind;
            inspection_.warn(
                Code::overload, model_.block(station->takers.front()).span,
                fmt::format(
                    "{} {} is offered a load of at least {:.2f}, so its queue grows for as long as the run lasts",
                    station->entity->kind(), name_of(*station->entity), station->load()),
                "unless that is intended, slow the arrivals, shorten the service or add capacity",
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
        const Specifier* entity = nullptr;  // as the first block that takes it writes it
        std::vector<BlockNumber> takers;
        double arrivals = 0;
        double work = 0;
        double capacity = 1;
        bool varies = false;

        [[nodiscard]] double load() const { return work / capacity; }
        // With nothing random in it, a station can keep up with a load of exactly 1.
        [[nodiscard]] bool is_overloaded() const { return load() > (varies ? 1 - load_tolerance : 1 + load_tolerance); }
    };

    // Each instance of a component has a load of its own, so it needs the full name.
    [[nodiscard]] std::string_view name_of(const Specifier& entity) const {
        const Vocabulary& vocabulary = model_.vocabulary;
        const bool is_in_instance =
            vocabulary.sources.instance(entity.span.file) != nullptr && entity.name() != no_name;
        return is_in_instance ? vocabulary.symbols.text(entity.name()) : inspection_.text(entity.span);
    }

    // Entries per unit of time, by block. Empty if they do not converge, as in a loop with no way out.
    std::vector<Mean> traffic() {
        std::vector<Mean> total(branches_.size());
        std::vector<double> fresh(branches_.size());
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            const std::optional<Duration>& arrivals = model_.flow[block].time_between_arrivals;
            if (const std::optional<Mean> gap = arrivals ? mean_time(*arrivals, means_) : std::nullopt;
                gap && gap->value > 0) {
                // A fixed step of the clock may make each arrival up to one step late.
                fresh[block] = 1 / (gap->value + time_step_);
                total[block].varies = gap->varies;
            }
        }
        constexpr int most_rounds = 2000;
        for (int round = 0; round < most_rounds && effort_.spend(fresh.size()); ++round) {
            bool settled = true;
            for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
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

    // The delays that surely follow before the entity may be given back.
    Mean holding_time(BlockNumber taker, std::string_view kind, const std::string& key) {
        Mean held;
        for (BlockNumber block = taker; branches_[block].size() == 1 && effort_.spend();) {
            const Branch& branch = branches_[block].front();
            if (branch.to <= block || branch.share < 1) {
                break;
            }
            block = branch.to;
            const BlockInfo& info = model_.flow[block];
            if (info.makes_copies || may_give_back(info, kind, key)) {
                break;
            }
            const Mean time = (info.delay ? mean_time(*info.delay, means_) : std::nullopt).value_or(Mean{});
            held = {held.value + time.value, held.varies || time.varies};
        }
        return held;
    }

    bool may_give_back(const BlockInfo& info, std::string_view kind, const std::string& key) {
        return std::ranges::any_of(info.entities, [&](const EntityUse& use) {
            const std::string other = inspection_.key_of(use.entity);
            return use.action != EntityUse::Action::takes && use.entity.kind() == kind &&
                   (other.empty() || other == key);
        });
    }

    using Stations = std::map<std::pair<std::string_view, std::string>, Station>;  // by kind and key

    void add_work(Stations& stations, BlockNumber block, const EntityUse& use, Mean rate) {
        const std::string_view kind = use.entity.kind();
        const std::string key = inspection_.key_of(use.entity);
        const auto units = use.units.is_given() ? whole_amount(means_.of(use.units.operand())) : 1;
        // A queue has no capacity.
        const auto capacity = kind == Facility::kind ? 1 : whole_amount(means_.of_definition(kind, use.entity.name()));
        if (use.action != EntityUse::Action::takes || key.empty() || !units || !capacity) {
            return;
        }
        const Mean held = holding_time(block, kind, key);
        Station& station = stations.try_emplace({kind, key}, Station{&use.entity, {}}).first->second;
        station.takers.push_back(block);
        station.arrivals += rate.value;
        station.work += rate.value * held.value * *units;
        station.capacity = *capacity;
        station.varies = station.varies || held.varies || rate.varies;
    }

    std::optional<Station> first_overloaded() {
        const std::vector<Mean> rates = traffic();
        Stations stations;
        for (BlockNumber block = 1; std::cmp_less(block, rates.size()); ++block) {
            for (const EntityUse& use : model_.flow[block].entities) {
                if (rates[block].value > 0 && !branches_[block].empty()) {
                    add_work(stations, block, use, rates[block]);
                }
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

    Inspection& inspection_;
    const Model& model_;
    Means& means_;
    Time time_step_;
    std::vector<std::vector<Branch>> branches_;  // by block
    Effort effort_;
};

}  // namespace

void check_loads(Inspection& inspection) {
    const Model& model = inspection.model;
    for (BlockNumber block = 1; block <= model.block_count(); ++block) {
        if (model.flow[block].may_cut_service_short) {
            return;
        }
    }
    Time largest_step = 0;
    for (const Operand& operand : model.outline.time_steps) {
        const std::optional<double> step = constant_of(inspection.means.of(operand));
        if (!step) {
            return;
        }
        largest_step = std::max(largest_step, *step);
    }
    LoadCheck(inspection, largest_step).report();
}

}  // namespace simrun::analysis
