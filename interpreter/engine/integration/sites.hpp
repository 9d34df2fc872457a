// Who is in a block, a place or a transition that an EVOLVE or a TokenSum names.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <list>
#include <memory>
#include <vector>

#include "engine/integration/systems.hpp"

namespace simrun::engine {

// It changes when a transaction comes or goes.
class Site : public Entity {
public:
    using Entity::Entity;

    struct Evolution {
        EntityNumber parameter;
        TrailedPtr rate;
    };
    struct Stay : boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
        Site* site = nullptr;
        Transaction* transaction = nullptr;
    };

    std::vector<Evolution> evolutions;
    boost::intrusive::list<Stay, boost::intrusive::constant_time_size<false>> stays;  // first come first
};

class Sites {
public:
    Sites(Run& run, Systems& systems);
    ~Sites();

    // From the next run on. It replaces any earlier EVOLVE of that parameter there.
    void evolve(NameId where, Site::Evolution evolution);
    // Before a run, when places and transitions exist.
    void begin_run();
    // It is a run-time error unless the name is the label of a block, a place or a transition.
    Site& find(NameId where) {
        return where < by_name_.size() && by_name_[where] != nullptr ? *by_name_[where] : open(where);
    }

    // ---- What Run::watch_whereabouts() tells

    void enter_block(Transaction& transaction, BlockNumber block);
    void follow(const NetMove& move);
    void leave(Transaction& transaction);

    void clear();

private:
    class Occupant;

    Site& open(NameId where);
    [[nodiscard]] const Entity& part_of_net(NameId where) const;
    void enter(Transaction& transaction, Site& site);
    void find_occupants(Site& site);
    [[nodiscard]] Site* site_of(const Entity* part) const;

    Run& run_;
    Systems& systems_;
    std::vector<std::pair<NameId, Site::Evolution>> new_evolutions_;
    std::deque<Site> all_;
    std::vector<Site*> by_name_;
    std::vector<Site*> by_block_;
    boost::unordered_flat_map<const Entity*, Site*> by_part_;
    boost::unordered_flat_map<const Transaction*, std::unique_ptr<Occupant>> occupants_;
};

}  // namespace simrun::engine
