#include "output/text/study_text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "analysis/study/warnings.hpp"
#include "source/number.hpp"
#include "source/printable.hpp"

namespace simrun::output {
namespace {

// Below this, zeros are harder to count than an exponent is to read.
constexpr double least_without_exponent = 1e-6;

// The decimals that show so many significant digits of `value`.
int decimals_for(double value, int digits) {
    return value != 0 && std::isfinite(value) ? digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value))))
                                              : 0;
}

std::string with_decimals(double value, int decimals) {
    if (!std::isfinite(value)) {
        return "";
    }
    if (value != 0 && std::abs(value) < least_without_exponent) {
        return fmt::format("{:.{}e}", value, std::max(decimals - decimals_for(value, 1), 2));
    }
    return fixed(value, decimals);
}

}  // namespace

std::string figure(double value, int decimals) {
    return with_decimals(value, std::max(decimals, decimals_for(value, decimals)));
}

std::array<std::string, 4> figures_of(const Estimate& estimate, int decimals) {
    const int shared =
        std::max({decimals, decimals_for(estimate.mean, decimals), decimals_for(estimate.high - estimate.low, 2)});
    const auto end = [&](double value) { return with_decimals(value, std::max(shared, decimals_for(value, 1))); };
    return {with_decimals(estimate.mean, shared), figure(estimate.deviation, decimals), end(estimate.low),
            end(estimate.high)};
}

namespace {

// Lines of cells. Columns are as wide as their widest cell, and those of words are flush left.
class TextTable {
public:
    TextTable(std::vector<std::string> word_headings, int decimals)
        : word_columns_(word_headings.size()), decimals_(decimals) {
        word_headings.insert(word_headings.end(), {"N", "MEAN", "STD.DEV.", "LOW", "HIGH"});
        rows_.push_back(std::move(word_headings));
    }

    void add(std::vector<std::string> words, const Estimate& estimate) {
        std::ranges::transform(words, words.begin(), printable);
        words.push_back(fmt::to_string(estimate.count));
        for (const std::string& figure : figures_of(estimate, decimals_)) {
            words.push_back(figure.empty() ? "-" : figure);
        }
        rows_.push_back(std::move(words));
    }

    [[nodiscard]] std::string text() const { return aligned_columns(rows_, word_columns_); }

private:
    std::size_t word_columns_;
    int decimals_;
    std::vector<std::vector<std::string>> rows_;
};

std::string single_scenario(const StudyFindings& findings, int decimals) {
    TextTable table({"MEASURE"}, decimals);
    for (std::size_t measure = 0; measure < findings.measures.size(); ++measure) {
        table.add({findings.measures[measure]}, findings.scenarios.front().estimates[measure]);
    }
    return '\n' + table.text();
}

std::string comparison(const StudyRecord& study, std::size_t measure, int decimals) {
    const Grid& grid = study.plan.grid;
    TextTable means({"SCENARIO"}, decimals);
    TextTable differences({"DIFFERENCE OF", "FROM"}, decimals);
    for (std::size_t scenario = 0; scenario < grid.size(); ++scenario) {
        const ScenarioFindings& found = study.findings.scenarios[scenario];
        means.add({grid.describe(scenario)}, found.estimates[measure]);
        if (const std::optional<std::size_t> neighbour = grid.neighbour(scenario)) {
            differences.add({grid.describe(scenario), grid.describe(*neighbour)}, found.differences[measure]);
        }
    }
    return fmt::format("\n{}\n{}{}", printable(study.findings.measures[measure]), means.text(),
                       grid.size() > 1 ? '\n' + differences.text() : "");
}

// "Too near a constraint to tell: Tellers=3, Tellers=4.", or nothing if no scenario stands so.
std::string those_standing(const Grid& grid, const Verdict& verdict, Standing standing, std::string_view title) {
    std::vector<std::string> names;
    for (std::size_t scenario = 0; scenario < grid.size(); ++scenario) {
        if (verdict.standings[scenario] == standing) {
            names.push_back(grid.describe(scenario));
        }
    }
    return names.empty() ? "" : fmt::format("{}: {}.\n", title, fmt::join(names, ", "));
}

std::string exactness_of(const StudyRecord& study) {
    std::vector<std::string> exact;
    for (std::size_t scenario = 0; scenario < study.plan.grid.size(); ++scenario) {
        if (study.findings.scenarios[scenario].is_exact) {
            exact.push_back(study.plan.grid.describe(scenario));
        }
    }
    if (exact.size() == study.plan.grid.size()) {
        return "The model draws no random numbers, so its values are exact.\n";
    }
    return exact.empty() ? "" : fmt::format("Exact, as they draw no random numbers: {}.\n", fmt::join(exact, ", "));
}

std::string best_of(const StudyRecord& study, const Verdict& verdict) {
    const std::size_t best = verdict.leaders.front();
    const std::string name = study.plan.grid.describe(best);
    return verdict.is_confident
               ? fmt::format("Best: {}, with {:g}% confidence.\n", name, 100 * study.plan.confidence)
               : fmt::format("Best: {}, unless a rare event changes that; {} replications are too few to be sure.\n",
                             name, study.findings.scenarios[best].completed);
}

}  // namespace

std::string text_of(const StudyRecord& study, int decimals) {
    std::string text = fmt::format("Study of {}\n{}", printable(study.model), conditions_of(study));
    if (study.plan.grid.factors().empty()) {
        return text + single_scenario(study.findings, decimals);
    }
    for (std::size_t measure = 0; measure < study.findings.measures.size(); ++measure) {
        text += comparison(study, measure, decimals);
    }
    return study.findings.verdict ? text + '\n' + verdict_of(study) : text;
}

std::string conditions_of(const StudyRecord& study) {
    const Plan& plan = study.plan;
    std::string text =
        fmt::format("Generator {}, seed {}. Intervals at {:g}% confidence.\n", name_of(plan.settings.random.generator),
                    plan.settings.random.seed, 100 * plan.confidence);
    if (study.findings.is_cut_short) {
        text += "A limit cut the study short, so these are only its first replications.\n";
    }
    for (const auto& [key, value] : plan.settings.overrides) {
        text += fmt::format("{} is set to {}.\n", key, value);
    }
    if (plan.settings.until) {
        text += fmt::format("Runs end at time {}.\n", *plan.settings.until);
    }
    if (plan.chooses_warmup) {
        text += fmt::format("MSER chose a warm-up of {:g}{}.\n", study.findings.warmup,
                            plan.grid.size() > 1 ? " for every scenario" : "");
    } else if (plan.warmup > 0) {
        text += fmt::format("Statistics are reset at time {}.\n", plan.warmup);
    }
    for (std::size_t scenario = 0; scenario < plan.grid.size(); ++scenario) {
        const ScenarioFindings& found = study.findings.scenarios[scenario];
        if (found.stopped > 0) {
            text += fmt::format("{} of {} replications{} stopped, and are left out.\n", found.stopped,
                                found.stopped + found.completed, with_scenario(plan.grid, scenario));
        }
    }
    return text + exactness_of(study) + caveats_of(study);
}

std::string caveats_of(const StudyRecord& study) {
    const std::optional<Caveat> caveat = caveat_of(study.plan, study.findings);
    if (!caveat) {
        return "";
    }
    return fmt::format("{} replications can miss an event that comes in {:.2g}% of runs{}.\n", caveat->replications,
                       100 * caveat->share,
                       caveat->has_constants ? ", so a value that did not vary has no interval"
                                             : ", and the intervals do not allow for one");
}

std::string verdict_of(const StudyRecord& study) {
    if (!study.findings.verdict) {
        return "";
    }
    const Verdict& verdict = *study.findings.verdict;
    const Grid& grid = study.plan.grid;
    std::vector<std::string> leaders;
    leaders.reserve(verdict.leaders.size());
    for (const std::size_t leader : verdict.leaders) {
        leaders.push_back(grid.describe(leader));
    }
    std::string text;
    if (verdict.is_clear) {
        text = best_of(study, verdict);
    } else if (leaders.empty()) {
        text = "No scenario qualifies.\n";
    } else {
        text = fmt::format("Cannot tell {} after {} replications: {}.\n",
                           leaders.size() > 1 ? "the leaders apart" : "whether the last scenario qualifies",
                           study.findings.scenarios[verdict.leaders.front()].completed, fmt::join(leaders, ", "));
    }
    return text + those_standing(grid, verdict, Standing::borderline, "Too near a constraint to tell") +
           those_standing(grid, verdict, Standing::infeasible, "Outside the constraints") +
           those_standing(grid, verdict, Standing::unmeasured, "Left out, because a measure has no value") +
           those_standing(grid, verdict, Standing::stopped, "Left out, because a replication stopped");
}

}  // namespace simrun::output
