// Where transactions and tokens are, and how they have moved since the last frame. A block, place or transition is
// known by its index among the parts of the diagram. page/watch/protocol.ts has the shapes of a reading.
#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <optional>
#include <vector>

#include "apps/web/module/instrument.hpp"
#include "output/diagram/structure.hpp"

namespace simrun::apps {
namespace {

// These bound the work and the size of a frame. Beyond them the page gets counts alone.
constexpr Count max_surveyed_transactions = 10'000;
constexpr std::size_t max_discs_in_part = 6;
constexpr std::size_t max_discs_in_frame = 600;
constexpr std::size_t max_moves_in_frame = 300;

using PartIndex = int;
constexpr PartIndex no_part = -1;

// In the order in which they stand in a part.
enum class Doing { moving, delayed, preempted, waiting };

Doing doing_of(const Transaction& transaction) {
    switch (transaction.state) {
    case State::moving:
    case State::ready:
        return Doing::moving;
    case State::scheduled:
        return Doing::delayed;
    case State::interrupted:
    case State::held:
        return Doing::preempted;
    case State::token: {
        const auto& place = static_cast<const nets::Place&>(*transaction.holder);
        return place.claimed == &transaction && place.reader->is_busy() ? Doing::delayed : Doing::waiting;
    }
    default:
        return Doing::waiting;
    }
}

// Finds the part for each thing of a run.
class PartFinder {
public:
    explicit PartFinder(const Model& model) : model_(model), readers_(model.net.readers.size(), no_part) {
        const Structure structure = structure_of(model);
        for (const Structure::Part& part : structure.parts) {
            if (part.kind == Structure::Part::Kind::block) {
                blocks_.push_back(count_);
                note_entry(static_cast<BlockNumber>(part.row + 1));
            } else if (part.kind == Structure::Part::Kind::place) {
                places_.push_back(count_);
            } else {
                readers_[part.reader - model.net.readers.data()] = count_;
            }
            ++count_;
        }
    }

    [[nodiscard]] PartIndex count() const { return count_; }
    [[nodiscard]] PartIndex of_block(BlockNumber block) const { return blocks_[block]; }
    // A TAKE block's reader has none.
    [[nodiscard]] PartIndex of_reader(const nets::Transition& reader) const { return readers_[reader.position]; }

    // A run makes its places at its first START.
    PartIndex of_place(const Run& run, const Entity& place) {
        for (std::size_t row = by_place_.size(); row < run.net.places.size(); ++row) {
            by_place_.emplace(run.net.places[row], places_[row]);
        }
        return by_place_.at(&place);
    }

    // A copy is in no block until its first move. It is shown at the block that last sent copies its way.
    [[nodiscard]] PartIndex of_copier(BlockNumber destination) const {
        const auto found = copiers_.find(destination);
        return found == copiers_.end() ? no_part : found->second;
    }
    void note_entry(BlockNumber block) {
        if (const BlockInfo& info = model_.flow[block]; info.makes_copies) {
            copiers_[block + 1] = blocks_[block];
            for (const Successor& successor : info.successors) {
                copiers_[successor.block] = blocks_[block];
            }
        }
    }

    PartIndex holding(const Run& run, const Transaction& transaction) {
        if (transaction.state == State::token) {
            return of_place(run, *transaction.holder);
        }
        if (transaction.current_block != no_block || transaction.arriving) {
            return of_block(transaction.current_block);
        }
        return of_copier(transaction.next_block);
    }

private:
    const Model& model_;
    PartIndex count_ = 0;
    std::vector<PartIndex> blocks_{no_part};  // by number
    std::vector<PartIndex> places_;
    std::vector<PartIndex> readers_;
    std::map<BlockNumber, PartIndex> copiers_;  // by the block that their copies go to
    boost::unordered_flat_map<const Entity*, PartIndex> by_place_;
};

class Traffic final : public Instrument, Observer {
public:
    Traffic(const Program& model, Session& session) : model_(model), run_(session.run()) { session.observe(*this); }

    void adjust(const Json& wish) override {
        if (!wish.is_null() && !parts_) {
            parts_.emplace(model_);
        }
        wants_moves_ = !wish.is_null() && wish.at("moves").get<bool>();
    }

    Json read(const Json& /*wish*/) override {
        Json reading = counts();
        reading["crowds"] =
            run_.transactions.peak() <= max_surveyed_transactions ? survey() : heaps(reading["current"]);
        reading["moves"] = take_moves();
        return reading;
    }

private:
    struct Move {
        TransactionNumber number;
        PartIndex from;
        PartIndex to;
    };
    using Crowd = std::vector<std::pair<Doing, TransactionNumber>>;

    // ---- Moves

    [[nodiscard]] bool is_listening() const { return wants_moves_ && moves_.size() <= max_moves_in_frame; }
    [[nodiscard]] Detail detail(const Run& /*run*/) const override {
        return is_listening() ? Detail::entries : Detail::runs;
    }

    void cleared() override {
        moves_.clear();
        whereabouts_.clear();
    }

    void entered(Run& /*run*/, const Transaction& transaction) override {
        if (const BlockNumber block = transaction.current_block; is_listening()) {
            record(transaction, parts_->of_block(block), parts_->of_copier(block));
            parts_->note_entry(block);
        }
    }

    // A token stays in its place while a transition fires, and passes through the bar at the end.
    void net_moved(Run& /*run*/, const NetMove& move) override {
        if (!is_listening()) {
            return;
        }
        if (move.kind == NetMove::Kind::end || move.kind == NetMove::Kind::interrupt) {
            last_fired_ = &static_cast<const nets::Transition&>(move.entity);
            record(*move.token, parts_->of_reader(*last_fired_), no_part);
        } else if (move.kind == NetMove::Kind::token) {
            const auto leads_here = [&](const nets::Arc& output) { return output.place == &move.entity; };
            const bool is_forked = last_fired_ != nullptr && std::ranges::any_of(last_fired_->outputs, leads_here);
            record(*move.token, parts_->of_place(run_, move.entity),
                   is_forked ? parts_->of_reader(*last_fired_) : no_part);
        }
    }

    // `birthplace` is where it comes from if it is new.
    void record(const Transaction& transaction, PartIndex to, PartIndex birthplace) {
        PartIndex& part = whereabouts_.try_emplace(transaction.number, birthplace).first->second;
        moves_.push_back({transaction.number, std::exchange(part, to), to});
    }

    // None, if there were too many to follow.
    Json take_moves() {
        Json moves = Json::array();
        if (is_listening()) {
            for (const Move& move : moves_) {
                moves.push_back({{"number", move.number}, {"from", move.from}, {"to", move.to}});
            }
        }
        moves_.clear();
        return moves;
    }

    // ---- The present state

    Json counts() {
        std::vector<Count> entries(parts_->count());
        std::vector<Count> current(parts_->count());
        std::vector<PartIndex> firing;
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            entries[parts_->of_block(block)] = run_.counts(block).entries;
            current[parts_->of_block(block)] = run_.counts(block).current();
        }
        for (const nets::Place* place : run_.net.places) {
            const PartIndex part = parts_->of_place(run_, *place);
            entries[part] = place->occupancy.entries();
            current[part] = place->occupancy.content();
        }
        for (const nets::Transition* reader : run_.net.readers) {
            if (const PartIndex part = parts_->of_reader(*reader); part != no_part) {
                entries[part] = reader->fired;
                if (reader->is_busy()) {
                    firing.push_back(part);
                }
            }
        }
        return {{"entries", entries}, {"current", current}, {"firing", firing}};
    }

    Json survey() {
        std::map<PartIndex, Crowd> crowds;
        whereabouts_.clear();
        for (const Transaction* transaction : run_.transactions.live()) {
            if (const PartIndex part = parts_->holding(run_, *transaction); part != no_part) {
                crowds[part].emplace_back(doing_of(*transaction), transaction->number);
                whereabouts_.emplace(transaction->number, part);
            }
        }
        const std::size_t share = max_discs_in_frame / std::max<std::size_t>(crowds.size(), 1);
        Json all = Json::array();
        for (auto& [part, crowd] : crowds) {
            all.push_back(crowd_json(part, crowd, std::min({crowd.size(), share, max_discs_in_part})));
        }
        return all;
    }

    static Json crowd_json(PartIndex part, Crowd& crowd, std::size_t shown) {
        constexpr std::array doings{"moving", "delayed", "preempted", "waiting"};
        const auto name_of = [&](Doing doing) { return doings.at(static_cast<std::size_t>(doing)); };
        std::ranges::partial_sort(crowd, crowd.begin() + shown);
        Json discs = Json::array();
        for (std::size_t i = 0; i < shown; ++i) {
            discs.push_back({{"number", crowd[i].second}, {"doing", name_of(crowd[i].first)}});
        }
        return {{"part", part},
                {"count", crowd.size()},
                {"doing", name_of(std::ranges::max(crowd).first)},
                {"discs", std::move(discs)}};
    }

    // In place of a survey that would take too long.
    Json heaps(const Json& current) {
        if (static_cast<Count>(whereabouts_.size()) > max_surveyed_transactions) {
            whereabouts_.clear();
        }
        Json all = Json::array();
        for (std::size_t part = 0; part < current.size(); ++part) {
            if (current[part] > 0) {
                all.push_back(
                    {{"part", part}, {"count", current[part]}, {"doing", "unknown"}, {"discs", Json::array()}});
            }
        }
        return all;
    }

    const Model& model_;
    Run& run_;
    std::optional<PartFinder> parts_;  // from the first wish on
    bool wants_moves_ = false;
    std::vector<Move> moves_;
    boost::unordered_flat_map<TransactionNumber, PartIndex> whereabouts_;
    const nets::Transition* last_fired_ = nullptr;
};

}  // namespace

std::unique_ptr<Instrument> make_traffic(const Program& model, Session& session) {
    return std::make_unique<Traffic>(model, session);
}

}  // namespace simrun::apps
