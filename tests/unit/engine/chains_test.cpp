// Each chain is driven at random beside the plainest container that obeys the same rule.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <random>
#include <vector>

#include "engine/kernel/future_chain.hpp"
#include "engine/kernel/line_index.hpp"
#include "engine/kernel/priority_chain.hpp"

namespace simrun::engine {
namespace {

using Random = std::mt19937;
using Delay = std::function<Time(Random&)>;

class FutureChainTrial {
public:
    FutureChainTrial(std::size_t size, Delay delay) : transactions_(size), delay_(std::move(delay)), random_(size) {
        for (Transaction& transaction : transactions_) {
            idle_.push_back(&transaction);
        }
    }

    // Fills the chain, keeps it busy and empties it, twice over.
    void run(unsigned removal_percent) {
        for (const unsigned push_percent : {95, 50, 5, 95, 50, 5}) {
            for (std::size_t step = 0; step < 300 + transactions_.size() && !testing::Test::HasFailure(); ++step) {
                act(push_percent, removal_percent);
            }
            expect_same_order();
        }
    }

private:
    void act(unsigned push_percent, unsigned removal_percent) {
        if (plain_.empty() || (!idle_.empty() && random_() % 100 < push_percent)) {
            push(now_ + delay_(random_));
        } else if (random_() % 100 < removal_percent) {
            remove();
        } else {
            take();
        }
        ASSERT_EQ(chain_.empty(), plain_.empty());
    }

    void push(Time due) {
        Transaction& transaction = *idle_.back();
        idle_.pop_back();
        transaction.due = due;
        transaction.state = State::scheduled;
        chain_.push(transaction);
        plain_.emplace(due, &transaction);
    }

    void retire(Transaction& transaction) {
        transaction.state = State::moving;
        transaction.due = -1;  // its next chain would overwrite it
        idle_.push_back(&transaction);
    }

    // Some come straight back for the same time, as after a preemption that takes none.
    void remove() {
        Transaction& drawn = transactions_[random_() % transactions_.size()];
        Transaction& victim = drawn.state == State::scheduled ? drawn : *plain_.begin()->second;
        const Time due = victim.due;
        chain_.remove(victim);
        plain_.erase(
            std::find_if(plain_.lower_bound(due), plain_.end(), [&](auto each) { return each.second == &victim; }));
        retire(victim);
        if (random_() % 3 == 0) {
            push(due);
        }
    }

    std::vector<Transaction*> take_from_chain() {
        std::vector<Transaction*> due;
        while (due.empty()) {
            now_ = chain_.earliest();
            if (const Event* alone = chain_.take_if_alone()) {
                return {alone->transaction};
            }
            chain_.take_earliest(due);
        }
        return due;
    }

    void take() {
        const std::vector<Transaction*> taken = take_from_chain();
        ASSERT_EQ(now_, plain_.begin()->first);
        std::vector<Transaction*> expected;
        while (!plain_.empty() && plain_.begin()->first == now_) {
            expected.push_back(plain_.extract(plain_.begin()).mapped());
            retire(*expected.back());
        }
        ASSERT_EQ(taken, expected);
    }

    void expect_same_order() const {
        std::vector<const Transaction*> expected;
        for (const auto& [due, transaction] : plain_) {
            expected.push_back(transaction);
        }
        ASSERT_EQ(chain_.in_order(), expected);
    }

    std::vector<Transaction> transactions_;
    std::vector<Transaction*> idle_;
    Delay delay_;
    Random random_;
    Time now_ = 0;
    FutureChain chain_;
    std::multimap<Time, Transaction*> plain_;
};

// The sizes lie on both sides of a chunk, of a bucket that can be sorted, and of the sorted array.
void try_future_chain(const Delay& delay) {
    for (const std::size_t size : {1, 2, 31, 33, 48, 49, 50, 200, 2000}) {
        for (const unsigned removal_percent : {0, 5, 50, 98}) {
            SCOPED_TRACE(testing::Message() << size << " transactions, " << removal_percent << "% removals");
            FutureChainTrial(size, delay).run(removal_percent);
        }
    }
}

TEST(FutureChain, OrdersDistinctTimes) {
    try_future_chain([](Random& random) { return static_cast<double>(random()) / 1e7; });
}

TEST(FutureChain, KeepsTiesInOrderOfArrival) {
    try_future_chain([](Random& random) { return random() % 4; });
    try_future_chain([](Random& random) { return random() % 300; });
    try_future_chain([](Random& /*random*/) { return 1; });
}

TEST(FutureChain, TellsApartTimesThatDifferInTheLastBit) {
    try_future_chain([](Random& random) { return (random() % 500) * std::numeric_limits<double>::denorm_min(); });
    try_future_chain([](Random& random) { return 1 + std::ldexp(random() % 500, -50); });
}

TEST(FutureChain, OrdersTimesOfAnyScale) {
    try_future_chain([](Random& random) { return std::ldexp(1, static_cast<int>(random() % 2000) - 1000); });
    try_future_chain([](Random& random) { return random() % 10 == 0 ? 1e9 : static_cast<double>(random()) / 1e9; });
}

class PriorityChainTrial {
public:
    explicit PriorityChainTrial(std::vector<Priority> priorities)
        : priorities_(std::move(priorities)), random_(priorities_.size()) {}

    // The index is built in a long chain and dropped in an empty one, so the chain must grow and shrink.
    void run() {
        for (int round = 0; round < 6 && !testing::Test::HasFailure(); ++round) {
            act_many(80, 250);
            if (round % 3 == 1) {
                chain_.clear();
                plain_.clear();
            }
            act_many(20, 350);
        }
    }

private:
    void act_many(unsigned push_percent, int steps) {
        for (int step = 0; step < steps; ++step) {
            if (plain_.empty() || random_() % 100 < push_percent) {
                push();
            } else {
                remove();
            }
            ASSERT_EQ(chain_.count(), std::ssize(plain_));
            ASSERT_TRUE(std::equal(plain_.begin(), plain_.end(), chain_.begin(),
                                   [](const Transaction* a, const Transaction& b) { return a == &b; }));
        }
    }

    void push() {
        Transaction& made = transactions_.emplace_back();
        made.priority = priorities_[random_() % priorities_.size()];
        const auto outranks = [](const Transaction* a, const Transaction* b) { return a->priority > b->priority; };
        if (random_() % 4 == 0) {
            chain_.push_ahead_of_peers(made);
            plain_.insert(std::lower_bound(plain_.begin(), plain_.end(), &made, outranks), &made);
        } else {
            chain_.push_behind_peers(made);
            plain_.insert(std::upper_bound(plain_.begin(), plain_.end(), &made, outranks), &made);
        }
    }

    void remove() {
        auto place = plain_.begin();
        if (random_() % 2 == 0) {
            EXPECT_EQ(&chain_.pop_front(), *place);
        } else {
            place += static_cast<std::ptrdiff_t>(random_() % plain_.size());
            chain_.remove(**place);
        }
        plain_.erase(place);
    }

    std::vector<Priority> priorities_;
    Random random_;
    std::deque<Transaction> transactions_;
    PriorityChain chain_;
    std::vector<Transaction*> plain_;
};

TEST(PriorityChain, OrdersAFewPriorities) {
    PriorityChainTrial({0}).run();
    PriorityChainTrial({0, 1}).run();
    PriorityChainTrial({0, 0, 0, 0, 0, 0, 1, 2}).run();
}

TEST(PriorityChain, OrdersManyPriorities) {
    std::vector<Priority> priorities(200);
    std::iota(priorities.begin(), priorities.end(), -100);
    PriorityChainTrial(priorities).run();
}

TEST(PriorityChain, OrdersTheMostExtremePriorities) {
    PriorityChainTrial({std::numeric_limits<Priority>::min(), 0, std::numeric_limits<Priority>::max()}).run();
}

TEST(LineIndex, FindsWhatAWalkAlongTheLineFinds) {
    struct Waiter {
        Transaction* transaction;
        double threshold;
    };
    std::vector<Transaction> transactions(300);
    std::vector<Waiter> line;
    LineIndex index;
    Random random(1);
    for (int step = 0; step < 5000; ++step) {
        Transaction& chosen = transactions[random() % transactions.size()];
        const double threshold = random() % 1000;
        const auto place = std::ranges::find(line, &chosen, &Waiter::transaction);
        ASSERT_EQ(index.find(chosen) != nullptr, place != line.end());
        if (place == line.end()) {
            chosen.priority = static_cast<Priority>(random() % 4) - 1;
            const auto is_lower = [&](const Waiter& each) { return each.transaction->priority < chosen.priority; };
            line.insert(std::ranges::find_if(line, is_lower), {&chosen, threshold});
            index.put(chosen, threshold);
        } else if (random() % 2 == 0) {
            place->threshold = threshold;
            index.put(chosen, threshold);
        } else {
            line.erase(place);
            index.remove(chosen);
        }
        const double bound = random() % 30;
        const auto first = std::ranges::find_if(line, [&](const Waiter& each) { return each.threshold <= bound; });
        const LineIndex::Member* found = index.first_within(bound);
        ASSERT_EQ(found != nullptr ? found->transaction : nullptr, first != line.end() ? first->transaction : nullptr);
    }
    for (const auto* member = index.last(); member != nullptr; member = index.last_before(member->place)) {
        ASSERT_EQ(member->transaction, line.back().transaction);
        line.pop_back();
    }
    EXPECT_TRUE(line.empty());
}

}  // namespace
}  // namespace simrun::engine
