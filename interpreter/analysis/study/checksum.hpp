// Tells whether a text has changed by accident. It is no defence against forgery.
#pragma once

#include <boost/crc.hpp>
#include <cstdint>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::analysis {

inline std::uint64_t checksum(std::string_view bytes) {
    constexpr std::uint64_t all_ones = ~std::uint64_t{0};
    boost::crc_optimal<64, 0x42F0E1EBA9EA3693, all_ones, all_ones, true, true> crc;  // CRC-64, as in xz
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

}  // namespace simrun::analysis
