// Random numbers: the generators, and a run's numbered streams.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>

#include "engine/kernel/number_map.hpp"
#include "engine/kernel/types.hpp"
#include "engine/kernel/world_faults.hpp"

namespace simrun::engine {

// ---- Generators: GPSS World's, to reproduce its reports, and one with a long period, for studies

// One step of SplitMix64: one to one, and each bit of the result depends on every bit of `value`.
std::uint64_t scramble(std::uint64_t value);

// Blackman and Vigna's xoshiro256++. Its period is 2^256 - 1.
class Xoshiro {
public:
    using State = std::array<std::uint64_t, 4>;

    // The state must not be all zeros.
    explicit Xoshiro(const State& state) : state_(state) {}

    std::uint64_t next();

private:
    State state_;
};

// So many equally likely outcomes. One is drawn by rejection, from the fewest bits that can hold the last.
struct Outcomes {
    constexpr Outcomes(std::uint32_t how_many)
        : count(how_many),
          mask(static_cast<std::uint32_t>((std::uint64_t{1} << std::bit_width(how_many - 1)) - 1)),
          bits((static_cast<unsigned>(std::bit_width(how_many - 1)) + 7) & ~7U) {}

    std::uint32_t count;
    std::uint32_t mask;
    unsigned bits;  // in whole bytes
};

// In GPSS World a stream is a stream of bytes: each step of a Lehmer generator yields its low three, and a draw takes
// as many as it needs. So one missing or extra draw changes all that follow.
class RandomSource {
public:
    static constexpr std::uint32_t modulus = 2147483647;

    // The seed is from 1 to modulus - 1. The generator repeats itself after `period` steps.
    RandomSource(std::uint32_t seed, const WorldFaults& faults, Count period = modulus - 1)
        : state_(seed), fresh_steps_(period), faults_(&faults) {}
    RandomSource(const Xoshiro& generator, const WorldFaults& faults) : faults_(&faults), modern_(generator) {}

    [[nodiscard]] bool is_modern() const { return modern_.has_value(); }
    [[nodiscard]] const WorldFaults& faults() const { return *faults_; }

    // True if it is GPSS World's generator, far from the end of its period. A draw then needs no other test, and makes
    // no call.
    [[nodiscard, gnu::always_inline]] bool is_plain() const { return __builtin_expect(fresh_steps_ > margin, 1) != 0; }

    // From 0 to one less than their count.
    [[gnu::always_inline]] std::uint32_t below(Outcomes outcomes) {
        return is_plain() ? draw_below<true>(outcomes) : any_below(outcomes.count);
    }

    // In [0, 1). GPSS World has a million values there.
    [[gnu::always_inline]] double uniform() { return is_plain() ? up_to<true>(999999) / 1e6 : any_uniform(); }
    // A million times such a value.
    [[gnu::always_inline]] double millionths() { return is_plain() ? up_to<true>(999999) : any_millionths(); }
    // In [0, 1]. Times are spread by this, and its last bit decides which of them tie.
    [[gnu::always_inline]] double closed_uniform() {
        return is_plain() ? up_to<true>(1000000) * 1e-6 : any_closed_uniform();
    }
    // In (0, 1), for logarithms.
    [[gnu::always_inline]] double positive_uniform() {
        return is_plain() ? positive_millionths<true>() / 1e6 : any_positive_uniform();
    }

    // Each is -log(positive_uniform()).
    static constexpr std::size_t batch_size = 64;
    void fill_with_exponentials(std::span<double, batch_size> values);

    // In (0, 1): the digits that would follow those of the last draw. It takes nothing from the stream, so a run that
    // needs them stays in step with GPSS World's until they change an outcome.
    [[nodiscard]] double further_digits() const;

private:
    // No draw, and no batch of them, takes nearly so many steps.
    static constexpr Count margin = 1000;

    // One of 2^52 values, and neither 0 nor 1.
    double fine_uniform();
    std::uint32_t any_below(std::uint32_t count);
    double any_uniform();
    double any_millionths();
    double any_closed_uniform();
    double any_positive_uniform();

    template <bool plain>
    [[gnu::always_inline]] std::uint64_t next_three_bytes() {
        const std::uint64_t product = std::uint64_t{state_} * 397204094;
        // The modulus is 2^31 - 1, so the remainder is the sum of the two halves, minus the modulus at most once. The
        // next step need not wait for that subtraction: with a multiplier below 2^29, the bound still holds.
        state_ = static_cast<std::uint32_t>((product & modulus) + (product >> 31));
        const std::uint32_t remainder = std::min(state_, state_ - modulus);
        --fresh_steps_;
        return (plain || fresh_steps_ >= 0 ? remainder : beyond_period(*faults_, remainder, fresh_steps_)) & 0xFFFFFF;
    }
    [[gnu::cold]] static std::uint64_t beyond_period(const WorldFaults& faults, std::uint32_t state, Count step);

    template <bool plain>
    [[gnu::always_inline]] std::uint32_t draw_below(Outcomes outcomes) {
        for (;;) {
            while (waiting_count_ < outcomes.bits) {
                waiting_ |= next_three_bytes<plain>() << waiting_count_;
                waiting_count_ += 24;
            }
            const auto value = static_cast<std::uint32_t>(waiting_) & outcomes.mask;
            waiting_ >>= outcomes.bits;
            waiting_count_ -= outcomes.bits;
            if (value < outcomes.count) [[likely]] {
                return value;
            }
        }
    }

    // Fewer than three bytes ever wait, so this is exactly one step.
    template <bool plain>
    [[gnu::always_inline]] std::uint32_t next_twenty_bits() {
        const std::uint64_t bits = waiting_ | next_three_bytes<plain>() << waiting_count_;
        waiting_ = bits >> 24;
        return bits & 0xFFFFF;
    }

    // below(most + 1), for a `most` of twenty bits.
    template <bool plain>
    [[gnu::always_inline]] std::uint32_t up_to(std::uint32_t most) {
        for (;;) {
            if (const std::uint32_t value = next_twenty_bits<plain>(); value <= most) [[likely]] {
                return value;
            }
        }
    }

    template <bool plain>
    [[gnu::always_inline]] std::uint32_t positive_millionths() {
        for (;;) {
            if (const std::uint32_t value = next_twenty_bits<plain>(); value - 1 < 999999) [[likely]] {
                return value;
            }
        }
    }

    std::uint32_t state_ = 0;
    unsigned waiting_count_ = 0;  // in bits
    std::uint64_t waiting_ = 0;
    Count fresh_steps_ = 0;  // left of the period; 0 for a modern generator
    const WorldFaults* faults_;
    std::optional<Xoshiro> modern_;  // if there is one, all draws are from it
};

// ---- The numbered random streams of a run, and how each is seeded

// One of a run's streams.
//
// The time of an event decides which moves next, so the processor idles until its logarithm is known. A stream that has
// long given nothing but exponentials therefore makes them in batches. Any other draw first takes back what is left of
// the batch, so the numbers are always those of drawing one by one.
class RandomStream {
public:
    static constexpr std::uint32_t modulus = RandomSource::modulus;

    explicit RandomStream(const RandomSource& source) : source_(source), before_batch_(source) {}

    // For several draws in a row, none of which is exponential().
    [[gnu::always_inline]] RandomSource& source() {
        if (used_ < batch_size) [[unlikely]] {
            take_back_batch();
        }
        streak_ = 0;
        return source_;
    }

    // True if a draw from source() makes no call.
    [[nodiscard]] bool is_plain() const { return used_ >= batch_size && source_.is_plain(); }

    [[gnu::always_inline]] std::uint32_t below(Outcomes outcomes) { return source().below(outcomes); }
    [[gnu::always_inline]] double uniform() { return source().uniform(); }
    [[gnu::always_inline]] double closed_uniform() { return source().closed_uniform(); }
    double further_digits() { return source().further_digits(); }
    double positive_uniform() { return source().positive_uniform(); }
    // locate - scale * log(positive_uniform()).
    [[gnu::always_inline]] double exponential(double locate, double scale) {
        if (used_ < batch_size) [[likely]] {
            return locate + scale * std::exchange(upcoming_, batch_[++used_]);
        }
        return draw_exponential(locate, scale);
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

    static constexpr std::size_t batch_size = RandomSource::batch_size;
    // So that no pattern of draws wastes more than a third of the logarithms.
    static constexpr Count streak_before_batches = 2 * batch_size;

    double draw_exponential(double locate, double scale);
    [[gnu::noinline]] double draw_any_exponential(double locate, double scale);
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
    [[gnu::always_inline]] RandomStream& operator[](EntityNumber number) {
        RandomStream* stream = &first_;
        if (number != 1) [[unlikely]] {
            stream = others_.find_low(number);
        }
        if (stream != nullptr && stream->gives_values_ && forbidden_to == nullptr) [[likely]] {
            return *stream;
        }
        return open(number);
    }
    // For TRANSFER and for ties. Their draws are of another size, and show no bias beside a related stream.
    RandomStream& for_choices(EntityNumber number);

    void reseed(EntityNumber number, EntityNumber seed, bool is_own = true);

    // NORMAL makes its values in pairs. GPSS World keeps one spare for the whole run. That lets one stream disturb
    // another, which would spoil a comparison on common random numbers, so a modern stream keeps its own.
    std::optional<double>& spare_normal(RandomStream& stream) {
        return stream.source_.is_modern() ? stream.spare_normal_ : spare_normal_;
    }

    // While this describes something, drawing a value is a run-time error.
    const char* forbidden_to = nullptr;

private:
    RandomStream& open(EntityNumber number);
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
