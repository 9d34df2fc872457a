// The cases in which GPSS World's rule gives a wrong result. A run gives the right one, unless it keeps the faults.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "namespaces.hpp"

namespace simrun::engine {

// What the user is told. Each part is a whole clause.
struct WorldFault {
    std::string in_world;    // "GPSS World takes the probability 0.0001 as 0.001"
    std::string by_default;  // "simrun uses it as written"
};

class WorldFaults {
public:
    enum class Cause : std::uint8_t {
        related_streams,
        coarse_draws,
        period,
        thousandths,
        certainty,
        changed_capacity,
        deviation,
        missing_file,
        removed_owner,
        displaced_member,
        sign_of_effect,
        unnoticed_level,
    };

    WorldFaults(bool are_kept, std::function<void(const WorldFault&)> tell)
        : are_kept_(are_kept), tell_(std::move(tell)) {}

    // True if the run is to give GPSS World's result, right or wrong.
    [[nodiscard]] bool are_kept() const { return are_kept_; }

    // Call this where the two results differ. Each cause is reported once, and `describe` is called only then.
    template <class Describe>
    void meet(Cause cause, Describe describe) const {
        const std::uint32_t bit = 1U << static_cast<unsigned>(cause);
        if ((met_ & bit) == 0) {
            met_ |= bit;
            tell_(describe());
        }
    }

    // The one of the two results that the run is to go on with.
    template <class Result, class Describe>
    [[nodiscard]] Result choose(Cause cause, Result in_world, Result right, Describe describe) const {
        if (in_world != right) {
            meet(cause, describe);
        }
        return are_kept_ ? in_world : right;
    }

private:
    bool are_kept_;
    std::function<void(const WorldFault&)> tell_;
    mutable std::uint32_t met_ = 0;  // not part of the model's state: even a report can meet a fault
};

}  // namespace simrun::engine
