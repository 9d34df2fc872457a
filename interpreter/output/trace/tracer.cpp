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

void Tracer::show_chains(Run& run, std::string_view phase) {
    if (!filter_.chains || !covers(run.now())) {
        return;
    }
    if (filter_.transactions.empty()) {
        run.chains.rouse_dozers();
    }
    const Chains chains = filter_.transactions.empty() ? chains_of(run) : chains_of(run, filter_.transactions);
    if (filter_.transactions.empty() || !chains.current.empty() || !chains.future.empty() || !chains.waiting.empty()) {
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
