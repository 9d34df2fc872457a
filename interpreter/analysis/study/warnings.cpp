#include "analysis/study/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "source/printable.hpp"

namespace simrun::analysis {
namespace {

void warn_of_scenario(std::vector<StudyWarning>& warnings, const Plan& plan, const StudyFindings& findings,
                      std::size_t scenario) {
    using enum StudyWarning::Kind;
    const ScenarioFindings& found = findings.scenarios[scenario];
    const std::string which = with_scenario(plan.grid, scenario);
    const auto warn = [&](StudyWarning::Kind kind, std::string message, std::string subject = {}, double amount = 0) {
        warnings.push_back({kind, std::move(message), scenario, std::move(subject), amount});
    };
    if (!found.needed_warmup.has_settled) {
        warn(unsettled_pilots,
             fmt::format("the pilot runs{} did not reach a steady state; make the runs longer", which));
    }
    if (const Time needed = found.needed_warmup.time; needed > findings.warmup) {
        warn(runs_too_short,
             fmt::format("the runs{} need a warm-up of {:g}, but another scenario's are too short for it", which,
                         needed),
             {}, needed);
    }
    for (std::size_t measure = 0; measure < plan.measures.size(); ++measure) {
        if (found.completed > 0 && found.estimates[measure].count == 0) {
            const std::string& text = plan.measures[measure].text;
            warn(empty_mean,
                 fmt::format("{}{} has no value, because it is a mean over no observations", printable(text), which),
                 text);
        }
    }
    for (const std::string& queue : found.growing_queues) {
        warn(growing_queue,
             fmt::format("queue {}{} is still growing at the end, so its means depend on the length of the run",
                         printable(queue), which),
             queue);
    }
    if (found.stopped > 0) {
        warn(stopped,
             fmt::format("{} of {} replications{} stopped; the means leave them out, and may be biased", found.stopped,
                         found.stopped + found.completed, which),
             {}, static_cast<double>(found.stopped));
    }
}

}  // namespace

std::vector<StudyWarning> warnings_of(const Plan& plan, const StudyFindings& findings) {
    using enum StudyWarning::Kind;
    std::vector<StudyWarning> warnings;
    for (std::size_t scenario = 0; scenario < findings.scenarios.size(); ++scenario) {
        warn_of_scenario(warnings, plan, findings, scenario);
    }
    if (findings.is_cut_short) {
        warnings.push_back(
            {cut_short, "the study was cut short, so these are the results of its first replications only"});
    } else if (findings.missed_precision) {
        const Count made = std::ranges::max(findings.scenarios, {}, &ScenarioFindings::completed).completed;
        warnings.push_back({.kind = made == plan.most_replications ? reached_most : missed_precision,
                            .message = fmt::format("{} replications did not give the precision", made),
                            .amount = static_cast<double>(made)});
    }
    return warnings;
}

std::optional<Caveat> caveat_of(const Plan& plan, const StudyFindings& findings) {
    const auto is_constant = [](const Estimate& each) { return each.count > 1 && std::isnan(each.low); };
    bool has_constants = false;
    std::optional<Count> fewest;
    for (const ScenarioFindings& found : findings.scenarios) {
        has_constants = has_constants || std::ranges::any_of(found.estimates, is_constant) ||
                        std::ranges::any_of(found.differences, is_constant);
        if (!found.is_exact && found.completed > 1) {
            fewest = std::min(found.completed, fewest.value_or(found.completed));
        }
    }
    if (!fewest || (*fewest >= fewest_trusted && !has_constants)) {
        return std::nullopt;
    }
    return Caveat{*fewest, std::min(0.99, share_that_may_be_missed(*fewest, 1 - plan.confidence)), has_constants};
}

std::string with_scenario(const Grid& grid, std::size_t scenario) {
    return grid.factors().empty() ? "" : " with " + grid.describe(scenario);
}

std::vector<std::string> Incidents::note(const Task& task, const TaskResult& seen) {
    has_lost_data_ = has_lost_data_ || seen.has_lost_data;
    if (seen.failure) {
        if (first_stops_.size() < most_stops) {
            first_stops_.push_back({task, *seen.failure});
        }
    } else if (task.is_replication()) {
        if (!unused_) {
            unused_ = seen.unused;
        }
        std::erase_if(*unused_, [&](const std::string& entity) { return !seen.unused.contains(entity); });
    }
    std::vector<std::string> new_warnings;
    for (const std::string& warning : seen.warnings) {
        if (run_warnings_.size() < most_run_warnings && run_warnings_.insert(warning).second) {
            new_warnings.push_back(warning);
        }
    }
    return new_warnings;
}

std::vector<StudyWarning> Incidents::unused_entities() const {
    std::vector<StudyWarning> warnings;
    for (const std::string& sentence : unused_.value_or(std::set<std::string>())) {
        warnings.push_back({StudyWarning::Kind::unused_entity, printable(sentence) + "; check the SNA and the name"});
    }
    return warnings;
}

}  // namespace simrun::analysis
