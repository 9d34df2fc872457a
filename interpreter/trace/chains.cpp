#include "trace/chains.hpp"

namespace simrun {

Chains chains_of(const Run& run) {
    Chains chains{{}, run.scheduler.future_chain().in_order(), run.transactions.live()};
    for (const Transaction& ready : run.scheduler.current_chain()) {
        chains.current.push_back(&ready);
    }
    std::erase_if(chains.waiting, [](const Transaction* each) {
        return each->state == State::ready || each->state == State::scheduled;
    });
    return chains;
}

}  // namespace simrun
