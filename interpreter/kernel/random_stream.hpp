// The numbered random streams of a run, and how each is seeded.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "kernel/number_map.hpp"
#include "kernel/random_source.hpp"
#include "kernel/types.hpp"

namespace simrun {

// One of a run's streams.
//
// The time of an event decides which moves next, so the processor idles until its logarithm is known. A stream that has
// long given nothing but exponentials therefore makes them in batches. Any other draw first takes back what is left of
// the batch, so the numbers are always those of drawing one by one.
class RandomStream {
public:
    static constexpr std::uint32_t modulus = RandomSource::modulus;

    // The seed is from 1 to modulus - 1.
    explicit RandomStream(std::uint32_t seed) : source_(seed), before_batch_(source_) {}
    explicit RandomStream(const Xoshiro& generator) : source_(generator), before_batch_(source_) {}

    std::uint32_t below(std::uint32_t n) { return source().below(n); }
    double uniform() { return source().uniform(); }
    double positive_uniform() { return source().positive_uniform(); }
    // -log(positive_uniform()).
    double unit_exponential() {
        if (used_ < batch_size) [[likely]] {
            return std::exchange(upcoming_, batch_[++used_]);
        }
        return draw_exponentials();
    }

private:
    friend class RandomStreams;

    static constexpr std::size_t batch_size = 64;
    // So that no pattern of draws wastes more than a third of the logarithms.
    static constexpr Count streak_before_batches = 2 * batch_size;

    RandomSource& source() {
        if (used_ < batch_size) [[unlikely]] {
            take_back_batch();
        }
        streak_ = 0;
        return source_;
    }
    double draw_exponentials();
    void take_back_batch();

    std::size_t used_ = batch_size;
    double upcoming_ = 0;  // batch_[used_], one load sooner
    Count streak_ = 0;     // of exponentials, since the last other draw
    RandomSource source_;
    std::array<double, batch_size + 1> batch_{};
    RandomSource before_batch_;
    std::optional<double> spare_normal_;
};

enum class Generator { gpss_world, xoshiro };

// Which random numbers a run gets. The default is GPSS World's own; any other choice is unrelated to all the rest.
struct RandomChoice {
    Generator generator = Generator::gpss_world;
    std::uint64_t seed = 1;
    Count replication = 1;

    bool operator==(const RandomChoice&) const = default;
};

// All the streams of a run. Stream k starts from the seed k.
class RandomStreams {
public:
    explicit RandomStreams(const RandomChoice& choice = {}) : choice_(choice), first_(seeded(1, "the seed")) {}

    RandomStream& operator[](EntityNumber number) {
        if (number == 1 && !frozen) [[likely]] {
            return first_;
        }
        RandomStream* stream = others_.find(number);
        return stream != nullptr && !frozen ? *stream : open(number);
    }

    void reseed(EntityNumber number, EntityNumber seed);

    // NORMAL makes its values in pairs. GPSS World keeps one spare for the whole run. That lets one stream disturb
    // another, which would spoil a comparison on common random numbers, so a modern stream keeps its own.
    std::optional<double>& spare_normal(RandomStream& stream) {
        return stream.source_.is_modern() ? stream.spare_normal_ : spare_normal_;
    }

    // While true, asking for a stream is a stop.
    bool frozen = false;

private:
    [[gnu::cold]] RandomStream& open(EntityNumber number);
    [[nodiscard]] RandomStream seeded(EntityNumber seed, const char* what) const;

    RandomChoice choice_;
    std::optional<double> spare_normal_;
    // Stream 1 is the default, and most models' only one. Kept here, its next draw need not wait for a look-up.
    RandomStream first_;
    NumberMap<RandomStream> others_;
};

}  // namespace simrun
