// How a transition or a check condition costs nothing while it waits: it is looked at only when it is in a ready set,
// and only a change to something that it depends on puts it there.
#pragma once

#include <boost/intrusive/list.hpp>
#include <cstdint>
#include <vector>

#include "engine/kernel/ready_set.hpp"

namespace simrun::engine {

struct Watcher;

// One watcher's hold on one entity. Destroying it lets go.
struct WatcherLink : boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
    Watcher* watcher = nullptr;
};
using WatcherList = boost::intrusive::list<WatcherLink, boost::intrusive::constant_time_size<false>>;

struct Watcher {
    ReadySet* ready_set = nullptr;
    std::uint32_t position = 0;
    bool ready = false;
    bool asleep = false;  // its condition was false, and nothing that the condition read has changed since
    std::vector<WatcherLink> links;

    void make_ready() {
        if (!ready) {
            ready = true;
            ready_set->add(position);
        }
    }
    void wake() {
        asleep = false;
        make_ready();
    }
    void forget() {
        ready = asleep = false;
        links.clear();
    }
};

}  // namespace simrun::engine
