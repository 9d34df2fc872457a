// What the console shows of a run. Looking changes nothing.
#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "output/trace/ledger.hpp"
#include "session/session.hpp"

namespace simrun::apps {

class Views {
public:
    Views(const Model& model, Session& session, const Ledger& ledger, std::ostream& out, int decimals);

    // The clock, and who is to move next.
    void where() const;
    void chains() const;
    void value(const Value& value) const;

    // These throw BadRequest if there is no such thing.
    void transaction(TransactionNumber number) const;
    // What it waits for, what the owner of that waits for, and so on.
    void why(TransactionNumber number) const;
    void sheet(std::string_view key) const;

    static std::vector<std::string> sheet_keys();

private:
    void holders(const Entity& storage) const;
    [[nodiscard]] const Transaction& find(TransactionNumber number) const;
    [[nodiscard]] std::string describe_block(BlockNumber block) const;
    [[nodiscard]] std::string describe_reader(const Transaction& token) const;
    [[nodiscard]] std::string describe_state(const Transaction& transaction) const;
    [[nodiscard]] std::string text_of(const Value& value) const;
    [[nodiscard]] std::string text_of(const Datum& datum, bool is_whole) const;

    const Model& model_;
    const Session& session_;
    Run& run_;
    const Ledger& ledger_;
    std::ostream& out_;
    int decimals_;
};

}  // namespace simrun::apps
