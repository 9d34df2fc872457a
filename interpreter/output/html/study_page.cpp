#include "output/html/study_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>
#include <span>
#include <vector>

#include "output/diagram/diagram.hpp"
#include "output/html/charts.hpp"
#include "output/html/listing.hpp"
#include "output/html/markup.hpp"
#include "output/html/page_frame.hpp"
#include "output/text/study_text.hpp"
#include "source/path.hpp"

namespace simrun::output {
namespace {

// ---- Tables that sort, with each interval drawn beside its numbers

// Columns of words, then those of an estimate, and then its picture.
class EstimateTable {
public:
    EstimateTable(std::string_view key, std::string_view title, int decimals)
        : sheet_{key, title, {}, 0, {}}, decimals_(decimals) {}

    void add_column(std::string_view heading, std::string_view meaning) {
        sheet_.columns.push_back({"", heading, Column::Type::text, false, meaning});
    }

    void add_swept_columns(const Grid& grid) {
        for (const Factor& factor : grid.factors()) {
            add_column(factor.name, "The value of this swept name");
        }
    }

    void add_row(std::vector<Datum> cells, const Estimate& estimate) {
        cells.emplace_back(static_cast<double>(estimate.count));
        for (const std::string& figure : figures_of(estimate, decimals_)) {
            cells.emplace_back(figure);
        }
        sheet_.rows.push_back(std::move(cells));
        estimates_.push_back(estimate);
    }

    [[nodiscard]] const std::vector<Estimate>& estimates() const { return estimates_; }

    template <class Scale>
    std::string html(Scale scale_of_row) {
        using enum Column::Type;
        sheet_.columns.insert(sheet_.columns.end(),
                              {{"", "N", integer, false, "The replications that gave a value"},
                               {"", "MEAN", real, true, "The mean over those replications"},
                               {"", "STD.DEV.", real, true, "The standard deviation between replications"},
                               {"", "LOW", real, true, "The low end of the confidence interval of the mean"},
                               {"", "HIGH", real, true, "The high end of the confidence interval of the mean"}});
        return sheet_table(sheet_, decimals_,
                           [&](std::size_t row) { return interval_mark(estimates_[row], scale_of_row(row)); });
    }

private:
    Sheet sheet_;
    int decimals_;
    std::vector<Estimate> estimates_;
};

Spread with_zero(Spread spread) {
    return {std::min(spread.low, 0.0), std::max(spread.high, 0.0)};
}

std::vector<Datum> swept_cells(const Grid& grid, std::size_t scenario) {
    std::vector<Datum> cells;
    for (const double value : grid.values(scenario)) {
        cells.emplace_back(fmt::to_string(value));
    }
    return cells;
}

std::string sign_in_words(const Estimate& difference) {
    if (difference.deviation == 0) {
        const std::string sign = difference.mean > 0 ? "higher" : difference.mean < 0 ? "lower" : "equal";
        return std::isnan(difference.low) ? sign + " so far" : sign;
    }
    return difference.low > 0 ? "higher" : difference.high < 0 ? "lower" : "unclear";
}

std::string standing_in_words(const Verdict& verdict, std::size_t scenario) {
    switch (verdict.standings[scenario]) {
    case Standing::feasible:
        return verdict.is_clear && verdict.is_confident ? "best" : "may be best";
    case Standing::borderline:
        return "near a constraint";
    case Standing::infeasible:
        return "outside a constraint";
    default:
        return std::string(name_of(verdict.standings[scenario]));
    }
}

// A row for each of these measures, in a study of one scenario.
std::string measures_table(const StudyRecord& study, std::span<const std::size_t> measures, int decimals) {
    EstimateTable table("measures", "", decimals);
    table.add_column("MEASURE", "An expression, or a statistic by its section, row and field");
    for (const std::size_t measure : measures) {
        table.add_row({study.findings.measures[measure]}, study.findings.scenarios.front().estimates[measure]);
    }
    // Measures have different units, so each is drawn against its own size.
    return table.html([&](std::size_t row) { return with_zero(spread_of({&table.estimates()[row], 1})); });
}

// A row for each scenario.
std::string scenarios_table(const StudyRecord& study, std::size_t measure, int decimals) {
    const Grid& grid = study.plan.grid;
    const std::optional<Verdict>& verdict = study.findings.verdict;
    EstimateTable table("scenarios", "", decimals);
    table.add_swept_columns(grid);
    if (verdict) {
        table.add_column("STANDING", "Where the search left this scenario");
    }
    for (std::size_t scenario = 0; scenario < grid.size(); ++scenario) {
        std::vector<Datum> cells = swept_cells(grid, scenario);
        if (verdict) {
            cells.emplace_back(standing_in_words(*verdict, scenario));
        }
        table.add_row(std::move(cells), study.findings.scenarios[scenario].estimates[measure]);
    }
    return table.html([scale = spread_of(table.estimates())](std::size_t /*row*/) { return scale; });
}

// A row for each scenario but the first: how it differs from its neighbour.
std::string differences_table(const StudyRecord& study, std::size_t measure, int decimals) {
    const Grid& grid = study.plan.grid;
    EstimateTable table("differences", "Differences", decimals);
    table.add_swept_columns(grid);
    table.add_column("MINUS", "The scenario that is subtracted, replication by replication");
    table.add_column("IS", "Higher or lower if the interval leaves out 0");
    for (std::size_t scenario = 0; scenario < grid.size(); ++scenario) {
        if (const std::optional<std::size_t> neighbour = grid.neighbour(scenario)) {
            const Estimate& difference = study.findings.scenarios[scenario].differences[measure];
            std::vector<Datum> cells = swept_cells(grid, scenario);
            cells.emplace_back(grid.describe(*neighbour));
            cells.emplace_back(sign_in_words(difference));
            table.add_row(std::move(cells), difference);
        }
    }
    const Spread scale = with_zero(spread_of(table.estimates()));
    return grid.size() > 1 ? table.html([&](std::size_t /*row*/) { return scale; }) : "";
}

// ---- The page

// If the user names no measure, there are hundreds of statistics, each with a row for every scenario.
constexpr std::size_t max_compared_measures = 200;
constexpr std::size_t max_unfolded_measures = 8;
constexpr std::size_t max_summarised_measures = 3;

class StudyPage {
public:
    StudyPage(const StudyRecord& study, int decimals)
        : study_(study), grid_(study.plan.grid), findings_(study.findings), decimals_(decimals) {
        rank_measures();
    }

    void add_facts(PageFrame& frame) const {
        if (findings_.verdict) {
            add_verdict(frame, *findings_.verdict);
        } else {
            for (std::size_t i = 0; i < std::min(main_.size(), max_summarised_measures); ++i) {
                add_measure(frame, main_[i]);
            }
        }
        const auto [fewest, most] = std::ranges::minmax_element(findings_.scenarios, {}, &ScenarioFindings::completed);
        frame.add_fact("Replications",
                       fewest->completed == most->completed
                           ? std::to_string(most->completed)
                           : fmt::format("{} to {}", fewest->completed, most->completed),
                       fmt::format("{}intervals at {:g}% confidence",
                                   grid_.size() > 1 ? fmt::format("of each of {} scenarios, ", grid_.size()) : "",
                                   100 * study_.plan.confidence));
    }

    void add_parts(PageFrame& frame) const {
        frame.add_part("verdict", "Verdict",
                       wrapped("<p class='lines'>", escaped_lines(goal() + verdict_of(study_)), "</p>"));
        if (grid_.factors().empty()) {
            frame.add_part("measures", "Measures", main_.empty() ? "" : measures_table(study_, main_, decimals_));
            frame.add_part("others", "Other statistics",
                           others_.empty() ? "" : measures_table(study_, others_, decimals_));
        } else {
            add_comparisons(frame);
        }
        frame.add_part("conditions", "Conditions", "<p class='lines'>" + escaped_lines(conditions_of(study_)) + "</p>");
    }

private:
    // The objective is first. If the user named no measures, the bottleneck and the longest wait are.
    void rank_measures() {
        const Plan& plan = study_.plan;
        if (plan.goal) {
            main_.push_back(plan.goal->measure);
        } else if (plan.measures.empty()) {
            add_highest({"facilities.", "storages."}, ".utilisation");
            add_highest({"queues."}, ".average_time");
            add_highest({"queues.", "places."}, ".average_content");
            add_highest({"tables."}, ".mean");
        }
        for (std::size_t measure = 0; measure < findings_.measures.size(); ++measure) {
            if (std::ranges::find(main_, measure) == main_.end()) {
                (plan.measures.empty() ? others_ : main_).push_back(measure);
            }
        }
        // The counts of blocks are many, and say least.
        std::stable_partition(others_.begin(), others_.end(),
                              [&](std::size_t i) { return !findings_.measures[i].starts_with("blocks."); });
    }

    void add_highest(std::initializer_list<std::string_view> sections, std::string_view field) {
        std::optional<std::size_t> best;
        double highest = -std::numeric_limits<double>::infinity();
        for (std::size_t measure = 0; measure < findings_.measures.size(); ++measure) {
            const std::string& name = findings_.measures[measure];
            if (name.ends_with(field) &&
                std::ranges::any_of(sections, [&](auto each) { return name.starts_with(each); })) {
                if (const double top = mean(extremes(measure).second, measure); top > highest) {
                    highest = top;
                    best = measure;
                }
            }
        }
        if (best) {
            main_.push_back(*best);
        }
    }

    [[nodiscard]] const Estimate& estimate(std::size_t scenario, std::size_t measure) const {
        return findings_.scenarios[scenario].estimates[measure];
    }
    [[nodiscard]] double mean(std::size_t scenario, std::size_t measure) const {
        return estimate(scenario, measure).mean;
    }

    // The scenarios with the lowest and the highest mean, of those that have one.
    [[nodiscard]] std::pair<std::size_t, std::size_t> extremes(std::size_t measure) const {
        std::size_t lowest = 0;
        std::size_t highest = 0;
        for (std::size_t scenario = 1; scenario < grid_.size(); ++scenario) {
            const double value = mean(scenario, measure);
            lowest = value < mean(lowest, measure) || std::isnan(mean(lowest, measure)) ? scenario : lowest;
            highest = value > mean(highest, measure) || std::isnan(mean(highest, measure)) ? scenario : highest;
        }
        return {lowest, highest};
    }

    void add_measure(PageFrame& frame, std::size_t measure) const {
        const std::string& name = findings_.measures[measure];
        const auto [lowest, highest] = extremes(measure);
        const std::string least = with_margin(estimate(lowest, measure), decimals_);
        if (!(mean(lowest, measure) < mean(highest, measure))) {
            frame.add_fact(name, least, grid_.size() > 1 ? "with " + grid_.describe(lowest) : "");
            return;
        }
        frame.add_fact("Lowest " + name, least,
                       fmt::format("with {}; up to {} with {}", grid_.describe(lowest),
                                   with_margin(estimate(highest, measure), decimals_), grid_.describe(highest)));
    }

    void add_verdict(PageFrame& frame, const Verdict& verdict) const {
        if (verdict.leaders.empty()) {
            frame.add_fact("Best", "None", "No scenario qualifies.");
            return;
        }
        const std::size_t leader = verdict.leaders.front();
        frame.add_fact(
            verdict.is_clear && verdict.is_confident ? "Best" : "Leading, but not surely best", grid_.describe(leader),
            verdict.leaders.size() > 1 ? fmt::format("{} scenarios may be the best", verdict.leaders.size()) : "");
        for (std::size_t i = 0; i < std::min(main_.size(), max_summarised_measures); ++i) {
            frame.add_fact(findings_.measures[main_[i]], with_margin(estimate(leader, main_[i]), decimals_),
                           "with " + grid_.describe(leader));
        }
    }

    [[nodiscard]] std::string goal() const {
        if (!study_.plan.goal) {
            return "";
        }
        const Goal& goal = *study_.plan.goal;
        std::string text = fmt::format("Goal: the {} mean of {}", goal.maximise ? "highest" : "lowest",
                                       findings_.measures[goal.measure]);
        for (const Constraint& constraint : goal.constraints) {
            text += ", with " + constraint.text;
        }
        return text + ".\n";
    }

    [[nodiscard]] std::string comparison(std::size_t measure) const {
        return response_curves(study_, measure, decimals_) + scenarios_table(study_, measure, decimals_) +
               differences_table(study_, measure, decimals_);
    }

    void add_comparisons(PageFrame& frame) const {
        std::vector<std::size_t> all = main_;
        all.insert(all.end(), others_.begin(), others_.end());
        const std::size_t unfolded = std::min(main_.size(), max_unfolded_measures);
        const std::size_t shown =
            std::clamp(max_page_rows / grid_.size(), std::max<std::size_t>(unfolded, 1), max_compared_measures);
        std::string folded;
        for (std::size_t i = 0; i < std::min(shown, all.size()); ++i) {
            const std::string& name = findings_.measures[all[i]];
            if (i < unfolded) {
                frame.add_part(fmt::format("measure-{}", i + 1), name, comparison(all[i]));
            } else {
                folded +=
                    fmt::format("<details><summary>{}</summary>{}</details>\n", escaped(name), comparison(all[i]));
            }
        }
        frame.add_part("others", "Other measures",
                       wrapped(folding_buttons, folded, "") + left_out(all.size(), shown, "measures"));
    }

    const StudyRecord& study_;
    const Grid& grid_;
    const StudyFindings& findings_;
    int decimals_;
    std::vector<std::size_t> main_;  // measures
    std::vector<std::size_t> others_;
};

}  // namespace

std::string study_page(const Program& model, const StudyRecord& study, const std::vector<std::string>& messages,
                       int decimals, LayoutEngine& engine) {
    PageFrame frame;
    for (const Diagnostic& diagnostic : model.diagnostics) {
        frame.add_message(render(diagnostic, model.vocabulary.sources));
    }
    for (const std::string& message : messages) {
        frame.add_message(message);
    }
    const StudyPage page(study, decimals);
    page.add_facts(frame);
    page.add_parts(frame);
    frame.add_part("diagram", diagram_title(model), diagram_for_page(model, nullptr, engine));
    frame.add_part("source", "Source", listing(model));
    return frame.html("Study of " + path_of(study.model).filename().string());
}

}  // namespace simrun::output
