#include "output/trace/trace_writer.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <ostream>
#include <utility>

#include "output/trace/block_names.hpp"
#include "source/number.hpp"
#include "source/printable.hpp"

namespace simrun::output {

// ---- For people: a table of moves and one of chains. Each change from one to the other prints a heading

namespace {

class TextTrace final : public TraceWriter {
public:
    TextTrace(const Model& model, std::ostream& out, int decimals)
        : model_(model), out_(out), decimals_(decimals), blocks_(model.block_count() + 1) {}

    void move(Time now, const Transaction& transaction) override {
        head_moves();
        std::string& block = blocks_[transaction.current_block];
        if (block.empty()) {
            const BlockPlace place = place_of(model_, transaction.current_block);
            block = fmt::format("{:6} {:>6}  {}", transaction.current_block, place.short_position, place.statement);
        }
        out_ << fmt::format("{:>12} {:7} {}\n", fixed(now, decimals_), transaction.number, block);
    }

    void net_move(Time now, const NetMove& move) override {
        constexpr std::array actions{"starts", "ends", "is interrupted", "gets the token", "runs"};
        head_moves();
        out_ << fmt::format("{:>12} {:>7} {:>6} {:>6}  {} {}\n", fixed(now, decimals_),
                            move.token != nullptr ? std::to_string(move.token->number) : "-", "-",
                            net_parts_[move.entity.name()].short_position, move.entity.describe(),
                            actions[static_cast<std::size_t>(move.kind)]);
    }

    void chains(Time now, std::string_view phase, const Chains& chains) override {
        if (std::exchange(table_, Table::chains) != Table::chains) {
            chain_row("CLOCK", "PHASE", "CURRENT EVENTS", "FUTURE EVENTS", "WAITING");
        }
        const std::size_t rows = std::max({chains.current.size(), chains.future.size(), chains.waiting.size()});
        for (std::size_t row = 0; row == 0 || row < rows; ++row) {
            chain_row(row == 0 ? fixed(now, decimals_) : "", row == 0 ? phase : "", member(chains.current, row),
                      member(chains.future, row), member(chains.waiting, row));
        }
    }

private:
    enum class Table { none, moves, chains };

    void head_moves() {
        if (std::exchange(table_, Table::moves) != Table::moves) {
            out_ << "       CLOCK    XACT  BLOCK   LINE  STATEMENT\n";
        }
    }

    void chain_row(std::string_view clock, std::string_view phase, std::string_view current, std::string_view future,
                   std::string_view waiting) {
        std::string line = fmt::format("{:>12}  {:6}  {:22}  {:28}  {}", clock, phase, current, future, waiting);
        line.erase(line.find_last_not_of(' ') + 1);
        out_ << line << '\n';
    }

    // As in the textbooks: [number, time of its move, block, priority, next block].
    [[nodiscard]] std::string member(const Chains::Members& chain, std::size_t row) const {
        if (row >= chain.size()) {
            return row == 0 ? "empty" : "";
        }
        const Transaction& each = *chain[row];
        const std::string time = each.state == State::scheduled ? fixed(each.due, decimals_)
                                 : each.state == State::ready   ? "now"
                                                                : "-";
        return fmt::format("[{},{},{},{},{}]", each.number, time,
                           each.current_block == no_block ? "-" : std::to_string(each.current_block), each.priority,
                           each.next_block);
    }

    const Model& model_;
    std::ostream& out_;
    int decimals_;
    std::vector<std::string> blocks_;  // by number: the end of a move's line, from its first use on
    std::map<std::string, BlockPlace> net_parts_ = places_of_net_parts(model_);
    Table table_ = Table::none;
};

}  // namespace

std::unique_ptr<TraceWriter> make_text_trace(const Model& model, std::ostream& out, int decimals) {
    return std::make_unique<TextTrace>(model, out, decimals);
}

// ---- For programs: one JSON object a line. docs/debugging.md gives the fields

namespace {

// It goes up when a field is removed or changes its meaning.
constexpr int trace_version = 1;

class JsonTrace final : public TraceWriter {
public:
    JsonTrace(const Model& model, std::ostream& out) : model_(model), out_(out), moves_(model.block_count() + 1) {
        write({{"type", "header"}, {"format", "simrun-trace"}, {"version", trace_version}});
    }

    void move(Time now, const Transaction& transaction) override {
        const BlockNumber block = transaction.current_block;
        Json& record = moves_[block];
        if (record.is_null()) {
            const BlockPlace place = place_of(model_, block);
            record = {{"type", "move"},
                      {"time", 0},
                      {"transaction", 0},
                      {"block", block},
                      {"label", place.label.empty() ? Json() : Json(place.label)},
                      {"verb", model_.block(block).verb},
                      {"file", place.file},
                      {"line", place.line}};
        }
        record["time"] = now;
        record["transaction"] = transaction.number;
        write(record);
    }

    void net_move(Time now, const NetMove& move) override {
        constexpr std::array types{"start", "end", "interrupt", "token", "event"};
        const BlockPlace& place = net_parts_[move.entity.name()];
        write({{"type", types[static_cast<std::size_t>(move.kind)]},
               {"time", now},
               {"transaction", move.token != nullptr ? Json(move.token->number) : Json()},
               {"label", place.label},
               {"file", place.file},
               {"line", place.line}});
    }

    void chains(Time now, std::string_view phase, const Chains& chains) override {
        write({{"type", "chains"},
               {"time", now},
               {"phase", phase},
               {"current", members(chains.current)},
               {"future", members(chains.future)},
               {"waiting", members(chains.waiting)}});
    }

private:
    using Json = nlohmann::ordered_json;

    static Json members(const Chains::Members& chain) {
        Json list = Json::array();
        for (const Transaction* each : chain) {
            list.push_back({{"transaction", each->number},
                            {"due", each->state == State::scheduled ? Json(each->due) : Json()},
                            {"block", each->current_block == no_block ? Json() : Json(each->current_block)},
                            {"priority", each->priority},
                            {"next_block", each->next_block}});
        }
        return list;
    }

    // A file's name need not be UTF-8.
    void write(const Json& record) {
        out_ << with_escapes(record.dump(-1, ' ', false, Json::error_handler_t::replace), Escapes::json) << '\n';
    }

    const Model& model_;
    std::ostream& out_;
    std::vector<Json> moves_;  // by block: the record of the last move there
    std::map<std::string, BlockPlace> net_parts_ = places_of_net_parts(model_);
};

}  // namespace

std::unique_ptr<TraceWriter> make_json_trace(const Model& model, std::ostream& out) {
    return std::make_unique<JsonTrace>(model, out);
}

}  // namespace simrun::output
