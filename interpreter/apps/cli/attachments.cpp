#include "apps/cli/attachments.hpp"

#include <fmt/format.h>

#include <iostream>
#include <set>

#include "apps/platform/file_io.hpp"
#include "apps/platform/file_system.hpp"
#include "output/trace/block_names.hpp"
#include "source/path.hpp"

namespace simrun::apps {

// ---- The warm-up

RunVariation::RunVariation(const Program& model, const StudyOptions& options, Settings& settings) {
    const Warmup chosen = plan_single_run(model, options, settings);
    warmup_ = chosen.time;
    if (options.chooses_warmup) {
        std::cerr << fmt::format("simrun: MSER chose a warm-up of {:g}\n", warmup_);
        if (!chosen.has_settled) {
            std::cerr << "simrun: warning: the pilot runs did not reach a steady state; make the run longer\n";
        }
    }
}

void RunVariation::finish(Session& session) const {
    if (const std::optional<std::string> shortfall = period_.shortfall(session.run())) {
        std::cerr << "simrun: warning: " << *shortfall << '\n';
    }
}

// ---- The trace

namespace {

// One block, or a range such as 7-9 or Pay-Leave.
void add_traced_blocks(const Program& model, std::string_view text, std::set<BlockNumber>& blocks) {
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

TraceFilter trace_filter_of(const Program& model, const TraceOptions& options) {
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

TraceRun::TraceRun(const Program& model, const Options& options) : model_(model), options_(options) {
    if (!options.trace.is_wanted()) {
        return;
    }
    filter_ = trace_filter_of(model, options.trace);
    if (!options.trace.file.empty()) {
        file_.emplace(path_of(options.trace.file));
    }
}

void TraceRun::watch(Session& session) {
    if (!options_.trace.is_wanted()) {
        return;
    }
    std::ostream& out = file_ ? file_->stream() : std::cout;
    writer_ = options_.trace.format == "jsonl" ? make_json_trace(model_, out)
                                               : make_text_trace(model_, out, options_.style.decimals);
    session.observe(tracer_.emplace(filter_, *writer_, out));
}

void TraceRun::discard() {
    if (const std::filesystem::path path = path_of(options_.trace.file); file_ && !is_stream(path)) {
        file_.emplace(path);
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
