#include "output/trace/chains.hpp"

#include <algorithm>

namespace simrun::output {
namespace {

Chains::Members all_ready(const Run& run) {
    Chains::Members members;
    for (const Transaction& ready : run.chains.current_chain()) {
        members.push_back(&ready);
    }
    return members;
}

bool is_waiting(const Transaction* transaction) {
    return transaction->state != State::ready && transaction->state != State::scheduled;
}

}  // namespace

Chains chains_of(const Run& run) {
    Chains chains{all_ready(run), run.chains.future_chain().in_order(), run.transactions.live()};
    std::erase_if(chains.waiting, [](const Transaction* each) { return !is_waiting(each); });
    return chains;
}

Chains chains_of(Run& run, const std::set<TransactionNumber>& numbers) {
    Chains chains;
    for (const TransactionNumber number : numbers) {
        if (const Transaction* found = run.transactions.find(number)) {
            run.chains.rouse_if_dozing(*found);
            (is_waiting(found)              ? chains.waiting
             : found->state == State::ready ? chains.current
                                            : chains.future)
                .push_back(found);
        }
    }
    const auto only_those = [&](Chains::Members all) {
        std::erase_if(all, [&](const Transaction* each) { return !numbers.contains(each->number); });
        return all;
    };
    if (chains.current.size() > 1) {
        chains.current = only_those(all_ready(run));
    }
    // Only the chain itself knows the order of those that are due together.
    const auto due = [](const Transaction* each) { return each->due; };
    std::ranges::sort(chains.future, {}, due);
    if (std::ranges::adjacent_find(chains.future, {}, due) != chains.future.end()) {
        chains.future = only_those(run.chains.future_chain().in_order());
    }
    return chains;
}

}  // namespace simrun::output
