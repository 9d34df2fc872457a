#include "apps/web/module/abridged_result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace simrun::apps {
namespace {

class Abridger {
public:
    explicit Abridger(AbridgedResult& abridged) : abridged_(abridged) {}

    template <class... Rows>
    void cut_each(std::vector<Rows>&... tables) {
        (cut(tables, most_rows_shown), ...);
    }

    // The `parts` of all rows make one table.
    template <class Row, class Part>
    void cut_parts(std::vector<Row>& rows, std::vector<Part> Row::*parts) {
        std::size_t room = most_rows_shown;
        for (Row& row : rows) {
            cut(row.*parts, room);
            room -= (row.*parts).size();
        }
    }

private:
    template <class Row>
    void cut(std::vector<Row>& rows, std::size_t room) {
        constexpr std::size_t bytes_in_a_row = 80;
        if (rows.size() > room) {
            abridged_.rows_left_out += rows.size() - room;
            rows.resize(room);
            rows.shrink_to_fit();
        }
        abridged_.weight += rows.size() * bytes_in_a_row;
        for (Row& row : rows) {
            cut_text(row);
        }
    }

    template <class Row>
    void cut_text(Row& row) {
        if constexpr (requires { row.value; }) {
            cut_text(row.value);
        }
    }

    void cut_text(Datum& datum) {
        if (auto* text = std::get_if<std::string>(&datum)) {
            *text = abridged_text(*text);
            abridged_.weight += text->size();
        }
    }

    AbridgedResult& abridged_;
};

}  // namespace

AbridgedResult::AbridgedResult(Result whole) : result(std::move(whole)) {
    Abridger abridger(*this);
    abridger.cut_each(result.names, result.blocks, result.facilities, result.queues, result.storages, result.tables,
                      result.user_chains, result.transaction_groups, result.numeric_groups, result.switches,
                      result.savevalues, result.matrices, result.current_chain, result.future_chain, result.places,
                      result.transitions, result.events, result.deadlocks);
    abridger.cut_parts(result.tables, &TableRow::classes);
    abridger.cut_parts(result.matrices, &MatrixRow::cells);
    abridger.cut_parts(result.current_chain, &TransactionRow::parameters);
    abridger.cut_parts(result.future_chain, &TransactionRow::parameters);
}

std::string abridged_text(std::string_view text) {
    constexpr std::size_t longest = 10'000;
    if (text.size() <= longest) {
        return std::string(text);
    }
    return fmt::format("{}... ({} more bytes)", text.substr(0, longest), text.size() - longest);
}

}  // namespace simrun::apps
