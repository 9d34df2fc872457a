// A trace for programs: one JSON object a line. docs/debugging.md gives the fields.
#include <array>
#include <nlohmann/json.hpp>
#include <ostream>

#include "output/trace/block_names.hpp"
#include "output/trace/trace_writer.hpp"
#include "source/printable.hpp"

namespace simrun::output {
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
