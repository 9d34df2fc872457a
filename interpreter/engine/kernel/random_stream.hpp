// The numbered random streams of a run, and how each is seeded.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "engine/kernel/number_map.hpp"
#include "engine/kernel/random_source.hpp"
#include "engine/kernel/types.hpp"

namespace simrun::engine {

// One of a run's streams.
//
// The time of an event decides which moves next, so the processor idles until its logarithm is known. A stream that has
// long given nothing but exponentials therefore makes them in batches. Any other draw first takes back what is left of
// the batch, so the numbers are always those of drawing one by one.
class RandomStream {
public:
    static constexpr std::uint32_t modulus = RandomSource::modulus;

    explicit RandomStream(const RandomSource& source) : source_(source), before_batch_(source) {}

    std::uint32_t below(std::uint32_t n) { return source().below(n); }
    double uniform() { return source().uniform(); }
    double millionths() { return source().millionths(); }
    double closed_uniform() { return source().closed_uniform(); }
    double further_digits() { return source().further_digits(); }
    double positive_uniform() { return source().positive_uniform(); }
    // -log(positive_uniform()).
    double unit_exponential() {
        if (used_ < batch_size) [[likely]] {
            return std::exchange(upcoming_, batch_[++used_]);
        }
        return draw_exponentials();
    }

    // ---- Where a million different uniforms are too few

    // True if they would get this chance, or its opposite, wrong by more than 1%.
    static bool is_rare(double chance) { return std::min(chance, 1 - chance) < 1e-4; }
    // The uniform that was just drawn, with more digits. It is never 0.
    double refined(double uniform);
    // The outcome that the run is to go on with: that of the uniform as it was drawn, or that of the refined one.
    template <class Outcome>
    [[nodiscard]] Outcome choose(Outcome coarse, Outcome fine) const {
        return source_.faults().choose(WorldFaults::Cause::coarse_draws, coarse, fine, []() -> WorldFault {
            return {"GPSS World has only a million different random numbers, which is too few for this draw",
                    "simrun draws a finer one"};
        });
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

    EntityNumber seed_ = 0;       // as the model has it
    EntityNumber real_seed_ = 0;  // another, if that one was related to another stream's
    bool has_own_seed_ = false;   // one that the model wrote
    bool gives_values_ = false;   // since it was seeded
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
//
// GPSS World's generator only multiplies, so a stream whose seed is twice another's has twice its state for ever. A
// queue whose arrivals and services come from two such streams gives a mean wait of 5.2 where the truth is 8.1. So
// when a stream first gives a value, its seed is held against those of the others that do.
class RandomStreams {
public:
    using Warn = std::function<void(const std::string& message, const std::string& help)>;

    RandomStreams(const RandomChoice& choice, const WorldFaults& faults, Warn warn);

    // For drawing a value.
    RandomStream& operator[](EntityNumber number) {
        if (number == 1 && first_.gives_values_ && forbidden_to == nullptr) [[likely]] {
            return first_;
        }
        RandomStream* stream = others_.find(number);
        return stream != nullptr && stream->gives_values_ && forbidden_to == nullptr ? *stream : open(number);
    }
    // For TRANSFER and for ties. Their draws are of another size, and show no bias beside a related stream.
    RandomStream& for_choices(EntityNumber number);

    void reseed(EntityNumber number, EntityNumber seed, bool is_own = true);

    // NORMAL makes its values in pairs. GPSS World keeps one spare for the whole run. That lets one stream disturb
    // another, which would spoil a comparison on common random numbers, so a modern stream keeps its own.
    std::optional<double>& spare_normal(RandomStream& stream) {
        return stream.source_.is_modern() ? stream.spare_normal_ : spare_normal_;
    }

    // While this describes something, asking for a value is a stop.
    const char* forbidden_to = nullptr;

private:
    [[gnu::cold]] RandomStream& open(EntityNumber number);
    [[nodiscard]] RandomStream seeded(EntityNumber seed, const char* what) const;
    [[nodiscard]] RandomSource source_for(EntityNumber seed) const;
    [[nodiscard]] EntityNumber relative_of(EntityNumber seed) const;
    [[nodiscard]] EntityNumber twin_of(const RandomStream& stream);
    EntityNumber unrelated_seed(EntityNumber number, EntityNumber seed);

    RandomChoice choice_;
    const WorldFaults& faults_;
    Warn warn_;
    std::optional<double> spare_normal_;
    // Stream 1 is the default, and most models' only one. Kept here, its next draw need not wait for a look-up.
    RandomStream first_;
    NumberMap<RandomStream> others_;
    // The streams that give values, by the seeds that they really started from.
    std::unordered_multimap<EntityNumber, EntityNumber> in_use_;
};

}  // namespace simrun::engine
