// Blocks that take and give back the units of a storage.
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

class Enter final : public Block {
public:
    explicit Enter(Operands& operands)
        : storage_(operands.entity<Storage>('A')), units_(operands.whole('B', units_range, 1)) {
        operands.info().takes(storage_, "LEAVE", units_);
    }

    // A new transaction enters if there are enough free units, even while others wait.
    Step attempt(Run& run, Transaction& active) const override {
        Storage& storage = storage_(run);
        const auto units = static_cast<Units>(units_(run));
        if (storage.admits(units)) {
            admit(run, active);
            storage.take(run, units);
            return go_on(run, active);
        }
        if (units > storage.capacity()) {
            fail("{} units are asked for, but the capacity of {} is {}", units, storage.describe(), storage.capacity());
        }
        if (active.has(choosing)) {
            run.chains.retry.depend_on(storage);
        } else {
            storage.wait(active, units);
        }
        return Step::refused;
    }

private:
    Ref<Storage> storage_;
    IntegerOperand units_;
};

class Leave final : public PassingBlock<Leave> {
public:
    explicit Leave(Operands& operands)
        : storage_(operands.entity<Storage>('A')), units_(operands.whole('B', units_range, 1)) {
        operands.info().gives_back(storage_, units_);
    }

    void act(Run& run, Transaction& /*active*/) const {
        Storage& storage = storage_(run);
        storage.give_back(run, static_cast<Units>(units_(run)));
    }

private:
    Ref<Storage> storage_;
    IntegerOperand units_;
};

template <bool available>
class SetAvailability final : public PassingBlock<SetAvailability<available>> {
public:
    explicit SetAvailability(Operands& operands) : storage_(operands.entity<Storage>('A')) {
        using enum EntityUse::Action;
        operands.info().does({storage_.specifier(), available ? makes_available : makes_unavailable, {}, "SAVAIL"});
    }

    void act(Run& run, Transaction& /*active*/) const {
        if (Storage& storage = storage_(run); storage.is_available() != available) {
            storage.set_available(run, available);
        }
    }

private:
    Ref<Storage> storage_;
};

}  // namespace

void add_storage_blocks(Language& language) {
    language.add_block<Enter>({"ENTER", {"storage", "[units]"}}, BlockShape::dome);
    language.add_block<Leave>({.verb = "LEAVE", .operands = {"storage", "[units]"}, .needs_transaction = false},
                              BlockShape::bowl);
    language.add_block<SetAvailability<true>>({.verb = "SAVAIL", .operands = {"storage"}, .needs_transaction = false});
    language.add_block<SetAvailability<false>>(
        {.verb = "SUNAVAIL", .operands = {"storage"}, .needs_transaction = false});
}

}  // namespace simrun::stdlib
