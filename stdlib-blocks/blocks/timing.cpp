// Blocks that create, delay, reorder and end transactions.
#include "engine/entities/movement.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"
#include "stdlib-blocks/procedures/exponential_draw.hpp"

namespace simrun::stdlib {
namespace {

// Operands A and B of GENERATE and ADVANCE.
class Interval {
public:
    explicit Interval(Operands& operands)
        : form_(!operands.given('B')              ? Form::exact
                : operands.sna_class('B') == "FN" ? Form::scaled
                                                  : Form::spread),
          mean_(operands.quantity('A')),
          modifier_(operands.quantity('B')) {
        const bool is_fixed =
            form_ == Form::spread && operands.given('A') && mean_.is_constant() && modifier_.is_constant();
        if (is_fixed && modifier_.constant() > 0 && modifier_.constant() <= mean_.constant() &&
            mean_.constant() < 1e300) {
            form_ = Form::safe_spread;
        } else if (is_fixed && modifier_.constant() > mean_.constant()) {
            operands.warn('B', "the spread is greater than the mean, so a negative time is a run-time error",
                          "A,B means from A-B to A+B; write a decimal number with a point, as in 0.5");
        }
        const auto* exponential = dynamic_cast<const ExponentialDraw*>(mean_.expression().get());
        if (form_ == Form::exact && exponential != nullptr && exponential->least() >= 0) {
            form_ = Form::safe_exponential;
            exponential_ = *exponential;
        }
    }

    [[nodiscard]] Duration duration() const {
        return form_ == Form::scaled ? Duration{.mean = mean_, .factor = modifier_}
                                     : Duration{.mean = mean_, .spread = modifier_};
    }

    // GENERATE evaluates its priority after operands A and B, but before the draw.
    template <class Between>
    [[gnu::always_inline]] Time draw(Run& run, EntityNumber stream, Between between) const {
        if (form_ == Form::safe_exponential) {
            const Time time = exponential_.number(run);
            between();
            return time;
        }
        if (form_ == Form::safe_spread) {
            between();
            return spread(run.random[stream], mean_.constant(), modifier_.constant());
        }
        Time time = mean_.number(run);
        if (form_ == Form::exact) {
            between();
        } else {
            const double modifier = modifier_.number(run);
            between();
            time = form_ == Form::scaled ? time * modifier : any_spread(run, stream, time, modifier);
        }
        if (time < 0) {
            fail_negative(time);
        }
        return time;
    }

private:
    // A safe form has known numbers, and its times need no check.
    enum class Form { exact, scaled, spread, safe_spread, safe_exponential };

    [[gnu::always_inline]] static Time spread(RandomStream& random, Time mean, Time reach) {
        return (mean - reach) + (2 * reach) * random.closed_uniform();
    }

    // A spread of 0 uses up a random number too, but that number does not affect the time.
    [[gnu::noinline]] static Time any_spread(Run& run, EntityNumber stream, Time mean, Time reach) {
        return finite(spread(reach != 0 ? run.random[stream] : run.random.for_choices(stream), mean, reach));
    }

    [[noreturn]] static void fail_negative(Time time) {
        throw RunError(fmt::format("the time is negative: {:g}", time),
                       "keep the spread below the mean, and note that Normal() can give a negative number");
    }

    Form form_;
    Operand mean_;
    Operand modifier_;
    ExponentialDraw exponential_;
};

class Generate final : public Block {
public:
    explicit Generate(Operands& operands)
        : interval_(operands),
          first_(operands.quantity('C')),
          limit_(operands.whole('D', {"the limit on transactions", 0})),
          priority_(operands.whole('E', priority_range)) {
        BlockInfo& info = operands.info();
        info.is_source = true;
        info.passage = Passage::all;
        if (!limit_.is_given()) {
            info.time_between_arrivals = interval_.duration();
        }
        if (operands.is_typed()) {
            operands.error('A', "GENERATE cannot be typed as a command", "put it in the model");
        } else if (!operands.given('D')) {
            operands.require('A', "with no limit in D");
        }
    }

    void prime(Run& run) const override {
        // DISPLACE or a typed block may take a transaction that has not arrived yet. It must enter here first.
        run.generators[location()] = [this, &run](Transaction& arrival) { arrive(run, arrival); };
        if (has_reached_limit(run)) {
            return;
        }
        const Time first = first_.number(run);
        if (first < 0) {
            fail("the time of the first arrival is negative: {:g}", first);
        }
        first > 0 ? create(run, priority_(run), first) : create_next(run);
        ++run.generated[location()];
    }

    Step attempt(Run& run, Transaction& active) const override {
        if (!active.arriving) {
            fail_to_enter();
        }
        return take_arrival(run, active);
    }

    [[gnu::noinline]] Step take_arrival(Run& run, Transaction& active) const override {
        arrive(run, active);
        return go_on(run, active);
    }

private:
    // The next one is made at once, even if this one then cannot leave.
    [[gnu::always_inline]] void arrive(Run& run, Transaction& arrival) const {
        arrival.arriving = false;
        admit(run, arrival);
        if (!limit_.is_given()) [[likely]] {
            create_next(run);
        } else {
            create_next_within_limit(run);
        }
    }

    bool has_reached_limit(Run& run) const { return limit_.is_given() && run.generated[location()] >= limit_(run); }

    [[gnu::noinline]] void create_next_within_limit(Run& run) const {
        if (!has_reached_limit(run)) {
            create_next(run);
            ++run.generated[location()];
        }
    }

    [[gnu::always_inline]] void create_next(Run& run) const {
        Count priority = 0;
        const Time delay = interval_.draw(run, run.settings.generate_stream, [&] { priority = priority_(run); });
        create(run, priority, delay);
    }

    [[gnu::always_inline]] void create(Run& run, Count priority, Time delay) const {
        Transaction& next = run.transactions.create(static_cast<Priority>(priority), location(), run.now() + delay);
        next.arriving = true;
        if (delay > 0) [[likely]] {
            run.chains.schedule(next, delay);
        } else {
            run.chains.make_ready(next);
        }
    }

    [[noreturn]] static void fail_to_enter() {
        throw RunError("a transaction cannot enter a GENERATE block",
                       "end the blocks above it with a TERMINATE or a TRANSFER");
    }

    Interval interval_;
    Operand first_;
    IntegerOperand limit_;
    IntegerOperand priority_;
};

class Advance final : public Block {
public:
    explicit Advance(Operands& operands) : interval_(operands) { operands.info().delays(interval_.duration()); }

    Step attempt(Run& run, Transaction& active) const override {
        if (active.preempted) [[unlikely]] {
            return attempt_while_preempted(run, active);
        }
        admit(run, active);
        const Time delay = draw_delay(run);
        if (delay <= 0) {
            return go_on(run, active);
        }
        run.chains.schedule(active, delay);
        return Step::parked;
    }

private:
    [[gnu::always_inline]] Time draw_delay(Run& run) const {
        return interval_.draw(run, run.settings.advance_stream, [] {});
    }

    // It may not spend time until it has all its facilities back.
    [[gnu::noinline]] Step attempt_while_preempted(Run& run, Transaction& active) const {
        if (draw_delay(run) > 0) {
            return refuse_while_preempted(run, active);
        }
        admit(run, active);
        return go_on(run, active);
    }

    Interval interval_;
};

class Terminate final : public Block {
public:
    explicit Terminate(Operands& operands) : decrement_(operands.whole('A', {"the decrement", 0})) {
        BlockInfo& info = operands.info();
        info.falls_through = false;
        info.ends_transaction = true;
        info.may_end_run = !decrement_.is_always(0);
    }

    Step attempt(Run& run, Transaction& active) const override {
        admit(run, active);
        const Count decrement = decrement_(run);
        destroy(run, active);
        if (decrement > 0) {
            run.set_termination_count(run.termination_count() - decrement);
        }
        return Step::parked;
    }

private:
    IntegerOperand decrement_;
};

class SetPriority final : public Block {
public:
    explicit SetPriority(Operands& operands)
        : priority_(operands.whole('A', priority_range)), buffers_(!operands.keyword('B', {"BU"}).empty()) {
        operands.info().passage = Passage::all;
    }

    Step attempt(Run& run, Transaction& active) const override {
        admit(run, active);
        change_priority(run, active, static_cast<Priority>(priority_(run)));
        if (!buffers_) {
            return go_on(run, active);
        }
        run.chains.make_ready(active);
        return Step::parked;
    }

private:
    IntegerOperand priority_;
    bool buffers_;
};

class Buffer final : public Block {
public:
    explicit Buffer(Operands& operands) { operands.info().passage = Passage::all; }

    Step attempt(Run& run, Transaction& active) const override {
        admit(run, active);
        run.chains.make_ready(active);
        return Step::parked;
    }
};

}  // namespace

void add_timing_blocks(Language& language) {
    language.add_block<Generate>({"GENERATE", {"[mean]", "[spread]", "[first]", "[limit]", "[priority]"}},
                                 BlockShape::arch);
    language.add_block<Advance>({"ADVANCE", {"[mean]", "[spread]"}});
    language.add_block<Terminate>({"TERMINATE", {"[decrement]"}}, BlockShape::oval);
    language.add_block<SetPriority>({"PRIORITY", {"priority", "[BU]"}});
    language.add_block<Buffer>({"BUFFER"});
}

}  // namespace simrun::stdlib
