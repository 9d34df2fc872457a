// Blocks that no transaction reaches, paths that lead nowhere, and runs that cannot end.
#include <fmt/format.h>

#include <set>
#include <string>

#include "analysis/checks/rules.hpp"

namespace simrun::analysis {
namespace {

void check_reach(Inspection& inspection) {
    const Model& model = inspection.model;
    // An instance need not use every way into its component.
    std::set<Inspection::Origin> reached;
    for (BlockNumber block = 1; block <= model.block_count(); ++block) {
        if (inspection.is_reachable(block)) {
            reached.insert(inspection.origin_of(model.block(block).span));
        }
    }
    for (BlockNumber first = 1; first <= model.block_count(); ++first) {
        BlockNumber end = first;
        bool does_work = false;  // an extra TERMINATE or TRANSFER does no harm
        for (; end <= model.block_count() && !reached.contains(inspection.origin_of(model.block(end).span)); ++end) {
            does_work = does_work || model.flow[end].falls_through || !model.flow[end].entities.empty();
        }
        if (does_work) {
            const BlockNumber more = end - first - 1;
            inspection.warn(
                Code::suspicious_route, model.block(first).span,
                "no transaction can reach this block" + (more == 0   ? ""
                                                         : more == 1 ? " or the next"
                                                                     : fmt::format(" or the next {}", more)),
                first == 1
                    ? "transactions come from a GENERATE; put one above it"
                    : fmt::format(
                          "the {} above lets no transaction through, and no block that is reached sends one here",
                          model.block(first - 1).verb));
        }
        first = end;
    }
}

void check_dead_ends(Inspection& inspection) {
    const Model& model = inspection.model;
    for (BlockNumber block = 1; block <= model.block_count(); ++block) {
        const BlockInfo& info = model.flow[block];
        const bool is_last = block == model.block_count();
        // A condition may be there to hold or divert every transaction.
        const bool may_stop_all = info.passage == Passage::on_condition || info.passage == Passage::unknown;
        if ((is_last || model.flow[block + 1].is_source) && inspection.is_reachable(block) && info.falls_through &&
            !may_stop_all) {
            inspection.warn(Code::suspicious_route, model.block(block).span,
                            fmt::format("a transaction that leaves this block {}, which is a run-time error",
                                        is_last ? "goes past the end of the model"
                                                : fmt::format("runs into a {}", model.block(block + 1).verb)),
                            "put a TERMINATE or a TRANSFER after it");
        }
    }
}

void check_ending(Inspection& inspection) {
    const Model& model = inspection.model;
    if (model.can_end || model.outline.may_halt) {
        return;
    }
    BlockNumber blamed = model.block_count();
    for (BlockNumber block = 1; block <= model.block_count(); ++block) {
        blamed = model.flow[block].ends_transaction ? block : blamed;
    }
    inspection.warn(
        Code::suspicious_route, model.block(blamed).span,
        "no transaction can reach a TERMINATE that lowers the count, so a START could never end",
        std::string(
            "write TERMINATE 1 where a finished transaction should count, or add a timer: GENERATE 480 and then "
            "TERMINATE 1") +
            (model.net.has_net() ? "; an event or a transition can call CountDown(1)" : ""));
}

}  // namespace

void check_routes(Inspection& inspection) {
    if (inspection.model.block_count() > 0) {
        check_reach(inspection);
        check_dead_ends(inspection);
        check_ending(inspection);
    }
}

}  // namespace simrun::analysis
