// Random nets must behave in simrun exactly as under the slow implementation of the firing rules.
#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <sstream>
#include <string>

#include "laws/slow_net.hpp"
#include "support/program.hpp"

namespace simrun::test {
namespace {

constexpr int last_net_time = 60;
constexpr int endless_capacity = 1'000'000;

class RandomNetMaker {
public:
    explicit RandomNetMaker(unsigned seed) : random_(seed) {}

    SlowNet make() {
        SlowNet net;
        net.arrival_interval = 1 + below(4);
        place_count_ = 6 + below(7);
        for (int i = 0; i < place_count_; ++i) {
            const int capacity = below(3) == 0 ? endless_capacity : 1 + below(3);
            net.places.push_back({capacity, below(4) == 0, std::min(capacity, below(3))});
        }
        for (std::vector<int> unread = some_places(place_count_); !unread.empty();) {
            SlowTransition transition{unread.size() > 1 ? "TTFJXXYYIIK"[below(11)] : "TK"[below(2)]};
            const bool has_two = transition.kind == 'J' || transition.kind == 'Y' || transition.kind == 'I';
            transition.inputs.assign(unread.end() - (has_two ? 2 : 1), unread.end());
            unread.resize(unread.size() - transition.inputs.size());
            complete(transition);
            net.transitions.push_back(transition);
        }
        return net;
    }

private:
    // The standard's distributions differ between libraries, and its engines do not.
    int below(int bound) { return static_cast<int>(random_() % bound); }

    std::vector<int> some_places(int count) {
        std::vector<int> all(place_count_);
        std::iota(all.begin(), all.end(), 0);
        for (int i = 0; i < count; ++i) {
            std::swap(all[i], all[i + below(place_count_ - i)]);
        }
        all.resize(count);
        return all;
    }

    // Whatever takes no time leads to a later place, so that no loop is without a delay.
    void complete(SlowTransition& transition) {
        const int last_input = std::ranges::max(transition.inputs);
        const auto is_later = [&](int place) { return place > last_input; };
        const bool has_several = transition.kind == 'F' || transition.kind == 'X' || transition.kind == 'I';
        std::vector<int>& outputs = transition.outputs;
        outputs = some_places(has_several ? 2 + below(2) : std::min(1, below(4)));
        if (transition.kind == 'I') {
            if (outputs.size() == 3 && !is_later(outputs[2])) {
                outputs.pop_back();
            }
            outputs[1] = is_later(outputs[1]) ? outputs[1] : transition.inputs[0];
            if (outputs[0] == outputs[1]) {
                outputs[0] = transition.inputs[1];
            }
        }
        transition.delay = below(4) + (std::ranges::all_of(outputs, is_later) ? 0 : 1);
        transition.resolves = below(3) == 0;
        transition.guard_place = below(place_count_);
    }

    std::mt19937 random_;
    int place_count_ = 0;
};

std::string place_list(const std::vector<int>& places) {
    std::string text;
    for (const int place : places) {
        text += (text.empty() ? "(Spot" : ",Spot") + std::to_string(place);
    }
    return text.empty() ? text : text + ")";
}

std::string resolution_of(const SlowTransition& transition) {
    if (transition.kind == 'X') {
        return "(1+XN1@" + std::to_string(transition.outputs.size()) + ")";
    }
    return transition.kind == 'Y' ? "2" : "(EP$Spot" + std::to_string(transition.guard_place) + "<2)";
}

// With a `choice`, the transitions stand twice, in two implementations that share every place.
std::string net_as_model(const SlowNet& net, int choice) {
    std::ostringstream text;
    text << "GENERATE " << net.arrival_interval << "\nPUT Spot0\n";
    for (std::size_t i = 0; i < net.places.size(); ++i) {
        const SlowPlace& place = net.places[i];
        text << "Spot" << i << " PLACE "
             << (place.capacity == endless_capacity ? "ALL" : std::to_string(place.capacity))
             << (place.last_in_first_out ? ",LIFO," : ",FIFO,") << place.first_tokens << '\n';
    }
    if (choice != 0) {
        text << "Whole INSTANCE (Net,Twin)," << choice << "\nTwin COMPONENT\nNet INSTANCE Net\nENDCOMPONENT\n"
             << "Net COMPONENT\nGLOBAL Digest\n";
        for (std::size_t i = 0; i < net.places.size(); ++i) {
            text << "GLOBAL Spot" << i << '\n';
        }
    }
    for (std::size_t i = 0; i < net.transitions.size(); ++i) {
        const SlowTransition& each = net.transitions[i];
        if (each.kind == 'K') {
            text << "TAKE Spot" << each.inputs[0] << "\nTERMINATE\n";
            continue;
        }
        text << "Move" << i << " TRANSITION " << each.kind << ' ' << place_list(each.inputs) << ','
             << place_list(each.outputs) << ',' << each.delay << ',' << (each.resolves ? resolution_of(each) : "")
             << ",(SetSave(Digest,(X$Digest#31+" << i * 7 << "+XN1+Int(AC1))@" << SlowNet::trace_modulus << "))\n";
    }
    text << (choice != 0 ? "ENDCOMPONENT\n" : "") << "Finish EVENT (CountDown(1))," << last_net_time
         << ".5\nSTART 1,NP\n";
    return text.str();
}

// `path` is that of the instance whose transitions are to fire.
void expect_firing_rules(int choice, const std::string& path) {
    int firings = 0;
    int interrupts = 0;
    for (unsigned seed = 1; seed <= 400; ++seed) {
        SlowNet net = RandomNetMaker(seed).make();
        std::string model = net_as_model(net, choice);
        net.run_through(last_net_time);

        std::string expected;
        const auto expect = [&](const std::string& sna, std::int64_t value) {
            model += "SHOW " + sna + "\n";
            expected += std::to_string(value) + ".0000000\n";
        };
        expect("X$Digest", net.trace);
        for (std::size_t i = 0; i < net.places.size(); ++i) {
            expect("EP$Spot" + std::to_string(i), std::ssize(net.places[i].tokens));
            expect("EPC$Spot" + std::to_string(i), net.places[i].entries);
            expect("EPM$Spot" + std::to_string(i), net.places[i].maximum);
        }
        for (std::size_t i = 0; i < net.transitions.size(); ++i) {
            if (const SlowTransition& each = net.transitions[i]; each.kind != 'K') {
                expect("ET$" + path + "Move" + std::to_string(i), each.due ? 1 : 0);
                expect("ETC$" + path + "Move" + std::to_string(i), each.fired);
                expect("ETI$" + path + "Move" + std::to_string(i), each.interrupted);
                firings += each.fired;
                interrupts += each.interrupted;
            }
        }

        const ScratchFolder folder;
        folder.write("net.gps", model);
        const Outcome outcome = run_program(folder.path(), {"net.gps"});
        ASSERT_EQ(outcome.out, expected) << "seed " << seed << '\n' << model << outcome.err;
    }
    // Nets that all jam at once would prove nothing.
    EXPECT_GT(firings, 10'000);
    EXPECT_GT(interrupts, 100);
}

TEST(RandomNets, FollowTheFiringRules) {
    expect_firing_rules(0, "");
}

TEST(RandomNets, FollowThemAsTheFirstImplementation) {
    expect_firing_rules(1, "Whole.Net.");
}

TEST(RandomNets, FollowThemAsTheSecondImplementation) {
    expect_firing_rules(2, "Whole.Twin.Net.");
}

}  // namespace
}  // namespace simrun::test
