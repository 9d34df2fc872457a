// Blocks that take and give back the units of a storage.
#include "engine/graph/entity_block.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

class Enter final : public EntityBlock<Enter, Storage> {
public:
    explicit Enter(Operands& operands)
        : EntityBlock(operands.entity<Storage>('A')), units_(operands.whole('B', units_range, 1)) {
        operands.info().takes(operand_a(), "LEAVE", units_);
    }

    // A new transaction enters if there are enough free units, even while others wait.
    [[gnu::always_inline]] Step attempt_at(Run& run, Transaction& active, Storage& storage) const {
        const auto units = static_cast<Units>(units_(run));
        if (!storage.admits(units)) {
            return refuse(run, active, storage, units);
        }
        admit(run, active);
        storage.take(units, run.now());
        run.chains.changed(storage);
        return go_on(run, active);
    }

    bool is_usual(const Transaction& /*active*/, const Storage& /*storage*/) const { return units_.is_always(1); }
    bool refuses_all(Run& run) const override {
        return operand_a().is_same_for_all(run) && units_.operand().inputs(run).is_same_for_all();
    }

private:
    [[gnu::noinline]] static Step refuse(Run& run, Transaction& active, Storage& storage, Units units) {
        if (units > storage.capacity()) {
            fail_too_many(storage, units);
        }
        if (active.has(choosing)) {
            run.chains.retry.depend_on(storage);
        } else {
            storage.wait(active, units);
        }
        return Step::refused;
    }

    [[noreturn, gnu::noinline]] static void fail_too_many(const Storage& storage, Units units) {
        fail("{} units are asked for, but the capacity of {} is {}", units, storage.describe(), storage.capacity());
    }

    IntegerOperand units_;
};

class Leave final : public EntityBlock<Leave, Storage> {
public:
    explicit Leave(Operands& operands)
        : EntityBlock(operands.entity<Storage>('A')), units_(operands.whole('B', units_range, 1)) {
        operands.info().gives_back(operand_a(), units_);
    }

    [[gnu::always_inline]] void act(Run& run, Transaction& /*active*/, Storage& storage) const {
        storage.give_back(static_cast<Units>(units_(run)), run.now());
        if (!storage.delayed().empty()) {
            storage.hand_over(run);
        }
        run.chains.changed(storage);
    }

    bool is_usual(const Transaction& /*active*/, const Storage& storage) const {
        return units_.is_always(1) && storage.delayed().empty() && storage.in_use() > 0 &&
               storage.in_use() <= storage.capacity();
    }

private:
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
