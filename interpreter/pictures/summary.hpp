// What matters most in a run, for the top of its page.
#pragma once

#include "compile/net_plan.hpp"
#include "pictures/page_frame.hpp"
#include "report/result.hpp"

namespace simrun {

void add_summary(PageFrame& frame, const Result& result, const NetPlan& net, int decimals);

}  // namespace simrun
