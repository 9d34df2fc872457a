// The instrument behind the Train view: an operator's panel, which takes actions, sets the pace and keeps the record.
#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "apps/web/module/graphs.hpp"
#include "apps/web/module/instrument.hpp"
#include "apps/web/module/loaded_model.hpp"
#include "apps/web/module/requests.hpp"
#include "output/trace/block_names.hpp"
#include "output/trainer/operator_desk.hpp"
#include "output/trainer/operator_lines.hpp"

namespace simrun::apps {
namespace {

// More could not be taken in, and would slow every frame.
constexpr std::size_t most_panel_items = 200;
constexpr std::size_t most_panel_trends = 24;

// What the panel has on it, which the text alone decides.
Json panel_layout(const Program& model) {
    const Symbols& symbols = model.vocabulary.symbols;
    std::set<NameId> events;
    for (const NetPlan::Event& event : model.net.events) {
        events.insert(event.label.name);
    }
    std::set<NameId> listed;
    Json inputs = Json::array();
    for (const WrittenName& input : model.net.operator_inputs) {
        if (listed.insert(input.name).second) {
            inputs.push_back({{"name", symbols.text(input.name)}, {"isEvent", events.contains(input.name)}});
        }
    }
    Json watches = Json::array();
    for (std::size_t index = 0; index < std::min(model.net.gauges.size(), most_panel_items); ++index) {
        watches.push_back(symbols.text(model.net.gauges[index].label.name));
    }
    return {{"inputs", std::move(inputs)}, {"watches", std::move(watches)}, {"watchCount", model.net.gauges.size()}};
}

// All that an instructor may inject. It can be long, so it is no part of the layout, which every frame carries.
Json injection_targets(const Program& model) {
    LineNames names(model);
    names.places.merge(names.events);
    return names.places;
}

// Of a large net, only the marked places and the busy transitions.
Json net_lamps(const Program& model, const Run& run) {
    constexpr std::size_t small_net = 48;
    const bool shows_all = run.net.places.size() + run.net.readers.size() <= small_net;
    Json places = Json::array();
    for (const nets::Place* place : run.net.places) {
        if ((shows_all || !place->empty()) && places.size() < most_panel_items) {
            places.push_back({{"name", place->name()}, {"tokens", place->occupancy.content()}});
        }
    }
    Json transitions = Json::array();
    for (const nets::Transition* reader : run.net.readers) {
        if (model.net.readers[reader->position].is_transition() && (shows_all || reader->is_busy()) &&
            transitions.size() < most_panel_items) {
            transitions.push_back({{"name", reader->name()}, {"isBusy", reader->is_busy()}});
        }
    }
    return {{"places", std::move(places)}, {"transitions", std::move(transitions)}};
}

class PagePanel final : public OperatorDesk {
public:
    // See Beginning in page/train/protocol.ts. Throws FileError.
    PagePanel(const Program& model, Session& session, const Json& beginning)
        : OperatorDesk(model),
          model_(model),
          run_(session.run()),
          is_live_(beginning.at("isLive")),
          values_(std::min(model.net.gauges.size(), most_panel_items)),
          trends_(std::min(values_.size(), most_panel_trends), Series(Series::unknown, zoomable_size)) {
        if (const Json record = beginning.value("record", Json()); !record.is_null()) {
            add_script(record.at("name"), bytes_of(record.at("content")));
        } else {
            add_to_record(record_heading());
        }
        if (const Json time = beginning.value("backTo", Json()); !time.is_null()) {
            if (is_live_) {
                add_scripted("going back", write_back_line(time));
            }
            add_to_record(write_back_line(time));
            catch_up_to(time);
        }
        session.attach(*this);
    }

    void take(const Json& wish) {
        for (const Json& action : wish.value("actions", Json::array())) {
            std::string line = action.at("name");
            if (action.value("isInjected", false)) {
                line = fmt::format("{},{}", inject_word, line);
            }
            const std::string value = action.at("value");
            typed_.push_back(value.empty() ? line : fmt::format("{},{}", line, value));
        }
        if (wish.value("halts", false)) {
            typed_.emplace_back(halt_line);
        }
        tempo().is_paused = wish.at("isPaused");
        speed_factor_ = wish.at("speedFactor");
        set_speed();
    }

    // The targets, the log and the record hold only what is new.
    Json reading(const Json& wish) {
        const TimeWindow window(wish.value("zoom", Json()), run_.now());
        Json watches = Json::array();
        for (std::size_t index = 0; index < values_.size(); ++index) {
            Json& watch = watches.emplace_back(Json{{"value", value_json(values_[index])}});
            if (index < trends_.size() && trends_[index].whole().is_known()) {
                const Series::Slice whole = trends_[index].whole();
                watch["trend"] = {
                    {"least", whole.least}, {"greatest", whole.greatest}, {"graph", window.graph_of(trends_[index])}};
            }
        }
        return {{"layout", panel_layout(model_)},
                {"targets", std::exchange(targets_, {})},
                {"watches", std::move(watches)},
                {"window", window.bounds()},
                {"net", net_lamps(model_, run_)},
                {"scale", run_.net.clocks.scale},
                {"timePerSecond", usual_speed() / run_.net.clocks.scale},
                {"waiting", waiting() + static_cast<Count>(typed_.size())},
                {"log", std::exchange(log_, {})},
                {"record", std::exchange(record_, {})}};
    }

    [[nodiscard]] bool is_live() const override { return is_live_; }

    void run_begins(Run& run) override {
        set_speed();
        if (run.now() < last_frame_) {  // after a CLEAR, which the replay of an empty record allows
            std::ranges::fill(trends_, Series(Series::unknown, zoomable_size));
        }
    }

    void run_ends(Run& /*run*/, Ending /*ending*/) override {}

    // A whole number jumps, and a real one is taken to have moved evenly since the last frame.
    void show_frame(Run& run, const std::vector<Value>& gauges) override {
        last_frame_ = run.now();
        std::copy_n(gauges.begin(), values_.size(), values_.begin());
        for (std::size_t index = 0; index < trends_.size(); ++index) {
            const Value& value = values_[index];
            if (value.type() == Value::Type::real) {
                trends_[index].slide(run.now(), value.number());
            } else {
                trends_[index].step(run.now(), value.is_number() ? value.number() : Series::unknown);
            }
            trends_[index].extend(run.now());
        }
    }

private:
    std::optional<std::string> next_line() override {
        if (typed_.empty()) {
            return std::nullopt;
        }
        std::string line = std::move(typed_.front());
        typed_.pop_front();
        return line;
    }
    [[nodiscard]] bool has_no_more_lines() const override { return false; }

    void show_applied(Run& run, const OperatorLine& line) override {
        if (!is_repeating(run)) {
            add_to_record(write_operator_line(line, run.now()));
        }
        add_to_log({{"time", run.now()},
                    {"name", line.name},
                    {"value", value_json(line.value)},
                    {"isInjected", line.is_injected}});
    }

    void show_refusal(Run& run, const std::string& reason) override {
        add_to_log({{"time", run.now()}, {"refusal", reason}});
    }

    void add_to_record(const std::string& line) {
        if (is_live_) {
            record_ += line + '\n';
        }
    }

    void add_to_log(Json entry) {
        if (log_.size() == most_panel_items) {
            log_.pop_front();
        }
        log_.push_back(std::move(entry));
    }

    // A model that would never wait shows one frame a second.
    [[nodiscard]] double usual_speed() const {
        const nets::Clocks& clocks = run_.net.clocks;
        return clocks.speed > 0 ? clocks.speed : clocks.scale * clocks.frame_period;
    }

    void set_speed() { tempo().speed = usual_speed() * speed_factor_; }

    const Program& model_;
    Run& run_;
    bool is_live_;
    double speed_factor_ = 1;
    std::deque<std::string> typed_;  // and not yet heard
    Json targets_ = injection_targets(model_);
    Time last_frame_ = 0;
    std::vector<Value> values_;
    std::vector<Series> trends_;
    std::deque<Json> log_;
    std::string record_;
};

// A panel changes how the run goes, so there is one only if it is wished for.
class PanelInstrument final : public Instrument {
public:
    PanelInstrument(const Program& model, Session& session) : model_(model), session_(session) {}

    void adjust(const Json& wish) override {
        if (wish.is_null()) {
            return;
        }
        if (!model_.net.has_frames()) {
            throw BadRequest("a trainer needs a model with an OPERATOR or a WATCH");
        }
        if (!panel_) {
            panel_.emplace(model_, session_, wish.at("beginning"));
        }
        panel_->take(wish);
    }

    Json read(const Json& wish) override { return panel_->reading(wish); }

private:
    const Program& model_;
    Session& session_;
    std::optional<PagePanel> panel_;
};

}  // namespace

std::unique_ptr<Instrument> make_panel(const Program& model, Session& session) {
    return std::make_unique<PanelInstrument>(model, session);
}

void add_training(Requests& requests, const Language& language) {
    requests["panelLayout"] = [&language](const Json& question) {
        MessageList list;
        const LoadedModel model(language, question.at("model"), list);
        return Json{{"layout", panel_layout(model.program)}, {"messages", std::move(list.messages)}};
    };
}

}  // namespace simrun::apps
