// --trace and its companions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/kernel/types.hpp"

namespace CLI {
class App;
}

namespace simrun::apps {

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

void add_trace_options(CLI::App& app, TraceOptions& options);

}  // namespace simrun::apps
