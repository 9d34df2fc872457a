// Follows a transaction from a block that takes something, to see whether it can end without giving that back.
#include <algorithm>
#include <array>

#include "analysis/checks/rules.hpp"
#include "compiler/sna.hpp"

namespace simrun::analysis {
namespace {

struct Pairing {
    std::string_view kind;
    std::string_view takes;
    std::string_view gives;
    std::string_view also_gives;
    std::string_view consequence;
    bool is_outage = false;  // any transaction may end it
};

constexpr std::array pairings{
    Pairing{Queue::kind, "QUEUE", "DEPART", "DEPART", "or the queue counts it as waiting for ever"},
    Pairing{Facility::kind, "SEIZE", "RELEASE", "RETURN", "or nobody else can have the facility"},
    Pairing{Facility::kind, "PREEMPT", "RETURN", "RELEASE", "or nobody else can have the facility"},
    Pairing{Storage::kind, "ENTER", "LEAVE", "LEAVE", "or the units stay in use for ever"},
    Pairing{Facility::kind, "FUNAVAIL", "FAVAIL", "FAVAIL", "or the facility stays unavailable for ever", true},
    Pairing{Storage::kind, "SUNAVAIL", "SAVAIL", "SAVAIL", "or the storage stays unavailable for ever", true},
};

// Two entities are surely different only if neither is computed.
bool may_be_same(const std::string& entity, const std::string& other) {
    return entity.empty() || other.empty() || entity == other;
}

class PairCheck {
public:
    PairCheck(const Outline& outline, Findings& findings)
        : outline_(outline), findings_(findings), entities_(outline.block_count() + 1), seen_from_(entities_.size()) {
        for (BlockNumber block = 1; block <= outline.block_count(); ++block) {
            entities_[block] = outline.entity(outline.block(block));
            by_verb_[outline.verb(block)].push_back(block);
            named_.insert({outline.verb(block), entities_[block]});
        }
    }

    void check(const Pairing& pairing) {
        for (const BlockNumber start : by_verb_[pairing.takes]) {
            if (outline_.is_reachable(start) && !is_tally(pairing, start)) {
                check_block(pairing, start);
            }
        }
    }

private:
    struct Search {
        bool can_give = false;
        BlockNumber end = no_block;  // a TERMINATE that is reached without giving
    };

    void check_block(const Pairing& pairing, BlockNumber start) {
        const ast::Statement& taker = outline_.block(start);
        const std::string_view name = outline_.text(taker.operands.front().span);
        const ast::Expression* units = is_one_of(pairing.takes, {"QUEUE", "ENTER"}) ? operand_of(taker, 'B') : nullptr;
        const std::string help = fmt::format(
            "add {} {}{} {}, {}", pairing.gives, name,
            units != nullptr ? fmt::format(",{}", outline_.text(units->span)) : "",
            pairing.is_outage ? "where the outage ends" : "before the transaction ends", pairing.consequence);
        if (!is_given_anywhere(pairing, entities_[start])) {
            findings_.warn(taker.span, fmt::format("there is no {} for {} {}", pairing.gives, pairing.kind, name),
                           help);
            return;
        }
        if (pairing.is_outage) {
            return;
        }
        // Only its owner can give up a facility. The others may be stocks, which one fills and another empties.
        const Search found = search(pairing, start);
        if (found.end != no_block && (found.can_give || pairing.kind == Facility::kind)) {
            findings_.warn(taker.span,
                           fmt::format("a transaction can go from this {} to a TERMINATE with no {} {}", pairing.takes,
                                       pairing.gives, name),
                           help, {{outline_.block(found.end).span, "it ends here"}});
        }
    }

    // A QUEUE just before a TERMINATE is a common way to count those who get there.
    [[nodiscard]] bool is_tally(const Pairing& pairing, BlockNumber block) const {
        return pairing.kind != Facility::kind && !pairing.is_outage && block < outline_.block_count() &&
               outline_.verb(block + 1) == "TERMINATE";
    }

    [[nodiscard]] bool is_given_anywhere(const Pairing& pairing, const std::string& entity) {
        const auto gives = [&](std::string_view verb) {
            return entity.empty() ? !by_verb_[verb].empty()
                                  : named_.contains({verb, entity}) || named_.contains({verb, ""});
        };
        return gives(pairing.gives) || gives(pairing.also_gives);
    }

    Search search(const Pairing& pairing, BlockNumber start) {
        Search found;
        for (std::vector<BlockNumber> to_visit{start + 1}; !to_visit.empty() && effort_.spend();) {
            const BlockNumber block = to_visit.back();
            to_visit.pop_back();
            if (block == no_block || block > outline_.block_count() ||
                std::exchange(seen_from_[block], start) == start) {
                continue;
            }
            const std::string_view verb = outline_.verb(block);
            if (is_one_of(verb, {pairing.gives, pairing.also_gives}) &&
                may_be_same(entities_[start], entities_[block])) {
                found.can_give = true;
            } else if (verb == "TERMINATE") {
                found.end = block;
            } else if (verb != "SPLIT" ||
                       pairing.kind == Facility::kind) {  // a copy may DEPART or LEAVE for its parent
                add_successors(block, entities_[start], to_visit);
            }
        }
        return found;
    }

    // Where the same transaction may well go next. The flow graph also has the paths on which a block sends others.
    void add_successors(BlockNumber block, const std::string& held, std::vector<BlockNumber>& next) {
        const std::string_view verb = outline_.verb(block);
        if (is_one_of(verb, {"GENERATE", "EXECUTE", "ASSEMBLE"}) || sorts_transactions(block) ||
            (verb == "FUNAVAIL" && may_be_same(held, entities_[block]))) {
            return;
        }
        const FlowGraph::Node& node = outline_.flow().from(block);
        if (node.falls_through) {
            next.push_back(block + 1);
        }
        if (!is_one_of(verb, {"SPLIT", "UNLINK", "PREEMPT", "FUNAVAIL", "DISPLACE"})) {
            for (const FlowGraph::Path& path : node.paths) {
                next.push_back(path.to);
            }
        }
        if (verb == "LINK" && !entities_[block].empty() && effort_.spend(by_verb_["UNLINK"].size())) {
            for (const BlockNumber unlink : by_verb_["UNLINK"]) {
                if (entities_[unlink] == entities_[block] && operand_of(outline_.block(unlink), 'D') == nullptr) {
                    next.push_back(outline_.destination(unlink, 'B'));
                }
            }
        }
    }

    // A branch on a transaction's own attributes often parts those who took something from those who did not.
    [[nodiscard]] bool sorts_transactions(BlockNumber block) const {
        const ast::Statement& test = outline_.block(block);
        if (test.verb.text != "TEST" || operand_of(test, 'C') == nullptr) {
            return false;
        }
        bool sorts = false;
        for (const char letter : {'A', 'B'}) {
            for_each_part(*operand_of(test, letter), [&](const ast::Expression& part) {
                const auto sna = as_sna(part);
                sorts = sorts || (sna && is_one_of(sna->sna_class, {"P", "PR", "XN1", "BV"}));
            });
        }
        return sorts;
    }

    const Outline& outline_;
    Findings& findings_;
    std::vector<std::string> entities_;   // by block
    std::vector<BlockNumber> seen_from_;  // by block: the start of the last search that got there
    std::map<std::string_view, std::vector<BlockNumber>> by_verb_;
    std::set<std::pair<std::string_view, std::string>> named_;  // verb and entity
    Effort effort_;
};

}  // namespace

void check_pairs(const Outline& outline, Findings& findings) {
    PairCheck check(outline, findings);
    for (const Pairing& pairing : pairings) {
        check.check(pairing);
    }
}

}  // namespace simrun::analysis
