// Follows a transaction from a block that takes something, to see whether it can end without giving that back.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "analysis/checks/rules.hpp"

namespace simrun::analysis {
namespace {

using Action = EntityUse::Action;

// An entity that a block uses, with its key.
struct Use {
    const EntityUse* written;
    std::string key;

    [[nodiscard]] std::string_view kind() const { return written->entity.kind(); }

    // Two entities of a kind are surely different only if neither is computed.
    [[nodiscard]] bool may_be(const Use& other) const {
        return kind() == other.kind() && (key.empty() || other.key.empty() || key == other.key);
    }
};

std::string consequence_of(const Use& use) {
    if (use.written->action == Action::makes_unavailable) {
        return fmt::format("where the outage ends, or the {} stays unavailable for ever", use.kind());
    }
    return fmt::format("before the transaction ends, or {}",
                       use.kind() == Queue::kind      ? "the queue counts it as waiting for ever"
                       : use.kind() == Facility::kind ? "no other transaction can have the facility"
                                                      : "the units stay in use for ever");
}

class PairCheck {
public:
    explicit PairCheck(Inspection& inspection)
        : inspection_(inspection), model_(inspection.model), uses_(model_.block_count() + 1), seen_from_(uses_.size()) {
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            for (const EntityUse& written : model_.flow[block].entities) {
                const Use& use = uses_[block].emplace_back(Use{&written, inspection.key_of(written.entity)});
                blocks_[{use.kind(), written.action}][use.key].push_back(block);
            }
        }
    }

    void report() {
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            for (const Use& use : uses_[block]) {
                const Action action = use.written->action;
                if (inspection_.is_reachable(block) &&
                    (action == Action::makes_unavailable || (action == Action::takes && !is_tally(block, use)))) {
                    check(block, use);
                }
            }
        }
    }

private:
    struct Search {
        bool can_give_back = false;
        BlockNumber end = no_block;  // where the transaction can end without giving back
    };

    void check(BlockNumber start, const Use& use) {
        const EntityUse& written = *use.written;
        const PlacedBlock& taker = model_.block(start);
        const bool is_outage = written.action == Action::makes_unavailable;
        const std::string_view name = inspection_.text(written.entity.span);
        const std::string help =
            fmt::format("add {} {}{}{} {}", written.undone_by, name, written.units.is_given() ? "," : "",
                        inspection_.text(written.units.span), consequence_of(use));
        if (!any_block_may(is_outage ? Action::makes_available : Action::gives_back, use) &&
            !any_block_may(Action::unknown, use)) {
            inspection_.warn(Code::not_given_back, taker.span,
                             fmt::format("there is no {} for {} {}", written.undone_by, use.kind(), name), help);
            return;
        }
        // Any transaction may end an outage. Only its owner can give up a facility. The other entities may be stocks,
        // which one transaction fills and another empties.
        const Search found = is_outage ? Search{} : search(start, use);
        if (found.end != no_block && (found.can_give_back || use.kind() == Facility::kind)) {
            const PlacedBlock& end = model_.block(found.end);
            inspection_.warn(Code::not_given_back, taker.span,
                             fmt::format("a transaction can go from this {} to a {} with no {} {}", taker.verb,
                                         end.verb, written.undone_by, name),
                             help, {{end.span, "it ends here"}});
        }
    }

    // A QUEUE just before a TERMINATE is a common way to count those who get there.
    [[nodiscard]] bool is_tally(BlockNumber block, const Use& use) const {
        return use.kind() != Facility::kind && block < model_.block_count() && model_.flow[block + 1].ends_transaction;
    }

    bool any_block_may(Action action, const Use& use) {
        const ByKey& blocks = blocks_[{use.kind(), action}];
        return use.key.empty() ? !blocks.empty() : blocks.contains(use.key) || blocks.contains("");
    }

    [[nodiscard]] bool may(BlockNumber block, Action action, const Use& held) const {
        return std::ranges::any_of(uses_[block],
                                   [&](const Use& use) { return use.written->action == action && use.may_be(held); });
    }

    Search search(BlockNumber start, const Use& held) {
        Search found;
        for (std::vector<BlockNumber> to_visit{start + 1}; !to_visit.empty() && effort_.spend();) {
            const BlockNumber block = to_visit.back();
            to_visit.pop_back();
            if (block == no_block || block > model_.block_count() || std::exchange(seen_from_[block], start) == start) {
                continue;
            }
            if (may(block, Action::gives_back, held)) {
                found.can_give_back = true;
            } else if (model_.flow[block].ends_transaction) {
                found.end = block;
            } else if (can_follow(block, held)) {
                add_successors(block, to_visit);
            }
        }
        return found;
    }

    // False if the transaction may lose the entity here, or it is not clear which transaction goes on.
    [[nodiscard]] bool can_follow(BlockNumber block, const Use& held) const {
        const BlockInfo& info = model_.flow[block];
        const bool may_lose_it = held.kind() == Facility::kind
                                     ? may(block, Action::makes_unavailable, held)
                                     : info.makes_copies;  // a copy may DEPART or LEAVE for its parent
        return !may_lose_it && !may(block, Action::unknown, held) && !info.is_source &&
               info.passage != Passage::unknown && info.passage != Passage::one_of_a_set;
    }

    // Where the same transaction may go next. One that becomes a token is not followed through the net.
    void add_successors(BlockNumber block, std::vector<BlockNumber>& next) {
        if (model_.flow[block].falls_through) {
            next.push_back(block + 1);
        }
        add_destinations(block, false, next);
        for (const Use& use : uses_[block]) {
            const ByKey& takers = blocks_[{use.kind(), Action::takes_out}];
            if (use.written->action == Action::puts_in && !use.key.empty() && takers.contains(use.key) &&
                effort_.spend(takers.at(use.key).size())) {
                for (const BlockNumber taker : takers.at(use.key)) {
                    add_destinations(taker, true, next);
                }
            }
        }
    }

    void add_destinations(BlockNumber block, bool for_others, std::vector<BlockNumber>& next) const {
        for (const Successor& successor : model_.flow[block].successors) {
            if (successor.is_for_others == for_others) {
                next.push_back(successor.block);
            }
        }
    }

    using ByKey = std::map<std::string, std::vector<BlockNumber>>;

    Inspection& inspection_;
    const Model& model_;
    std::vector<std::vector<Use>> uses_;  // by block
    std::vector<BlockNumber> seen_from_;  // by block: the start of the last search that got there
    std::map<std::pair<std::string_view, Action>, ByKey> blocks_;  // by the entity's kind, and what they do to it
    Effort effort_;
};

}  // namespace

void check_pairs(Inspection& inspection) {
    PairCheck(inspection).report();
}

}  // namespace simrun::analysis
