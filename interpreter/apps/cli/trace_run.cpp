#include "apps/cli/trace_run.hpp"

#include <iostream>

#include "output/trace/block_names.hpp"

namespace simrun::apps {
namespace {

// One block, or a range such as 7-9 or Pay-Leave.
void add_traced_blocks(const Model& model, std::string_view text, std::set<BlockNumber>& blocks) {
    const std::size_t dash = text.find('-');
    const BlockNumber first = block_named(model, text.substr(0, dash));
    const BlockNumber last = dash == std::string_view::npos ? first : block_named(model, text.substr(dash + 1));
    if (last < first) {
        throw BadRequest(fmt::format("the range of blocks runs backwards, from {} to {}", first, last));
    }
    for (BlockNumber block = first; block <= last; ++block) {
        blocks.insert(block);
    }
}

TraceFilter trace_filter_of(const Model& model, const TraceOptions& options) {
    TraceFilter filter{.moves = options.moves || !options.chains || !options.blocks.empty(),
                       .chains = options.chains,
                       .from = options.from.value_or(0),
                       .until = options.until.value_or(end_of_time),
                       .transactions = {options.transactions.begin(), options.transactions.end()}};
    const bool is_period = filter.from >= 0 && filter.from <= filter.until;  // false for a NaN too
    if (!is_period) {
        throw BadRequest("--trace-from must be 0 or more, and --trace-until must not be before it");
    }
    for (const std::string& text : options.blocks) {
        add_traced_blocks(model, text, filter.blocks);
    }
    return filter;
}

}  // namespace

TraceRun::TraceRun(const Model& model, const Options& options) {
    if (!options.trace.is_wanted()) {
        return;
    }
    TraceFilter filter = trace_filter_of(model, options.trace);
    if (!options.trace.file.empty()) {
        file_.emplace(options.trace.file);
    }
    std::ostream& out = file_ ? file_->stream() : std::cout;
    writer_ = options.trace.format == "jsonl" ? make_json_trace(model, out)
                                              : make_text_trace(model, out, options.style.decimals);
    tracer_.emplace(std::move(filter), *writer_, out);
}

void TraceRun::watch(Session& session) {
    if (tracer_) {
        session.observe(*tracer_);
    }
}

void TraceRun::finish() {
    if (file_) {
        file_->commit();
    } else if (tracer_ && !std::cout.flush()) {
        throw FileError("cannot write the trace");
    }
}

}  // namespace simrun::apps
