#include "apps/cli/written_files.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace simrun::apps {
namespace {

using Action = StreamUse::Action;

bool may_share_a_stream(const StreamUse& one, const StreamUse& other) {
    return one.stream == other.stream || !one.stream || !other.stream;
}

bool leads_straight_to(const Model& model, BlockNumber from, BlockNumber to) {
    while (from < to && model.flow[from].falls_through && !model.flow[from + 1].is_source) {
        ++from;
    }
    return from == to;
}

// One stream may serve several files in turn, of which some are only read. The WRITE must then be the next block that
// uses the stream after the OPEN.
bool is_written(const Model& model, const StreamUse& open) {
    const std::vector<StreamUse>& uses = model.outline.streams;
    const auto writes = [&](const StreamUse& use) { return use.action == Action::write && use.stream == open.stream; };
    const auto opens = [&](const StreamUse& use) {
        return use.action == Action::open && may_share_a_stream(use, open);
    };
    if (std::ranges::count_if(uses, opens) == 1) {
        return std::ranges::any_of(uses, writes);
    }
    const auto next = std::ranges::find_if(uses, [&](const StreamUse& use) {
        return use.block > open.block && (use.action == Action::write ? writes(use) : may_share_a_stream(use, open));
    });
    return open.block != no_block && next != uses.end() && writes(*next) &&
           leads_straight_to(model, open.block, next->block);
}

}  // namespace

std::vector<WrittenFile> written_files(const Model& model) {
    std::vector<WrittenFile> files;
    for (const StreamUse& open : model.outline.streams) {
        if (open.file && open.file->find_first_not_of(' ') != std::string::npos && open.stream &&
            is_written(model, open)) {
            const bool close_has_exit = std::ranges::any_of(model.outline.streams, [&](const StreamUse& use) {
                return use.action == Action::close && use.has_exit && may_share_a_stream(use, open);
            });
            files.push_back({*open.file, open.file_span, open.has_exit, close_has_exit});
        }
    }
    return files;
}

}  // namespace simrun::apps
