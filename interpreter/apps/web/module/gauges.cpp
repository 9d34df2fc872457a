// The instrument behind the gauges: the statistics of the entities, and the values and plots of expressions.
#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "apps/web/module/graphs.hpp"
#include "apps/web/module/instrument.hpp"
#include "apps/web/module/loaded_model.hpp"
#include "apps/web/module/requests.hpp"
#include "engine/integration/continuum.hpp"
#include "output/html/recorder.hpp"
#include "session/snapshot.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

// By the key of a sheet: the SNA for what a gauge of that kind shows.
const std::map<std::string_view, std::string_view> gauge_snas{
    {"queues", "Q"},    {"facilities", "F"}, {"storages", "S"}, {"tables", "TB"},     {"user_chains", "CH"},
    {"switches", "LS"}, {"savevalues", "X"}, {"places", "EP"},  {"transitions", "ET"}};

// An entity that has no name is known by its number.
std::string gauge_expression(std::string_view sheet, const std::string& name) {
    const bool is_number = name.find_first_not_of("0123456789") == std::string::npos;
    return fmt::format("{}{}{}", gauge_snas.at(sheet), is_number ? "" : "$", name);
}

struct WatchedExpression {
    Operand expression;
    Json error;  // a message, if the expression is not given
};

WatchedExpression translate_watched(const Program& model, const Vocabulary& vocabulary, const std::string& text) {
    MessageList list;
    Operand expression = probe(model, vocabulary, "(expression)", text, list);
    const auto error = std::find_if(list.messages.begin(), list.messages.end(),
                                    [](const Json& message) { return message.at("severity") == "error"; });
    return {std::move(expression), error == list.messages.end() ? Json() : *error};
}

// A statistic that meets a fault of GPSS World gives a note, once. That must not depend on whether anybody looks.
ScopedValue<WorldFaults> without_notes(Run& run) {
    return {run.world_faults, WorldFaults(run.world_faults.are_kept(), [](const WorldFault&) {})};
}

// A table may have millions of classes, which are too many to send for every frame.
void join_classes(std::vector<ClassRow>& classes) {
    constexpr std::size_t most_classes = 400;
    const std::size_t each = (classes.size() + most_classes - 1) / most_classes;
    std::vector<ClassRow> joined;
    for (std::size_t index = 0; index < classes.size(); ++index) {
        ClassRow row = classes[index];
        if (index % each != 0) {
            row.above = joined.back().above;
            row.frequency += joined.back().frequency;
            joined.pop_back();
        }
        joined.push_back(row);
    }
    classes = std::move(joined);
}

// One row more than is shown tells whether there are more.
Json gauge_groups(Result glance, std::size_t most_rows) {
    for (TableRow& table : glance.tables) {
        join_classes(table.classes);
    }
    Json groups = Json::object();
    for (Sheet& sheet : sheets_of(glance)) {
        const bool has_gauges = gauge_snas.contains(sheet.key);
        if (sheet.rows.empty() || (!has_gauges && sheet.section != Section::tables)) {
            continue;
        }
        const bool has_more = has_gauges && sheet.rows.size() > most_rows;
        sheet.rows.resize(has_more ? most_rows : sheet.rows.size());
        Json expressions = Json::array();
        for (std::size_t row = 0; has_gauges && row < sheet.rows.size(); ++row) {
            expressions.push_back(gauge_expression(sheet.key, std::get<std::string>(sheet.rows[row].front())));
        }
        groups[std::string(sheet.key)] = {
            {"sheet", sheet_json(sheet)}, {"expressions", std::move(expressions)}, {"hasMore", has_more}};
    }
    return groups;
}

class Gauges final : public Instrument, public Observer {
public:
    Gauges(const Program& model, Session& session) : model_(model), session_(session), run_(session.run()) {
        session.observe(*this);
    }

    void adjust(const Json& wish) override {
        const bool was_on = std::exchange(is_on_, !wish.is_null());
        if (!is_on_) {
            if (was_on) {
                recorder_.break_off(run_.now());
                broken_off_at_ = run_.now();
            }
            return;
        }
        has_gap_ = has_gap_ || (!was_on && run_.now() > broken_off_at_);
        auto texts = wish.at("expressions").get<std::vector<std::string>>();
        if (texts != chosen_ || !was_on) {
            chosen_ = std::move(texts);
            translated_.clear();
            set_plots();
            if (has_run_) {
                recorder_.listen(run_);
                instant_ends(run_);
            }
        }
    }

    Json read(const Json& wish) override {
        const auto quietly = without_notes(run_);
        recorder_.catch_up(run_.now());
        const TimeWindow window(wish.value("zoom", Json()), run_.now());
        const Histories histories = recorded();
        Json watched = Json::array();
        for (const std::string& text : chosen_.empty() ? default_plots(histories) : chosen_) {
            watched.emplace_back(value_of(text)).update(past_of(text, histories, window));
        }
        const std::size_t rows = wish.at("rows");
        return {{"groups", gauge_groups(take_glance(model_, run_, rows + 1), rows)},
                {"watched", std::move(watched)},
                {"window", window.bounds()},
                {"clock", run_.now()},
                {"periodStart", run_.period_start()}};
    }

    [[nodiscard]] Detail detail(const Run& run) const override { return is_on_ ? recorder_.detail(run) : Detail::runs; }

    void run_begins(Run& run) override {
        has_run_ = true;
        if (is_on_) {
            set_plots();
            recorder_.run_begins(run);
        }
    }
    void run_ends(Run& run) override {
        if (is_on_) {
            const auto quietly = without_notes(run);
            recorder_.run_ends(run);
        }
    }
    void cleared() override {
        has_run_ = has_gap_ = false;
        broken_off_at_ = 0;
        late_.clear();
        recorder_.forget();
    }
    void instant_ends(Run& run) override {
        const auto quietly = without_notes(run);
        recorder_.instant_ends(run);
    }
    void integrated(Run& run) override {
        const auto quietly = without_notes(run);
        recorder_.integrated(run);
    }

private:
    // By expression.
    using Histories = std::vector<std::pair<std::string, const Series*>>;

    static constexpr std::size_t default_plot_count = 2;

    [[nodiscard]] std::vector<std::string> integrated_variables() const {
        std::vector<std::string> names;
        for (const Equation& equation : run_.continuum->systems.of_variables()) {
            if (names.size() == default_plot_count) {
                break;
            }
            names.push_back(equation.name(run_));
        }
        return names;
    }

    // A plot that stays keeps its past.
    void set_plots() {
        const std::vector<std::string> texts = chosen_.empty() ? integrated_variables() : chosen_;
        recorder_.remove_plots_but(texts);
        for (const std::string& text : texts) {
            const auto is_its = [&](const Recorder::Plot& plot) { return plot.text == text; };
            if (const Operand& expression = translated(text).expression;
                expression.is_given() && std::ranges::none_of(recorder_.plots(), is_its)) {
                recorder_.add_plot(text, expression);
                if (run_.now() > 0) {
                    late_.insert(text);
                }
            }
        }
    }

    const WatchedExpression& translated(const std::string& text) {
        if (!translated_.contains(text)) {
            const Vocabulary& vocabulary = session_.vocabulary();
            // The run must know every name, even before its first command.
            run_.declare(vocabulary.symbols.names(), 0, vocabulary.symbols.slot_count());
            translated_.emplace(text, translate_watched(model_, vocabulary, text));
        }
        return translated_.at(text);
    }

    // The entities come first. They are recorded before anybody asks, so a plot that is added later has its past.
    [[nodiscard]] Histories recorded() const {
        Histories histories;
        const auto add = [&](std::string_view sheet, const auto& tracks) {
            for (const auto& track : tracks) {
                histories.emplace_back(gauge_expression(sheet, track.entity->name()), &track.series);
            }
        };
        add("queues", recorder_.queues());
        add("storages", recorder_.storages());
        add("places", recorder_.places());
        add("facilities", recorder_.facilities());
        add("transitions", recorder_.transitions());
        for (const Recorder::Plot& plot : recorder_.plots()) {
            histories.emplace_back(plot.text, &plot.series);
        }
        return histories;
    }

    // What is plotted while the user has chosen nothing.
    [[nodiscard]] std::vector<std::string> default_plots(const Histories& histories) const {
        std::vector<std::string> texts = integrated_variables();
        for (const auto& [text, series] : histories) {
            if (texts.size() < default_plot_count && std::ranges::find(texts, text) == texts.end()) {
                texts.push_back(text);
            }
        }
        return texts;
    }

    [[nodiscard]] Json past_of(const std::string& text, const Histories& histories, const TimeWindow& window) const {
        const auto history =
            std::ranges::find_if(histories, [&](const auto& each) { return to_upper(each.first) == to_upper(text); });
        if (history == histories.end()) {
            return {{"graph", binary_of({})}, {"hasGap", false}};
        }
        const auto is_shown = [&](const Recorder::Plot& plot) { return &plot.series == history->second; };
        const bool is_late = late_.contains(text) && std::ranges::any_of(recorder_.plots(), is_shown);
        return {{"graph", window.graph_of(*history->second)}, {"hasGap", has_gap_ || is_late}};
    }

    Json value_of(const std::string& text) {
        Json one{{"expression", text}, {"value", nullptr}};
        const WatchedExpression& watched = translated(text);
        if (!watched.error.is_null()) {
            one["failure"] = watched.error.at("text");
            return one;
        }
        const ScopedValue no_transaction(run_.active, nullptr);
        try {
            one["value"] = value_json(peek(run_, watched.expression));
        } catch (const RunError& error) {
            one["failure"] = error.what();
        }
        return one;
    }

    const Program& model_;
    Session& session_;
    Run& run_;
    Recorder recorder_{zoomable_size};
    std::vector<std::string> chosen_;
    std::map<std::string, WatchedExpression> translated_;
    std::set<std::string> late_;  // the plots that were added in mid-run
    Time broken_off_at_ = 0;
    bool has_gap_ = false;  // the clock has moved while nothing was recorded
    bool is_on_ = false;
    bool has_run_ = false;  // since the clock was last at its beginning
};

}  // namespace

std::unique_ptr<Instrument> make_gauges(const Program& model, Session& session) {
    return std::make_unique<Gauges>(model, session);
}

void add_gauging(Requests& requests, const Language& language) {
    requests["checkWatched"] = [&language](const Json& question) {
        MessageList ignored;
        const LoadedModel model(language, question.at("model"), ignored);
        return translate_watched(model.program, model.program.vocabulary, question.at("text")).error;
    };
}

}  // namespace simrun::apps
