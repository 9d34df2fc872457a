#include "engine/kernel/random.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/kernel/logarithm.hpp"
#include "engine/kernel/run_error.hpp"

namespace simrun::engine {

std::uint64_t scramble(std::uint64_t value) {
    value += 0x9E3779B97F4A7C15;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
}

std::uint64_t Xoshiro::next() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
}

double RandomSource::fine_uniform() {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): its callers have checked
    return (static_cast<double>(modern_->next() >> 12) + 0.5) * 0x1p-52;
}

std::uint32_t RandomSource::any_below(std::uint32_t count) {
    const Outcomes outcomes(count);
    if (!modern_) {
        return draw_below<false>(outcomes);
    }
    for (;;) {
        if (const auto value = static_cast<std::uint32_t>(modern_->next()) & outcomes.mask; value < count) {
            return value;
        }
    }
}

double RandomSource::any_uniform() {
    return modern_ ? fine_uniform() : up_to<false>(999999) / 1e6;
}

double RandomSource::any_millionths() {
    return modern_ ? fine_uniform() * 1e6 : up_to<false>(999999);
}

double RandomSource::any_closed_uniform() {
    return modern_ ? fine_uniform() : up_to<false>(1000000) * 1e-6;
}

double RandomSource::any_positive_uniform() {
    return modern_ ? fine_uniform() : positive_millionths<false>() / 1e6;
}

double RandomSource::further_digits() const {
    const std::uint64_t place =
        modern_ ? Xoshiro(*modern_).next() : scramble(fresh_steps_) ^ (std::uint64_t{state_} << 8 | waiting_count_);
    return (static_cast<double>(scramble(place) >> 32) + 0.5) * 0x1p-32;
}

std::uint64_t RandomSource::beyond_period(const WorldFaults& faults, std::uint32_t state, Count step) {
    faults.meet(WorldFaults::Cause::period, []() -> WorldFault {
        return {"GPSS World repeats a random stream's numbers after 2 billion draws", "simrun goes on with new ones"};
    });
    return faults.are_kept() ? state : scramble(scramble(step) + state);
}

void RandomSource::fill_with_exponentials(std::span<double, batch_size> values) {
    const double divisor = is_plain() ? 1e6 : 1;
    if (is_plain()) {
        // A rejected value is overwritten, not branched on: the processor could never predict it.
        for (auto next = values.begin(); next != values.end();) {
            const std::uint32_t value = next_twenty_bits<true>();
            *next = value;
            next += static_cast<int>(value - 1 < 999999);
        }
    } else {
        std::ranges::generate(values, [this] { return any_positive_uniform(); });
    }
    // In a loop of their own the logarithms wait for nothing, so the processor overlaps them.
    logs_of_normals<batch_size / 2>(
        [&](std::size_t pair) {
            return TwoReals{values[2 * pair], values[2 * pair + 1]} / divisor;
        },
        [&](std::size_t pair, TwoReals logs) {
            const TwoReals both = -logs;
            values[2 * pair] = both[0];
            values[2 * pair + 1] = both[1];
        });
}

namespace {

// Two seeds are related if their ratio is p/q, with p*q up to this. At 50, a queue's mean wait is 2% too low.
constexpr Count most_related = 50;

EntityNumber seed_from(std::uint64_t bits) {
    return static_cast<EntityNumber>(1 + bits % (RandomStream::modulus - 1));
}

// Each step can be undone, so no two streams of any replications of any studies start from the same state.
Xoshiro::State starting_state(const RandomChoice& choice, EntityNumber stream_seed) {
    const std::uint64_t study = scramble(choice.seed);
    const std::uint64_t replication = scramble(study ^ static_cast<std::uint64_t>(choice.replication));
    const std::uint64_t stream = scramble(replication ^ static_cast<std::uint64_t>(stream_seed));
    return {study ^ scramble(stream + 1), replication ^ scramble(stream + 2), stream, scramble(stream)};
}

}  // namespace

double RandomStream::draw_exponential(double locate, double scale) {
    if (++streak_ >= streak_before_batches || !source_.is_plain()) [[unlikely]] {
        return draw_any_exponential(locate, scale);
    }
    return locate - scale * log_of_normal(source_.positive_uniform());
}

double RandomStream::draw_any_exponential(double locate, double scale) {
    if (streak_ < streak_before_batches) {
        return locate - scale * log_of_normal(source_.positive_uniform());
    }
    before_batch_ = source_;
    source_.fill_with_exponentials(std::span(batch_).first<batch_size>());
    used_ = 1;
    upcoming_ = batch_[used_];
    return locate + scale * batch_.front();
}

void RandomStream::take_back_batch() {
    source_ = before_batch_;
    for (std::size_t again = std::exchange(used_, batch_size); again > 0; --again) {
        source_.positive_uniform();
    }
}

double RandomStream::refined(double uniform) {
    return source_.is_modern() ? uniform : (std::round(uniform * 1e6) + further_digits()) / 1e6;
}

RandomStreams::RandomStreams(const RandomChoice& choice, const WorldFaults& faults, Warn warn)
    : choice_(choice), faults_(faults), warn_(std::move(warn)), first_(seeded(1, "the seed")) {}

// The model's seed is mixed with the run's choice, so RMULT restarts a stream but never makes two replications equal.
RandomSource RandomStreams::source_for(EntityNumber seed) const {
    if (choice_ == RandomChoice{}) {
        return {static_cast<std::uint32_t>(seed), faults_};
    }
    const Xoshiro::State state = starting_state(choice_, seed);
    if (choice_.generator == Generator::xoshiro) {
        return {Xoshiro(state), faults_};
    }
    return {static_cast<std::uint32_t>(seed_from(state.back())), faults_};
}

RandomStream RandomStreams::seeded(EntityNumber seed, const char* what) const {
    // From any other seed GPSS World's generator would give zeros for ever.
    if (seed < 1 || static_cast<std::uint32_t>(seed) >= RandomStream::modulus) {
        fail("{} is {}, but must be from 1 to {}", what, seed, RandomStream::modulus - 1);
    }
    RandomStream stream(source_for(seed));
    stream.seed_ = stream.real_seed_ = seed;
    return stream;
}

RandomStream& RandomStreams::for_choices(EntityNumber number) {
    RandomStream* stream = number == 1 ? &first_ : others_.find(number);
    return stream != nullptr
               ? *stream
               : others_.add(number, std::make_unique<RandomStream>(seeded(number, "the number of the random stream")));
}

void RandomStreams::reseed(EntityNumber number, EntityNumber seed, bool is_own) {
    RandomStream& stream = for_choices(number);
    const auto [first, last] = in_use_.equal_range(stream.real_seed_);
    stream = seeded(seed, "the seed");
    stream.has_own_seed_ = is_own;
    if (const auto use = std::find_if(first, last, [&](const auto& each) { return each.second == number; });
        use != last) {
        in_use_.erase(use);
    }
}

// A stream in use whose seed is related to this one, or else 0. Mixed seeds are related only if they are equal.
EntityNumber RandomStreams::relative_of(EntityNumber seed) const {
    const Count most = choice_ == RandomChoice{} ? most_related : 1;
    for (Count q = 1; q <= most; ++q) {
        for (Count p = 1; p * q <= most && seed % q == 0 && seed / q * p < RandomStream::modulus; ++p) {
            if (const auto use = in_use_.find(static_cast<EntityNumber>(seed / q * p)); use != in_use_.end()) {
                return use->second;
            }
        }
    }
    return 0;
}

// A stream in use to which the model gave the same seed as to this one, or else 0.
EntityNumber RandomStreams::twin_of(const RandomStream& stream) {
    if (stream.has_own_seed_) {
        for (const auto& [real_seed, number] : in_use_) {
            if (const RandomStream& other = for_choices(number); other.has_own_seed_ && other.seed_ == stream.seed_) {
                return number;
            }
        }
    }
    return 0;
}

EntityNumber RandomStreams::unrelated_seed(EntityNumber number, EntityNumber seed) {
    const EntityNumber relative = relative_of(seed);
    if (relative == 0) {
        return seed;
    }
    faults_.meet(WorldFaults::Cause::related_streams, [&]() -> WorldFault {
        return {fmt::format("GPSS World draws related numbers from streams {} and {} (seeds {} and {}), which biases "
                            "results",
                            relative, number, for_choices(relative).seed_, seed),
                fmt::format("simrun makes stream {} independent", number)};
    });
    for (std::uint64_t bits = seed; !faults_.are_kept() && relative_of(seed) != 0;) {
        bits = scramble(bits);
        seed = seed_from(bits);
    }
    return seed;
}

RandomStream& RandomStreams::open(EntityNumber number) {
    if (forbidden_to != nullptr) {
        throw RunError(fmt::format("{} must not draw a random number", forbidden_to),
                       "draw it in a block, keep it in a savevalue, and read that", Code::draws_random_number);
    }
    RandomStream& stream = for_choices(number);
    if (stream.gives_values_) {
        return stream;
    }
    if (const EntityNumber twin = twin_of(stream)) {
        warn_(fmt::format("streams {} and {} have the same seed, so they give the same numbers", twin, number),
              "unless that is intended, give each its own seed in RMULT");
        stream.real_seed_ = for_choices(twin).real_seed_;
    } else {
        stream.real_seed_ = unrelated_seed(number, stream.seed_);
    }
    if (stream.real_seed_ != stream.seed_) {
        stream.source() = source_for(stream.real_seed_);
    }
    stream.gives_values_ = true;
    in_use_.emplace(stream.real_seed_, number);
    return stream;
}

}  // namespace simrun::engine
