// Blocks that create, delay, reorder and end transactions.
#include "stdlib-blocks/timing.hpp"

#include "stdlib-blocks/blocks.hpp"
#include "stdlib-blocks/common.hpp"

namespace simrun {
namespace {

class SetPriority final : public Block {
public:
    explicit SetPriority(Operands& operands)
        : priority_(operands.whole('A', priority_range)), buffers_(!operands.keyword('B', {"BU"}).empty()) {}

    Step attempt(Run& run, Transaction& active) const override {
        admit(run, active);
        active.priority = static_cast<Priority>(priority_(run));
        if (!buffers_) {
            return Step::moved;
        }
        run.scheduler.make_ready(active);
        return Step::parked;
    }

private:
    Whole priority_;
    bool buffers_;
};

class Buffer final : public Block {
public:
    explicit Buffer(Operands& /*none*/) {}

    Step attempt(Run& run, Transaction& active) const override {
        admit(run, active);
        run.scheduler.make_ready(active);
        return Step::parked;
    }
};

}  // namespace

void add_timing_blocks(Language& language) {
    language.add_block<Generate>({"GENERATE", {"[mean]", "[spread]", "[first]", "[limit]", "[priority]"}});
    language.add_block<Advance>({"ADVANCE", {"[mean]", "[spread]"}});
    language.add_block<Terminate>({"TERMINATE", {"[decrement]"}});
    language.add_block<SetPriority>({"PRIORITY", {"priority", "[BU]"}});
    language.add_block<Buffer>({"BUFFER"});
}

}  // namespace simrun
