// The quantities that a simulation counts in.
#pragma once

#include <cstdint>
#include <limits>

#include "namespaces.hpp"

namespace simrun::engine {

using Time = double;
using Count = std::int64_t;
using Priority = std::int32_t;
using Units = std::int32_t;         // of a storage or a queue
using EntityNumber = std::int32_t;  // also of a parameter or a stream; always above 0
using TransactionNumber = std::int64_t;

// Names that have no value are given numbers from here on.
inline constexpr EntityNumber first_system_number = 10000;

inline constexpr Time end_of_time = std::numeric_limits<Time>::infinity();

// Blocks are numbered from 1, as in the report.
using BlockNumber = std::int32_t;
inline constexpr BlockNumber no_block = 0;

// Where a run remembers the entity or parameter that a name or a literal number leads to. Slot 0 always stays empty.
using Slot = std::uint32_t;

}  // namespace simrun::engine
