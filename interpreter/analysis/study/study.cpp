#include "analysis/study/study.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

namespace simrun::analysis {

Study::Study(const Plan& plan)
    : plan_(plan),
      tally_(plan),
      active_(plan.grid.size()),
      needed_warmups_(plan.grid.size(), {plan.warmup}),
      warmup_(plan.warmup),
      fewest_(values_to_meet_rare_events((1 - plan.confidence) / 2)) {
    std::iota(active_.begin(), active_.end(), 0);
    if (plan.goal) {
        selection_.emplace(plan, *plan.goal, tally_);
        fewest_ = std::max(fewest_, selection_->fewest());
    }
    if (!plan.chooses_warmup) {
        replicate_up_to(plan.first_replications);
    }
}

// ---- Tasks and their results

Count Study::round_size() const {
    switch (stage_) {
    case Stage::pilots:
        return static_cast<Count>(needed_warmups_.size());
    case Stage::replications:
        return (target_ - done_) * static_cast<Count>(active_.size());
    case Stage::draw_checks:
        return static_cast<Count>(constant_.size());
    case Stage::finished:
        break;
    }
    return 0;
}

Task Study::task(Count index) const {
    assert(index >= 0 && index < round_size());
    if (stage_ == Stage::pilots) {
        return {static_cast<std::size_t>(index)};
    }
    if (stage_ == Stage::draw_checks) {
        return {constant_[index], Task::draw_check, warmup_};
    }
    // Replication r of every scenario draws from the same streams, and they are run together so as to be paired.
    const auto width = static_cast<Count>(active_.size());
    return {active_[index % width], done_ + 1 + index / width, warmup_};
}

void Study::take(const TaskResult& seen) {
    use(awaited_task(), seen);
    ++taken_;
    // The next round may have no tasks.
    while (!is_finished() && taken_ == round_size()) {
        taken_ = 0;
        end_round();
    }
}

void Study::use(const Task& task, const TaskResult& seen) {
    if (stage_ == Stage::pilots) {
        Warmup& needed = needed_warmups_[task.scenario];
        needed = {seen.values.at(0), seen.values.at(1) != 0};
        needed.longest = seen.values.size() > 2 ? seen.values[2] : needed.longest;
    } else if (stage_ == Stage::replications) {
        tally_.add(task, seen);
        if (selection_ && task.scenario == active_.back()) {
            selection_->compare_latest();
        }
    } else if (seen.values.at(0) == 0) {
        tally_.mark_exact(task.scenario);
    }
}

StudyFindings Study::findings() const {
    StudyFindings findings = tally_.findings();
    findings.is_cut_short = !is_finished();
    findings.warmup = warmup_;
    for (std::size_t scenario = 0; scenario < needed_warmups_.size(); ++scenario) {
        findings.scenarios[scenario].needed_warmup = needed_warmups_[scenario];
    }
    if (selection_ && is_finished()) {
        findings.verdict = selection_->verdict();
    }
    findings.missed_precision = plan_.precision && (excess_width() > 1 || lacks_an_interval());
    return findings;
}

// ---- From one round to the next

void Study::end_round() {
    if (stage_ == Stage::pilots) {
        warmup_ = common_warmup(needed_warmups_);
        replicate_up_to(plan_.first_replications);
        return;
    }
    const bool was_first = done_ == 0;
    done_ = target_;
    if (was_first) {
        check_for_draws();
    } else {
        look_at_results();
    }
}

void Study::replicate_up_to(Count target) {
    target_ = target;
    stage_ = target > done_ ? Stage::replications : Stage::finished;
}

// Equal results may only mean that a rare event has not come yet.
void Study::check_for_draws() {
    constant_ = active_;
    std::erase_if(constant_, [this](std::size_t scenario) { return !tally_.is_constant(scenario); });
    stage_ = Stage::draw_checks;
}

void Study::look_at_results() {
    if (selection_) {
        selection_->screen();
        active_ = selection_->contenders();
    }
    replicate_up_to(next_target());
}

// ---- How many replications are enough

// The measures of the scenarios that are still being replicated. More runs cannot help one that has a run-time
// error.
template <class Test>
bool Study::any_measure(Test test) const {
    return std::ranges::any_of(active_, [&](std::size_t scenario) {
        return !tally_.has_stopped(scenario) &&
               std::ranges::any_of(tally_.moments(scenario),
                                   [&](const Moments& moments) { return test(moments, tally_.is_exact(scenario)); });
    });
}

bool Study::lacks_values() const {
    return any_measure([this](const Moments& moments, bool is_exact) {
        const bool has_enough = plan_.measures.empty() ? are_enough_in_a_report(moments, done_)
                                                       : moments.count() == 0 || are_enough(moments, fewest_);
        return !is_exact && (done_ < fewest_ || !has_enough);
    });
}

// Values that never vary count as precise, if there are enough of them.
bool Study::lacks_an_interval() const {
    return any_measure([this](const Moments& moments, bool is_exact) {
        return !moments.has_varied() && moments.count() < (is_exact ? 1 : fewest_);
    });
}

// The widest margin, in units of what the precision allows.
double Study::excess_width() const {
    double widest = 0;
    for (const std::size_t scenario : active_) {
        for (const Moments& moments : tally_.moments(scenario)) {
            if (plan_.precision && !tally_.has_stopped(scenario) && moments.has_varied()) {
                const auto [below, above] =
                    margins_of(moments, student_bound((1 - plan_.confidence) / 2, moments.count()));
                widest = std::max(widest, std::max(below, above) / (*plan_.precision * std::abs(moments.mean())));
            }
        }
    }
    return widest;
}

Count Study::next_target() const {
    const double excess = excess_width();
    const bool is_short = lacks_values();
    if (selection_ && !plan_.precision ? selection_->is_settled() : excess <= 1 && !is_short) {
        return done_;
    }
    // An interval narrows with the square root of the count. A forecast from a few runs is rough, so it is limited.
    const double growth = selection_ ? 2 : std::clamp(excess * excess, is_short ? 2 : 1.1, 4.0);
    const auto grown = static_cast<Count>(std::ceil(static_cast<double>(done_) * growth));
    return std::min(plan_.most_replications, done_ < fewest_ ? fewest_ : grown);
}

}  // namespace simrun::analysis
