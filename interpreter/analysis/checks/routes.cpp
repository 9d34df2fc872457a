// What the flow graph alone can tell.
#include "analysis/checks/rules.hpp"

namespace simrun::analysis {
namespace {

void check_reach(const Outline& outline, Findings& findings) {
    for (BlockNumber first = 1; first <= outline.block_count(); ++first) {
        BlockNumber end = first;
        bool does_work = false;  // a spare TERMINATE or TRANSFER does no harm
        for (; end <= outline.block_count() && !outline.is_reachable(end); ++end) {
            does_work = does_work || !is_one_of(outline.verb(end), {"TERMINATE", "TRANSFER"});
        }
        if (does_work) {
            const BlockNumber more = end - first - 1;
            findings.warn(
                outline.block(first).span,
                "no transaction can reach this block" + (more == 0   ? ""
                                                         : more == 1 ? " or the next"
                                                                     : fmt::format(" or the next {}", more)),
                first == 1
                    ? "transactions come from a GENERATE; put one above it"
                    : fmt::format("the {} above lets nobody through, and no block that is reached sends anyone here",
                                  outline.verb(first - 1)));
        }
        first = end;
    }
}

void check_dead_ends(const Outline& outline, Findings& findings) {
    for (BlockNumber block = 1; block <= outline.block_count(); ++block) {
        const bool is_last = block == outline.block_count();
        // A condition may be there to hold or divert everyone.
        if ((is_last || outline.verb(block + 1) == "GENERATE") && outline.is_reachable(block) &&
            outline.flow().from(block).falls_through &&
            !is_one_of(outline.verb(block), {"TEST", "GATE", "LINK", "EXECUTE"})) {
            findings.warn(outline.block(block).span,
                          fmt::format("a transaction that leaves this block {}, which stops the run",
                                      is_last ? "goes past the end of the model" : "runs into a GENERATE"),
                          "put a TERMINATE or a TRANSFER after it");
        }
    }
}

void check_ending(const Outline& outline, Findings& findings) {
    if (outline.model().can_end || outline.has_verb("STOP") || outline.has_verb("STEP")) {
        return;
    }
    BlockNumber blamed = outline.block_count();
    for (BlockNumber block = 1; block <= outline.block_count(); ++block) {
        blamed = outline.verb(block) == "TERMINATE" ? block : blamed;
    }
    findings.warn(outline.block(blamed).span,
                  "no transaction can reach a TERMINATE that lowers the count, so a START could never end",
                  "write TERMINATE 1 where a finished transaction should count, or add a timer: GENERATE 480 and then "
                  "TERMINATE 1");
}

}  // namespace

void check_routes(const Outline& outline, Findings& findings) {
    if (outline.block_count() > 0) {
        check_reach(outline, findings);
        check_dead_ends(outline, findings);
        check_ending(outline, findings);
    }
}

}  // namespace simrun::analysis
