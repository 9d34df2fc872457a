#include "apps/cli/trace_options.hpp"

#include <CLI/CLI.hpp>

#include "engine/graph/reference.hpp"

namespace simrun::apps {

void add_trace_options(CLI::App& app, TraceOptions& options) {
    app.option_defaults()->group("Tracing");
    app.add_flag("--trace", options.moves, "Print each entry of a transaction into a block");
    app.add_flag("--trace-chains", options.chains,
                 "Print the events chains before and after the moves of each instant");
    app.add_option("--trace-from", options.from, "Trace from this time on")->type_name("TIME");
    app.add_option("--trace-until", options.until, "Trace up to and including this time")->type_name("TIME");
    app.add_option("--trace-transaction", options.transactions, "Trace only these transactions, such as 3,17")
        ->type_name("NUMBERS")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::Range(Count{1}, largest_count).description(""));
    app.add_option("--trace-block", options.blocks, "Trace only entries into these blocks, such as Pay,7-9")
        ->type_name("BLOCKS")
        ->delimiter(',')
        ->allow_extra_args(false);
    app.add_option("--trace-format", options.format, "With jsonl, each line is a JSON object [text]")
        ->type_name("text|jsonl")
        ->check(CLI::IsMember({"text", "jsonl"}).description(""));
    app.add_option("--trace-file", options.file, "Write the trace to a file instead of standard output")
        ->type_name("FILE");
}

}  // namespace simrun::apps
