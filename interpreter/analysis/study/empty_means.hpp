// A mean over no observations, such as the wait in a queue that nobody joined, has no value. GPSS calls it 0, which a
// study must not average in.
#pragma once

#include <string>
#include <string_view>

#include "analysis/study/plan.hpp"
#include "engine/run.hpp"
#include "session/result.hpp"

namespace simrun::analysis {

// Makes each such mean NaN, and each deviation over fewer than two observations.
void set_empty_means_to_nan(Result& result);

// Whether a statistic such as "queues.LINE.average_time" is one of those that may become NaN.
bool is_mean_of_observations(std::string_view statistic);

// Whether an expression names such a mean, or a variable or a function, which might.
bool may_read_a_mean(const std::string& expression);

// Whether the measure's value depends on such a mean. That of TB$Took/60 does, but that of TB$Took#TC$Took does not.
bool hangs_on_an_empty_mean(Run& run, const Measure& measure);

}  // namespace simrun::analysis
