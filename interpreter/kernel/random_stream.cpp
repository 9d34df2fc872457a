#include "kernel/random_stream.hpp"

#include "kernel/run_error.hpp"

namespace simrun {
namespace {

// From any other seed the generator would give zeros for ever.
RandomStream seeded(EntityNumber seed, const char* what) {
    if (seed < 1 || static_cast<std::uint32_t>(seed) >= RandomStream::modulus) {
        fail("{} is {}, but must be from 1 to {}", what, seed, RandomStream::modulus - 1);
    }
    return RandomStream(seed);
}

}  // namespace

RandomStream& RandomStreams::open(EntityNumber number) {
    if (frozen) {
        fail("an expression that only watches the model must not draw a random number");
    }
    return streams_.add(number, std::make_unique<RandomStream>(seeded(number, "the number of the random stream")));
}

void RandomStreams::reseed(EntityNumber number, EntityNumber seed) {
    (*this)[number] = seeded(seed, "the seed");
}

}  // namespace simrun
