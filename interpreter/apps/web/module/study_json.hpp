// A study's plan and findings as the page sees them. page/study/protocol.ts has the same shapes.
#pragma once

#include "analysis/study/warnings.hpp"
#include "apps/web/module/json.hpp"

namespace simrun::apps {

Json plan_json(const Plan& plan);
Json findings_json(const Plan& plan, const StudyFindings& findings, int decimals);
Json study_warnings_json(const std::vector<StudyWarning>& warnings);

}  // namespace simrun::apps
