// The first and the last items of a series that may be endless. What lies between them is only counted.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <utility>

#include "engine/kernel/types.hpp"

namespace simrun::apps {

template <class Item>
class Excerpt {
public:
    struct Kept {
        Count number;  // in the whole series, from 1
        std::size_t weight;
        Item item;
    };

    // Each end keeps items up to about this weight, and one at least.
    Excerpt(std::size_t head_room, std::size_t tail_room) : head_room_(head_room), tail_room_(tail_room) {}

    void add(Item item, std::size_t weight) {
        Kept kept{++count_, weight, std::move(item)};
        if (head_room_ > 0) {
            head_room_ -= std::min(head_room_, weight);
            head_.push_back(std::move(kept));
            return;
        }
        tail_.push_back(std::move(kept));
        for (tail_weight_ += weight; tail_weight_ > tail_room_ && tail_.size() > 1; tail_.pop_front()) {
            tail_weight_ -= tail_.front().weight;
        }
    }

    // Visits the items that are kept and have a higher number, in order.
    template <class Visit>
    void each_after(Count number, Visit visit) const {
        for (const std::deque<Kept>* end : {&head_, &tail_}) {
            std::for_each(std::ranges::upper_bound(*end, number, {}, &Kept::number), end->end(), visit);
        }
    }

    [[nodiscard]] Count count() const { return count_; }
    // Those that are left out come straight after the head.
    [[nodiscard]] Count head_count() const { return static_cast<Count>(head_.size()); }
    [[nodiscard]] Count left_out() const { return count_ - head_count() - static_cast<Count>(tail_.size()); }

private:
    std::size_t head_room_;
    std::size_t tail_room_;
    std::size_t tail_weight_ = 0;
    Count count_ = 0;
    std::deque<Kept> head_;
    std::deque<Kept> tail_;
};

}  // namespace simrun::apps
