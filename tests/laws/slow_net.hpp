// The firing rules of E-networks, written as plainly as possible: no ready set, no agenda, no stored bookings.
// After every action it looks at everything again. Times are whole numbers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

namespace simrun::test {

struct SlowPlace {
    int capacity = 1;
    bool last_in_first_out = false;
    int first_tokens = 0;

    std::deque<int> tokens = {};  // their transaction numbers
    bool claimed = false;
    int entries = 0;
    int maximum = 0;
};

struct SlowTransition {
    char kind = 'T';  // or K, for a TAKE that leads to a TERMINATE
    std::vector<int> inputs = {};
    std::vector<int> outputs = {};
    int delay = 0;
    // X chooses by the token's number, Y prefers its last input, and the others wait until `guard_place` holds under 2.
    bool resolves = false;
    int guard_place = 0;

    std::optional<int> due = {};
    int serial = 0;
    std::optional<int> choice = {};
    std::vector<int> used_inputs = {};
    std::vector<int> used_outputs = {};
    int fired = 0;
    int interrupted = 0;
};

class SlowNet {
public:
    static constexpr std::int64_t trace_modulus = 1000003;

    std::vector<SlowPlace> places;
    std::vector<SlowTransition> transitions;
    int arrival_interval = 1;  // of a GENERATE that leads to a PUT into place 0
    std::int64_t trace = 0;    // a digest of which transition ended with which token, when, and in what order

    void run_through(int last_time) {
        int next_arrival = ++last_number_;
        for (std::size_t place = 0; place < places.size(); ++place) {
            for (int i = 0; i < places[place].first_tokens; ++i) {
                add(static_cast<int>(place), ++last_number_);
            }
        }
        for (now_ = 0; now_ <= last_time; ++now_) {
            while (finish_first_due()) {
            }
            if (now_ > 0 && now_ % arrival_interval == 0) {
                waiting_.push_back(next_arrival);
                next_arrival = ++last_number_;
                admit_waiting();
            }
            while (finish_first_due() || std::ranges::any_of(transitions, [this](auto& each) { return act(each); })) {
            }
        }
    }

private:
    static bool holds(const std::vector<int>& list, int place) { return std::ranges::count(list, place) > 0; }

    [[nodiscard]] int room(int place) const {
        int left = places[place].capacity - static_cast<int>(places[place].tokens.size());
        for (const SlowTransition& each : transitions) {
            left -= each.due && holds(each.used_outputs, place) && !holds(each.used_inputs, place) ? 1 : 0;
        }
        return left;
    }

    void add(int place, int token) {
        SlowPlace& to = places[place];
        to.tokens.insert(to.last_in_first_out ? to.tokens.begin() + (to.claimed ? 1 : 0) : to.tokens.end(), token);
        ++to.entries;
        to.maximum = std::max(to.maximum, static_cast<int>(to.tokens.size()));
    }

    int remove(int place) {
        const int token = places[place].tokens.front();
        places[place].tokens.pop_front();
        places[place].claimed = false;
        return token;
    }

    void admit_waiting() {
        for (; !waiting_.empty() && room(0) > 0; waiting_.pop_front()) {
            add(0, waiting_.front());
        }
    }

    bool finish_first_due() {
        SlowTransition* first = nullptr;
        for (SlowTransition& each : transitions) {
            first = each.due == now_ && (first == nullptr || each.serial < first->serial) ? &each : first;
        }
        if (first == nullptr) {
            return false;
        }
        const int token = places[first->used_inputs[0]].tokens.front();
        trace = (trace * 31 + (first - transitions.data()) * 7 + token + now_) % trace_modulus;
        for (const int input : first->used_inputs) {
            remove(input);
        }
        for (const int output : first->used_outputs) {
            add(output, output == first->used_outputs[0] ? token : ++last_number_);
        }
        first->due = first->choice = std::nullopt;
        ++first->fired;
        admit_waiting();
        return true;
    }

    bool try_start(SlowTransition& transition, const std::vector<int>& inputs, const std::vector<int>& outputs) {
        const bool guarded = transition.resolves && transition.kind != 'X' && transition.kind != 'Y';
        if (transition.due || std::ranges::any_of(inputs, [&](int place) { return places[place].tokens.empty(); }) ||
            std::ranges::any_of(outputs, [&](int place) { return room(place) == 0 && !holds(inputs, place); }) ||
            (guarded && places[transition.guard_place].tokens.size() >= 2)) {
            return false;
        }
        for (const int input : inputs) {
            places[input].claimed = true;
        }
        transition.used_inputs = inputs;
        transition.used_outputs = outputs;
        transition.due = now_ + transition.delay;
        transition.serial = ++last_serial_;
        return true;
    }

    bool try_signal(SlowTransition& transition) {
        const std::vector<int>& in = transition.inputs;
        const std::vector<int>& out = transition.outputs;
        if (places[in[1]].tokens.empty() || (transition.due && out[1] != in[0] && room(out[1]) == 0) ||
            (out.size() == 3 && room(out[2]) == 0)) {
            return false;
        }
        const int signal = remove(in[1]);
        if (transition.due) {
            transition.due.reset();
            ++transition.interrupted;
            add(out[1], remove(in[0]));
        }
        if (out.size() == 3) {
            add(out[2], signal);
        }
        admit_waiting();
        return true;
    }

    bool try_switch(SlowTransition& transition) {
        const std::vector<int>& out = transition.outputs;
        SlowPlace& input = places[transition.inputs[0]];
        if (!transition.resolves) {
            return std::ranges::any_of(out,
                                       [&](int place) { return try_start(transition, transition.inputs, {place}); });
        }
        if (!transition.choice && !input.tokens.empty()) {
            transition.choice = out[input.tokens.front() % out.size()];
            input.claimed = true;
            return true;
        }
        return transition.choice && try_start(transition, transition.inputs, {*transition.choice});
    }

    bool act(SlowTransition& transition) {
        const std::vector<int>& in = transition.inputs;
        const auto select = [&](int place) { return try_start(transition, {place}, transition.outputs); };
        switch (transition.kind) {
        case 'K':
            if (places[in[0]].tokens.empty()) {
                return false;
            }
            remove(in[0]);
            admit_waiting();
            return true;
        case 'X':
            return try_switch(transition);
        case 'Y':
            return (transition.resolves && select(in.back())) || std::ranges::any_of(in, select);
        case 'I':
            return try_signal(transition) || try_start(transition, {in[0]}, {transition.outputs[0]});
        default:
            return try_start(transition, in, transition.outputs);
        }
    }

    int now_ = 0;
    int last_number_ = 0;
    int last_serial_ = 0;
    std::deque<int> waiting_;
};

}  // namespace simrun::test
