#include "engine/integration/sites.hpp"

#include <algorithm>

namespace simrun::engine {

// A transaction that is in a site. A token that a transition is moving is in its place too.
class Sites::Occupant final : public Parameters::Keeper {
public:
    Occupant(Run& run, Systems& systems, Transaction& transaction)
        : run_(run), systems_(systems), transaction_(transaction) {
        transaction.parameters().hide(*this);
    }

    void enter(Site& site) {
        if (stays_.front().site == &site || stays_.back().site == &site) {
            return;
        }
        Site::Stay& stay = stays_.front().site == nullptr ? stays_.front() : stays_.back();
        stay.unlink();
        stay.site = &site;
        stay.transaction = &transaction_;
        site.stays.push_back(stay);
        for (const Site::Evolution& evolution : site.evolutions) {
            evolve(evolution);
        }
        run_.chains.changed(site);
    }

    // A transition's rate replaces that of the place.
    void evolve(const Site::Evolution& evolution) {
        const auto same = std::ranges::find(equations_, evolution.parameter, &Equation::parameter);
        if (same != equations_.end()) {
            same->system->stop();
            same->rate = evolution.rate;
            return;
        }
        const Equation* companion = equations_.empty() ? nullptr : &equations_.front();
        systems_.add(
            equations_.emplace_back(Equation{evolution.rate, no_name, &transaction_, evolution.parameter, this}),
            companion);
    }

    void leave() {
        for (Equation& equation : equations_) {
            systems_.remove(equation);
        }
        transaction_.parameters().reveal();
    }

    void tell_sites() {
        for (const Site::Stay& stay : stays_) {
            if (stay.site != nullptr) {
                run_.chains.changed(*stay.site);
            }
        }
    }

    void before_read(EntityNumber number) override {
        for (const Equation& equation : equations_) {
            if (number == equation.parameter || number == all) {
                systems_.read(equation);
            }
        }
    }

    // Its own rates may read any of its parameters, and so may a sum over its site.
    void before_write() override {
        for (const Equation& equation : equations_) {
            equation.system->stop();
        }
        for (const Site::Stay& stay : stays_) {
            if (stay.site != nullptr) {
                stay.site->tell_listeners(run_.now());
            }
        }
    }

private:
    Run& run_;
    Systems& systems_;
    Transaction& transaction_;
    std::array<Site::Stay, 2> stays_;
    std::list<Equation> equations_;
};

Sites::Sites(Run& run, Systems& systems) : run_(run), systems_(systems), by_block_(1) {}

Sites::~Sites() = default;

// ---- Sites

void Sites::evolve(NameId where, Site::Evolution evolution) {
    new_evolutions_.emplace_back(where, std::move(evolution));
    run_.is_hybrid = run_.parameters_evolve = true;
}

void Sites::begin_run() {
    for (const auto& [where, evolution] : std::exchange(new_evolutions_, {})) {
        Site& site = find(where);
        std::erase_if(site.evolutions,
                      [same = evolution.parameter](const Site::Evolution& old) { return old.parameter == same; });
        site.evolutions.push_back(evolution);
        for (const Site::Stay& stay : site.stays) {
            occupants_.at(stay.transaction)->evolve(evolution);
        }
    }
}

const Entity& Sites::part_of_net(NameId where) const {
    const std::string& name = run_.names.text(where);
    const EntityNumber number = run_.names.entity_number(where);
    for (const Entity* part : std::initializer_list<const Entity*>{run_.entities.find<nets::Place>(number),
                                                                   run_.entities.find<nets::Transition>(number)}) {
        if (part != nullptr && part->name() == name) {
            return *part;
        }
    }
    throw RunError(fmt::format("there is no block, place or transition named {}", name),
                   "places and transitions are made by the first START");
}

Site& Sites::open(NameId where) {
    const bool is_block = run_.names.source(where) == Names::Source::label;
    by_block_.resize(run_.block_count() + 1);
    Site*& site = is_block ? by_block_[run_.names.entity_number(where)] : by_part_[&part_of_net(where)];
    if (site == nullptr) {
        site = &all_.emplace_back(Identity{"site", 0, run_.names.text(where)});
        run_.watch_whereabouts();
        find_occupants(*site);
    }
    by_name_.resize(std::max<std::size_t>(by_name_.size(), where + 1));
    return *(by_name_[where] = site);
}

// A token is in a transition from the start of the firing that moves it.
void Sites::find_occupants(Site& site) {
    const auto is_site = [&](const Entity* part) { return site_of(part) == &site; };
    for (const Transaction* each : run_.transactions.live()) {
        const auto* place = each->state == State::token ? static_cast<const nets::Place*>(each->holder) : nullptr;
        const nets::Transition* reader = place != nullptr && place->claimed == each ? place->reader : nullptr;
        if (by_block_[each->current_block] == &site || is_site(place) ||
            (is_site(reader) && reader->is_busy() && reader->source == place)) {
            enter(const_cast<Transaction&>(*each), site);
        }
    }
}

Site* Sites::site_of(const Entity* part) const {
    const auto found = by_part_.find(part);
    return found != by_part_.end() ? found->second : nullptr;
}

// ---- Comings and goings

void Sites::enter(Transaction& transaction, Site& site) {
    if (run_.kinks != nullptr && !site.evolutions.empty()) {
        fail("a rate must not make a token that evolves");
    }
    std::unique_ptr<Occupant>& occupant = occupants_[&transaction];
    if (!occupant) {
        occupant = std::make_unique<Occupant>(run_, systems_, transaction);
    }
    occupant->enter(site);
}

void Sites::leave(Transaction& transaction) {
    if (const auto found = occupants_.find(&transaction); found != occupants_.end()) {
        found->second->leave();
        found->second->tell_sites();
        occupants_.erase(found);
    }
}

void Sites::enter_block(Transaction& transaction, BlockNumber block) {
    leave(transaction);
    if (Site* site = by_block_[block]) {
        enter(transaction, *site);
    }
}

void Sites::follow(const NetMove& move) {
    if (move.token == nullptr) {
        return;
    }
    if (move.kind != NetMove::Kind::start) {
        leave(*move.token);
    }
    Site* site = site_of(&move.entity);
    if (site != nullptr && (move.kind == NetMove::Kind::start || move.kind == NetMove::Kind::token)) {
        enter(*move.token, *site);
    }
}

void Sites::clear() {
    for (Site& site : all_) {
        while (!site.stays.empty()) {
            const auto found = occupants_.find(site.stays.front().transaction);
            found->second->leave();
            occupants_.erase(found);
        }
    }
}

}  // namespace simrun::engine
