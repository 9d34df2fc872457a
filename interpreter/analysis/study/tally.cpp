#include "analysis/study/tally.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "analysis/study/empty_means.hpp"

namespace simrun::analysis {
namespace {

void add_if_number(Moments& moments, double value) {
    if (!std::isnan(value)) {
        moments.add(value);
    }
}

}  // namespace

Tally::Tally(const Plan& plan) : plan_(plan), scenarios_(plan.grid.size()) {
    for (const Measure& measure : plan.measures) {
        add_column(measure.text);
    }
}

void Tally::add(const Task& task, const TaskResult& seen) {
    Scenario& scenario = scenarios_[task.scenario];
    if (seen.failure) {
        ++scenario.stopped;
        return;
    }
    arrange(seen, scenario.latest);
    scenario.latest_replication = task.replication;
    ++scenario.completed;
    for (std::size_t column = 0; column < names_.size(); ++column) {
        add_if_number(scenario.moments[column], scenario.latest[column]);
    }
    for (const std::string& queue : seen.growing_queues) {
        ++scenario.times_growing[queue];
    }

    const std::optional<std::size_t> neighbour = plan_.grid.neighbour(task.scenario);
    if (neighbour && scenarios_[*neighbour].latest_replication == task.replication) {
        ++scenario.pairs;
        for (std::size_t column = 0; column < names_.size(); ++column) {
            add_if_number(scenario.differences[column],
                          difference_of(scenario.latest[column], latest(*neighbour)[column]));
        }
    }
}

bool Tally::is_constant(std::size_t scenario) const {
    const Count completed = scenarios_[scenario].completed;
    return completed > 1 && !has_stopped(scenario) && std::ranges::all_of(moments(scenario), [&](const Moments& each) {
               return (each.count() == completed || each.count() == 0) && !each.has_varied();
           });
}

// A report lists only the entities that its run used. In the other runs they count as new ones would: idle, empty and
// available. Leaving those runs out would bias the mean. But a new entity has no mean wait.
void Tally::add_column(const std::string& name) {
    const bool is_mean = is_mean_of_observations(name);
    const double idle = name.ends_with(".available") ? 1 : 0;
    const double if_unused = is_mean ? std::numeric_limits<double>::quiet_NaN() : idle;
    columns_[name] = names_.size();
    names_.push_back(name);
    values_if_unused_.push_back(if_unused);
    for (Scenario& scenario : scenarios_) {
        scenario.latest.push_back(if_unused);
        scenario.moments.emplace_back(is_mean ? 0 : scenario.completed, if_unused);
        scenario.differences.emplace_back(is_mean ? 0 : scenario.pairs, 0);
    }
}

void Tally::arrange(const TaskResult& seen, std::vector<double>& values) {
    if (!plan_.measures.empty()) {
        values = seen.values;
        return;
    }
    values = values_if_unused_;
    // Most replications have the same statistics in the same order, so the next column is tried first.
    std::size_t column = 0;
    for (std::size_t place = 0; place < seen.names.size(); ++place, ++column) {
        const std::string& name = seen.names[place];
        if (column >= names_.size() || names_[column] != name) {
            if (!columns_.contains(name)) {
                add_column(name);
            }
            column = columns_[name];
        }
        values[column] = seen.values[place];
    }
}

// An entity that first appears in a late replication is listed with the others of its kind.
std::vector<std::size_t> Tally::columns_by_section() const {
    std::vector<std::size_t> order(names_.size());
    std::iota(order.begin(), order.end(), 0);
    if (plan_.measures.empty()) {
        std::map<std::string, std::size_t> first_columns;
        std::vector<std::size_t> ranks;
        ranks.reserve(names_.size());
        for (const std::string& name : names_) {
            ranks.push_back(first_columns.emplace(name.substr(0, name.find('.')), ranks.size()).first->second);
        }
        std::ranges::stable_sort(order, {}, [&](std::size_t column) { return ranks[column]; });
    }
    return order;
}

StudyFindings Tally::findings() const {
    const std::vector<std::size_t> order = columns_by_section();
    StudyFindings findings;
    for (const std::size_t column : order) {
        findings.measures.push_back(names_[column]);
    }
    for (const Scenario& scenario : scenarios_) {
        ScenarioFindings found{{}, scenario.completed, scenario.stopped};
        found.is_exact = scenario.is_exact;
        const std::optional<std::size_t> neighbour = plan_.grid.neighbour(findings.scenarios.size());
        for (const std::size_t column : order) {
            found.estimates.push_back(estimate_of(scenario.moments[column], plan_.confidence, scenario.is_exact));
            if (neighbour) {
                found.differences.push_back(estimate_of(scenario.differences[column], plan_.confidence,
                                                        scenario.is_exact && is_exact(*neighbour)));
            }
        }
        for (const auto& [queue, times] : scenario.times_growing) {
            if (2 * times > scenario.completed) {
                found.growing_queues.push_back(queue);
            }
        }
        findings.scenarios.push_back(std::move(found));
    }
    return findings;
}

}  // namespace simrun::analysis
