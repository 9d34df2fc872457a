// Who holds the units of each storage. A storage itself only counts them, so a debugger keeps this record.
#pragma once

#include <map>

#include "engine/graph/model.hpp"
#include "engine/scheduler/observer.hpp"

namespace simrun::output {

// It sees how the contents change across each ENTER and LEAVE, since evaluating their operands again might draw.
class Ledger final : public Observer {
public:
    using Holders = std::map<TransactionNumber, Count>;

    explicit Ledger(const Model& model) : model_(model) {}

    // Those who have taken units and not given them back themselves. Some may have ended since.
    [[nodiscard]] Holders holders_of(const Entity& storage) const;
    // Records the last ENTER or LEAVE. Call it when the run pauses, before holders_of().
    void bring_up_to_date();

    [[nodiscard]] Detail detail(const Run& /*run*/) const override { return Detail::entries; }
    void run_begins(Run& run) override;
    void run_ends(Run& /*run*/) override { bring_up_to_date(); }
    void entered(Run& run, const Transaction& transaction) override;

private:
    struct Account {
        const Storage* storage = nullptr;
        Count in_use = 0;  // when last seen
        Holders holders;
    };

    const Model& model_;
    std::map<const Entity*, Account> accounts_;
    TransactionNumber actor_ = 0;  // has entered an ENTER or LEAVE that is not recorded yet
};

}  // namespace simrun::output
