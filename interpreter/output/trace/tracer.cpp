#include "output/trace/tracer.hpp"

#include <ostream>
#include <utility>

#include "source/files.hpp"
#include "source/text.hpp"

namespace simrun::output {

Tracer::Tracer(TraceFilter filter, TraceWriter& writer, std::ostream& out)
    : filter_(std::move(filter)), writer_(writer), out_(out) {}

bool Tracer::follows(const Transaction& transaction) const {
    return filter_.transactions.empty() || filter_.transactions.contains(transaction.number);
}

void Tracer::entered(Run& run, const Transaction& transaction) {
    if (filter_.moves && covers(run.now()) && follows(transaction) &&
        (filter_.blocks.empty() || filter_.blocks.contains(transaction.current_block))) {
        writer_.move(run.now(), transaction);
        check_written();
    }
}

void Tracer::net_moved(Run& run, const NetMove& move) {
    const bool is_followed = move.token != nullptr ? follows(*move.token) : filter_.transactions.empty();
    if (filter_.moves && covers(run.now()) && is_followed && filter_.blocks.empty()) {
        writer_.net_move(run.now(), move);
        check_written();
    }
}

void Tracer::show_chains(const Run& run, std::string_view phase) {
    if (!filter_.chains || !covers(run.now())) {
        return;
    }
    Chains chains = chains_of(run);
    bool has_members = false;
    for (Chains::Members* chain : {&chains.current, &chains.future, &chains.waiting}) {
        std::erase_if(*chain, [this](const Transaction* each) { return !follows(*each); });
        has_members = has_members || !chain->empty();
    }
    if (has_members || filter_.transactions.empty()) {
        writer_.chains(run.now(), phase, chains);
        check_written();
    }
}

void Tracer::check_written() const {
    if (!out_) {
        throw FileError("cannot write the trace");
    }
}

}  // namespace simrun::output
