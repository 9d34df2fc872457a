// The far part of the future events chain: events in buckets, sorted only when their turn comes near.
#pragma once

#include <array>
#include <bit>
#include <boost/container/deque.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/kernel/transaction.hpp"

namespace simrun::engine {

// Times are never negative, so their bit patterns order them as their values do.
using TimeKey = std::uint64_t;

struct Event {
    TimeKey key;
    Transaction* transaction;
};

// A radix heap. Keys are read as digits of six bits. An event's level is the highest digit in which its key differs
// from the base, and its bucket in that level is its own value of that digit.
//
// Invariant: no key is below the base. So lower levels, and lower buckets in a level, hold earlier events. Equal keys
// share a bucket, in order of arrival. It needs no tuning to the model's time scale, and has no bad case.
class RadixHeap {
    struct Chunk {
        static constexpr std::size_t capacity = 31;
        Chunk* next;
        std::array<Event, capacity> events;
    };

public:
    struct Bucket {
        Chunk* first;
        Chunk* last;
        std::uint32_t in_last;
        std::uint32_t size;
        TimeKey earliest;
    };

    struct Taken {
        Bucket bucket;
        TimeKey last_key;  // the end of the range that it covered
    };

    [[nodiscard]] bool empty() const { return levels_in_use_ == 0; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] TimeKey earliest() const { return (*buckets_)[first_index()].earliest; }

    void push(Event event) {
        const unsigned level = static_cast<unsigned>(std::bit_width((event.key ^ base_) | 1) - 1) / digit_bits;
        const unsigned digit = (event.key >> (level * digit_bits)) % digits;
        Bucket& bucket = (*buckets_)[level * digits + digit];
        if ((in_use_[level] >> digit & 1) == 0) {
            in_use_[level] |= std::uint64_t{1} << digit;
            levels_in_use_ |= 1U << level;
            Chunk* chunk = new_chunk();
            bucket = {chunk, chunk, 0, 0, event.key};
        } else if (bucket.in_last == Chunk::capacity) {
            bucket.last = bucket.last->next = new_chunk();
            bucket.in_last = 0;
        }
        bucket.last->events[bucket.in_last++] = event;
        ++bucket.size;
        ++size_;
        bucket.earliest = std::min(bucket.earliest, event.key);
    }

    // Must come before the first push().
    void open() {
        if (!buckets_) {
            buckets_ = std::make_unique<Buckets>();
        }
    }

    // Takes out the earliest bucket, whose first key becomes the base. The caller must drain() it.
    Taken take_first() {
        const std::size_t index = first_index();
        const std::size_t level = index / digits;
        in_use_[level] &= in_use_[level] - 1;
        levels_in_use_ &= ~(static_cast<unsigned>(in_use_[level] == 0) << level);
        const Bucket& bucket = (*buckets_)[index];
        base_ = bucket.earliest;
        size_ -= bucket.size;
        return {bucket, base_ | ((TimeKey{1} << (level * digit_bits)) - 1)};
    }

    // Visits the events of a taken bucket in order of arrival. The visitor may push().
    template <class Visitor>
    void drain(const Bucket& bucket, Visitor visit) {
        for (Chunk* chunk = bucket.first; chunk != nullptr;) {
            __builtin_prefetch(chunk->next);
            visit_chunk(bucket, *chunk, visit);
            Chunk* next = std::exchange(chunk->next, unused_);
            unused_ = std::exchange(chunk, next);
        }
    }

    // Visits every event. Those with equal keys come in order of arrival.
    template <class Visitor>
    void for_each(Visitor visit) const {
        for (std::size_t index = 0; index < levels * digits; ++index) {
            if ((in_use_[index / digits] >> index % digits & 1) != 0) {
                const Bucket& bucket = (*buckets_)[index];
                for (const Chunk* chunk = bucket.first; chunk != nullptr; chunk = chunk->next) {
                    visit_chunk(bucket, *chunk, visit);
                }
            }
        }
    }

private:
    static constexpr unsigned digit_bits = 6;
    static constexpr std::size_t digits = std::size_t{1} << digit_bits;
    static constexpr std::size_t levels = (64 + digit_bits - 1) / digit_bits;
    using Buckets = std::array<Bucket, levels * digits>;

    [[nodiscard]] std::size_t first_index() const {
        const int level = std::countr_zero(levels_in_use_);
        return level * digits + std::countr_zero(in_use_[level]);
    }

    template <class Visitor>
    static void visit_chunk(const Bucket& bucket, const Chunk& chunk, Visitor& visit) {
        const std::size_t count = &chunk == bucket.last ? bucket.in_last : Chunk::capacity;
        for (std::size_t i = 0; i < count; ++i) {
            visit(chunk.events[i]);
        }
    }

    Chunk* new_chunk() {
        Chunk* chunk = unused_ != nullptr ? std::exchange(unused_, unused_->next) : &chunks_.emplace_back();
        chunk->next = nullptr;
        return chunk;
    }

    std::size_t size_ = 0;
    TimeKey base_ = 0;
    unsigned levels_in_use_ = 0;
    std::array<std::uint64_t, levels> in_use_{};
    std::unique_ptr<Buckets> buckets_;
    Chunk* unused_ = nullptr;
    boost::container::deque<Chunk> chunks_;
};

}  // namespace simrun::engine
