#include "kernel/random_stream.hpp"

#include <cmath>
#include <utility>

#include "kernel/run_error.hpp"

namespace simrun {
namespace {

// One step of SplitMix64: one to one, and each bit of the result depends on every bit of `value`.
std::uint64_t scramble(std::uint64_t value) {
    value += 0x9E3779B97F4A7C15;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
}

// Each step can be undone, so no two streams of any replications of any studies start from the same state.
Xoshiro::State starting_state(const RandomChoice& choice, EntityNumber stream_seed) {
    const std::uint64_t study = scramble(choice.seed);
    const std::uint64_t replication = scramble(study ^ static_cast<std::uint64_t>(choice.replication));
    const std::uint64_t stream = scramble(replication ^ static_cast<std::uint64_t>(stream_seed));
    return {study ^ scramble(stream + 1), replication ^ scramble(stream + 2), stream, scramble(stream)};
}

}  // namespace

double RandomStream::draw_exponentials() {
    if (++streak_ < streak_before_batches) {
        return -std::log(source_.positive_uniform());
    }
    before_batch_ = source_;
    source_.fill_with_exponentials(std::span(batch_).first<batch_size>());
    used_ = 1;
    upcoming_ = batch_[used_];
    return batch_.front();
}

void RandomStream::take_back_batch() {
    source_ = before_batch_;
    for (std::size_t again = std::exchange(used_, batch_size); again > 0; --again) {
        source_.positive_uniform();
    }
}

// The model's seed is mixed with the run's choice, so RMULT restarts a stream but never makes two replications equal.
RandomStream RandomStreams::seeded(EntityNumber seed, const char* what) const {
    // From any other seed GPSS World's generator would give zeros for ever.
    if (seed < 1 || static_cast<std::uint32_t>(seed) >= RandomStream::modulus) {
        fail("{} is {}, but must be from 1 to {}", what, seed, RandomStream::modulus - 1);
    }
    if (choice_ == RandomChoice{}) {
        return RandomStream(seed);
    }
    const Xoshiro::State state = starting_state(choice_, seed);
    if (choice_.generator == Generator::xoshiro) {
        return RandomStream(Xoshiro(state));
    }
    return RandomStream(static_cast<std::uint32_t>(1 + state.back() % (RandomStream::modulus - 1)));
}

RandomStream& RandomStreams::open(EntityNumber number) {
    if (frozen) {
        fail("an expression that only watches the model must not draw a random number");
    }
    return others_.add(number, std::make_unique<RandomStream>(seeded(number, "the number of the random stream")));
}

void RandomStreams::reseed(EntityNumber number, EntityNumber seed) {
    (*this)[number] = seeded(seed, "the seed");
}

}  // namespace simrun
