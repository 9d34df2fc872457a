#include "engine/integration/systems.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

namespace simrun::engine {
namespace {

// Up to so many equations and waiting conditions are integrated as one system, from event to event.
constexpr std::size_t most_in_step = 32;
// A follower plans again at the end of each leader's step. With more leaders than this, one large system is cheaper.
constexpr std::size_t most_leaders = 8;

int first_rank_of(const Equation& equation) {
    return equation.owner != nullptr ? Track::rank_of_parameters : 0;
}

}  // namespace

Systems::Systems(Run& run, Timetable& timetable, std::vector<BlockNumber>& crossed)
    : run_(run), timetable_(timetable), crossed_(crossed) {
    new_system(0).keeps_step = true;
}

// ---- What the model does

void Systems::integrate(NameId variable, TrailedPtr rate, std::vector<Threshold> thresholds) {
    by_name_.resize(std::max<std::size_t>(by_name_.size(), variable + 1));
    Equation*& equation = by_name_[variable];
    if (equation == nullptr) {
        equation = &of_variables_.emplace_back(Equation{nullptr, variable});
        add(*equation, nullptr);
        run_.make_continuous(variable);
    }
    equation->system->stop();
    equation->rate = std::move(rate);
    std::erase_if(equation->thresholds, [](const Threshold& each) { return !each.outlives_rate; });
    equation->thresholds.insert(equation->thresholds.begin(), thresholds.begin(), thresholds.end());
    equation->clear();
}

void Systems::add(Equation& equation, const Equation* companion) {
    System& system = !is_parted_            ? systems_.front()
                     : companion != nullptr ? *companion->system
                                            : new_system(first_rank_of(equation));
    system.add(equation);
    ++size_;
}

void Systems::remove(Equation& equation) {
    System& system = *equation.system;
    system.remove(equation);
    --size_;
    if (system.members().empty()) {
        retire(system);
    }
}

void Systems::read(const Equation& equation) {
    System& system = *equation.system;
    system.show(equation);
    if (!is_meeting_) {
        run_.chains.read_continuous();
    } else if (std::exchange(system.last_met, meetings_) != meetings_) {
        met_.push_back(&system);
    }
}

void Systems::jump(NameId variable) {
    Value given = run_.names.peek(variable);
    find(variable)->system->stop();
    run_.assign_quietly(variable, std::move(given));
}

// ---- What the continuum does

std::vector<Equation*> Systems::equations() const {
    std::vector<Equation*> found;
    for (const System& system : systems_) {
        found.insert(found.end(), system.members().begin(), system.members().end());
    }
    return found;
}

void Systems::show_all() {
    for (System& system : systems_) {
        for (const Equation* member : system.members()) {
            system.show(*member);
        }
    }
}

void Systems::stop_all() {
    for (System& system : systems_) {
        if (!system.members().empty()) {
            system.stop();
        }
    }
}

void Systems::begin_instant() {
    if (!systems_.front().members().empty()) {
        systems_.front().stop();
    }
}

void Systems::clear() {
    gather();
    may_part_ = true;
    for (Equation& equation : of_variables_) {
        equation.clear();
    }
}

// ---- Parting and gathering

System& Systems::new_system(int rank) {
    if (retired_.empty()) {
        retired_.push_back(&systems_.emplace_back(run_, timetable_, *this, crossed_));
    }
    System& system = *retired_.back();
    retired_.pop_back();
    system.rank = rank;
    return system;
}

void Systems::retire(System& system) {
    system.retire();
    if (!system.keeps_step) {
        retired_.push_back(&system);
    }
}

void Systems::count_conditions(std::size_t conditions) {
    is_watched = conditions > 0;
    if (is_parted_ || !may_part_ || size_ == 0 || size_ + conditions <= most_in_step) {
        return;
    }
    is_parted_ = true;
    boost::unordered_flat_map<const Transaction*, const Equation*> companions{{nullptr, nullptr}};
    for (Equation* equation : equations()) {
        remove(*equation);
        const auto [companion, is_first] = companions.emplace(equation->owner, equation);
        add(*equation, is_first ? nullptr : companion->second);
    }
}

void Systems::gather() {
    stop_all();
    if (!std::exchange(is_parted_, false)) {
        return;
    }
    wishes_.clear();
    conflicts_.clear();
    merge();
    // A rate that changes the model may count on the order of the lines.
    std::vector<Equation*> all = equations();
    std::erase_if(all, [](const Equation* each) { return each->owner == nullptr; });
    for (Equation& equation : of_variables_) {
        all.push_back(&equation);
    }
    for (Equation* equation : all) {
        remove(*equation);
        add(*equation, nullptr);
    }
}

void Systems::keep_step() {
    gather();
    may_part_ = false;
}

std::unique_ptr<Integrator> Systems::take_integrator() {
    if (idle_.empty()) {
        return std::make_unique<Integrator>(run_, timetable_.last_event);
    }
    std::unique_ptr<Integrator> taken = std::move(idle_.back());
    idle_.pop_back();
    return taken;
}

// ---- Leaders and followers

std::optional<Systems::Outlook> Systems::follow_those_met(Track& track) {
    System* const system = track.rank != Track::rank_of_conditions ? static_cast<System*>(&track) : nullptr;
    if (wishes_merge(track, system != nullptr ? system->members().front() : nullptr) ||
        (system != nullptr && must_give_way(*system))) {
        return std::nullopt;
    }
    Outlook outlook{end_of_time, run_.chains.has_read_clock()};
    leaders_.clear();
    for (System* leader : met_) {
        outlook.limit = std::min(outlook.limit, leader->due());
        leaders_.push_back(&leader->followers);
    }
    track.listen_to(run_.chains.retry.reads(), leaders_);
    return outlook;
}

// `own` is null for a condition. Tokens come and go too often to lead a system. And all that reads a switch on which a
// variable slides must get the same blend of its two sides.
bool Systems::wishes_merge(Track& track, const Equation* own) {
    const std::size_t before = wishes_.size();
    for (const System* other : met_) {
        const bool cannot_lead = own != nullptr && (other->rank == Track::rank_of_parameters || other->is_sliding());
        if (cannot_lead || met_.size() > most_leaders) {
            wishes_.emplace_back(own != nullptr ? own : met_.front()->members().front(), other->members().front());
        }
    }
    if (wishes_.size() == before) {
        return false;
    }
    rank_of_wishes_ = std::min(rank_of_wishes_, track.rank);
    timetable_.put_aside(track);
    return true;
}

// It takes a rank behind all that it reads. The members of a cycle, or of a long chain, thus come to the last one.
bool Systems::must_give_way(System& system) {
    const auto last = std::ranges::max_element(met_, {}, &System::rank);
    if (last == met_.end() || (*last)->rank < system.rank) {
        return false;
    }
    if (system.rank < Track::last_rank_of_variables) {
        system.rank = std::min((*last)->rank + 1, Track::last_rank_of_variables);
        system.stop();
        return true;
    }
    for (const System* other : met_) {
        if (other->rank == system.rank) {
            conflicts_.emplace_back(system.members().front(), other->members().front());
        }
    }
    rank_of_wishes_ = std::min(rank_of_wishes_, system.rank);
    timetable_.put_aside(system);
    return true;
}

void Systems::merge() {
    if (!conflicts_.empty()) {
        merge_conflicts();
    }
    for (const Pair& pair : wishes_) {
        unite(pair);
    }
    wishes_.clear();
    conflicts_.clear();
    rank_of_wishes_ = std::numeric_limits<int>::max();
    timetable_.recall();
}

// The cycles are merged first, and all start again from the first rank. So what only reads a cycle stays apart from it.
void Systems::merge_conflicts() {
    boost::adjacency_list<> reads;
    boost::unordered_flat_map<const System*, std::size_t> vertices;
    const auto vertex_of = [&](const Equation* member) {
        return vertices.emplace(member->system, vertices.size()).first->second;
    };
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    for (const auto& [reader, read] : conflicts_) {
        const std::size_t from = vertex_of(reader);
        add_edge(from, edges.emplace_back(from, vertex_of(read)).second, reads);
    }
    std::vector<std::size_t> components(vertices.size());
    const bool has_cycle = boost::strong_components(reads, components.data()) < vertices.size();
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (!has_cycle || components[edges[i].first] == components[edges[i].second]) {
            unite(conflicts_[i]);
        }
    }
    for (std::size_t i = 0; has_cycle && i < edges.size(); ++i) {
        System& reader = *conflicts_[i].first->system;
        reader.rank = 0;
        reader.stop();
    }
}

// The members of the smaller one move.
void Systems::unite(const Pair& pair) {
    System* larger = pair.first->system;
    System* smaller = pair.second->system;
    if (larger == smaller) {
        return;
    }
    if (larger->members().size() < smaller->members().size()) {
        std::swap(larger, smaller);
    }
    larger->rank = std::min(larger->rank, smaller->rank);
    while (!smaller->members().empty()) {
        Equation& moving = *smaller->members().back();
        smaller->remove(moving);
        larger->add(moving);
    }
    retire(*smaller);
}

}  // namespace simrun::engine
