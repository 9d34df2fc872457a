#include "output/html/study_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>
#include <span>

#include "output/diagram/diagram.hpp"
#include "output/html/listing.hpp"
#include "output/html/markup.hpp"
#include "output/html/page_frame.hpp"
#include "output/html/study_charts.hpp"
#include "output/html/study_tables.hpp"
#include "output/text/study_text.hpp"

namespace simrun::output {
namespace {

// Without --measure there are hundreds of statistics, each with a row for every scenario.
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
        std::string text = fmt::format("Sought: the {} mean of {}", goal.maximise ? "highest" : "lowest",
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

std::string study_page(const Translation& translation, const StudyRecord& study,
                       const std::vector<std::string>& messages, int decimals) {
    PageFrame frame;
    for (const Diagnostic& diagnostic : translation.diagnostics) {
        frame.add_message(render(diagnostic, translation.model.vocabulary.sources));
    }
    for (const std::string& message : messages) {
        frame.add_message(message);
    }
    const StudyPage page(study, decimals);
    page.add_facts(frame);
    page.add_parts(frame);
    frame.add_part("diagram", diagram_title(translation.model), diagram_for_page(translation, nullptr));
    frame.add_part("source", "Source", listing(translation));
    return frame.html("Study of " + std::filesystem::path(study.model).filename().string());
}

}  // namespace simrun::output
