// What a command line asks for. The workbench builds command lines too, so both front ends obey the same options.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/study/plan.hpp"
#include "apps/platform/worker_pool.hpp"
#include "engine/kernel/types.hpp"
#include "engine/settings.hpp"
#include "output/text/text_report.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace simrun::apps {

enum class Format { text, json, csv, html };

struct PageOptions {
    std::vector<std::string> plots;
    std::string diagram;  // empty unless only the diagram is wanted
};

struct TraceOptions {
    bool moves = false;
    bool chains = false;
    std::optional<Time> from;
    std::optional<Time> until;
    std::vector<TransactionNumber> transactions;
    std::vector<std::string> blocks;
    std::string format;  // empty for text
    std::string file;    // empty for stdout

    // Any of the options asks for a trace.
    [[nodiscard]] bool is_wanted() const {
        return moves || chains || from || until || !transactions.empty() || !blocks.empty() || !format.empty() ||
               !file.empty();
    }
};

struct TrainerOptions {
    std::string input;  // - for live lines on stdin
    std::vector<std::string> acts;
    std::string record;
    std::string state;  // - for stdout

    [[nodiscard]] bool any() const { return !input.empty() || !acts.empty() || !record.empty() || !state.empty(); }
};

struct StudyOptions : StudyRequest {
    std::optional<int> jobs;
    std::string raw_file;
    std::string journal_file;
    // simrun-mpi sets this, to add workers on other machines to those of this process.
    std::function<void(std::vector<Worker>& workers, const std::string& fingerprint)> add_remote_workers;

    // The arguments that a single run needs too, to be like one of the study's. The model's name is the first.
    std::vector<std::string> run_arguments;
    // All the options that the results depend on.
    std::string signature;
};

struct BoundOptions {
    std::optional<double> seconds;
    std::optional<std::uint64_t> bytes;
    int helper_threads = 0;  // that only wait for other machines. Their stacks do not count
};

enum class ExitCode { done = 0, translation_error = 1, usage = 2, stopped = 3, limit = 4, interrupted = 130 };

struct Options {
    std::string model;
    std::string output;  // empty for stdout
    std::vector<std::string> commands;
    std::optional<Count> start_count;
    bool check_only = false;
    bool print_source = false;
    std::optional<std::string> explain;

    std::string encoding;
    bool star_multiplies = false;
    std::vector<std::string> allowed_paths;
    Settings settings;
    BoundOptions bounds;
    ReportStyle style;
    TraceOptions trace;
    PageOptions page;

    bool interactive = false;
    Format format = Format::text;
    StudyOptions study;
    TrainerOptions trainer;
};

// Adds all the options to `app`, which then fills in `options` as it parses.
void add_options(CLI::App& app, Options& options);

// An exit code means that there is nothing left to do: the help or a usage error has been printed.
std::variant<Options, ExitCode> parse_options(int argc, const char* const* argv, std::ostream& out, std::ostream& err);

}  // namespace simrun::apps
