// A limit on memory where the system has none to rely on: the program counts its own allocations.
// The other forms of operator new and delete call the ones here.
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>
#include <new>

#include "apps/platform/process.hpp"

namespace simrun::apps {
namespace {

// It lies just before each block.
struct alignas(std::max_align_t) BlockHeader {
    void* start;
    std::size_t counted_bytes;  // 0 for a block from before the limit
};

// operator new can reach nothing but a static.
struct Allowance {
    std::atomic<bool> is_limited = false;
    std::atomic<std::int64_t> bytes_left = 0;
};

Allowance& allowance() {
    static Allowance the_allowance;
    return the_allowance;
}

void give_back(std::size_t bytes) {
    if (bytes > 0) {
        allowance().bytes_left += static_cast<std::int64_t>(bytes);
    }
}

void* try_to_allocate(std::size_t size, std::size_t alignment) {
    if (size > std::numeric_limits<std::int64_t>::max() / 2) {
        return nullptr;
    }
    std::size_t room = size + std::max(alignment, alignof(BlockHeader)) - alignof(BlockHeader);
    const std::size_t counted = allowance().is_limited ? sizeof(BlockHeader) + room : 0;
    const bool is_allowed = counted == 0 || (allowance().bytes_left -= static_cast<std::int64_t>(counted)) >= 0;
    auto* const start = static_cast<BlockHeader*>(is_allowed ? std::malloc(sizeof(BlockHeader) + room) : nullptr);
    if (start == nullptr) {
        give_back(counted);
        return nullptr;
    }
    void* block = start + 1;
    std::align(alignment, size, block, room);
    static_cast<BlockHeader*>(block)[-1] = {start, counted};
    return block;
}

void* allocate(std::size_t size, std::size_t alignment) {
    for (;;) {
        if (void* block = try_to_allocate(size, alignment)) {
            return block;
        }
        const std::new_handler handler = std::get_new_handler();
        if (handler == nullptr) {
            throw std::bad_alloc();
        }
        handler();
    }
}

void release(void* block) {
    if (block != nullptr) {
        const BlockHeader header = static_cast<BlockHeader*>(block)[-1];
        give_back(header.counted_bytes);
        std::free(header.start);
    }
}

}  // namespace

bool limit_memory_growth(std::uint64_t bytes, int /*threads*/) {
    give_back(bytes);
    allowance().is_limited = true;
    return true;
}

void raise_memory_limit(std::uint64_t bytes) {
    give_back(bytes);
}

}  // namespace simrun::apps

void* operator new(std::size_t size) {
    return simrun::apps::allocate(size, alignof(std::max_align_t));
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    return simrun::apps::allocate(size, static_cast<std::size_t>(alignment));
}

void operator delete(void* block) noexcept {
    simrun::apps::release(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    simrun::apps::release(block);
}

void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    simrun::apps::release(block);
}

void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    simrun::apps::release(block);
}
