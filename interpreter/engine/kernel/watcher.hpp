// How a transition or a check condition costs nothing while it waits: it is looked at only when it is in a ready set,
// and only a change to something that it depends on puts it there.
#pragma once

#include <bit>
#include <boost/intrusive/list.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "namespaces.hpp"

namespace simrun::engine {

// The positions, in text order, of the transitions or checks that are to be looked at.
// A tree of bits. A bit of `top_`, or of a level, is set exactly when its word in the level below is not 0.
class ReadySet {
public:
    // It is left empty, with room for positions below `size`.
    void resize(std::size_t size) {
        levels_.clear();
        for (; size > word_bits; size = levels_.back().size()) {
            levels_.emplace_back((size + word_bits - 1) / word_bits);
        }
        top_ = 0;
    }

    [[nodiscard]] bool empty() const { return top_ == 0; }

    void add(std::size_t position) {
        for (Level& level : levels_) {
            level[position / word_bits] |= bit(position);
            position /= word_bits;
        }
        top_ |= bit(position);
    }

    // It must not be empty.
    [[nodiscard]] std::size_t first() const {
        std::size_t first = std::countr_zero(top_);
        for (std::size_t level = levels_.size(); level > 0; --level) {
            first = first * word_bits + std::countr_zero(levels_[level - 1][first]);
        }
        return first;
    }
    std::size_t take_first() {
        const std::size_t taken = first();
        remove(taken);
        return taken;
    }

    void clear() {
        while (!empty()) {
            take_first();
        }
    }

private:
    using Level = std::vector<std::uint64_t>;
    static constexpr std::size_t word_bits = 64;

    static std::uint64_t bit(std::size_t position) { return std::uint64_t{1} << position % word_bits; }

    void remove(std::size_t position) {
        for (Level& level : levels_) {
            level[position / word_bits] &= ~bit(position);
            if (level[position / word_bits] != 0) {
                return;
            }
            position /= word_bits;
        }
        top_ &= ~bit(position);
    }

    std::uint64_t top_ = 0;
    std::vector<Level> levels_;  // the leaves first
};

struct Watcher;

// Links one watcher to one entity, until it is destroyed.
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
