#include "output/trace/chains.hpp"

namespace simrun::output {

Chains chains_of(const Run& run) {
    Chains chains{{}, run.chains.future_chain().in_order(), run.transactions.live()};
    for (const Transaction& ready : run.chains.current_chain()) {
        chains.current.push_back(&ready);
    }
    std::erase_if(chains.waiting, [](const Transaction* each) {
        return each->state == State::ready || each->state == State::scheduled;
    });
    return chains;
}

}  // namespace simrun::output
