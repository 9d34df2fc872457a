// What matters most in a run, for the top of its page.
#pragma once

#include "engine/nets/net_plan.hpp"
#include "output/html/page_frame.hpp"
#include "session/result.hpp"

namespace simrun::output {

void add_summary(PageFrame& frame, const Result& result, const NetPlan& net, int decimals);

}  // namespace simrun::output
