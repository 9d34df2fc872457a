#include "entities/directory.hpp"

namespace simrun {

Identity Directory::identify(std::string_view kind, EntityNumber number, std::string_view name) {
    // About 2 GB. A model that computes its entity numbers wrongly could otherwise fill the memory.
    constexpr Count max_entities = 10'000'000;
    if (++count_ > max_entities) {
        throw RunError(fmt::format("a run cannot have more than {} entities", max_entities),
                       fmt::format("this limit is fixed; check how the number of this {} is computed", kind),
                       RunError::Cause::limit);
    }
    return {kind, number, name.empty() ? std::to_string(number) : std::string(name)};
}

}  // namespace simrun
