// A scenario that changes an array's size or an instance's argument runs on a translation of its own.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "analysis/study/plan.hpp"

namespace simrun::analysis {

struct Variant {
    Program model;
    std::vector<Measure> measures;  // the plan's, translated for this model
};

// Null if the scenario runs on `model` itself. Throws StudyError if it cannot be translated.
std::shared_ptr<const Variant> variant_for(const Program& model, const Plan& plan, std::size_t scenario);

// Translates every scenario, so that a wrong one is refused before any runs, and keeps what it can in the plan.
// Throws StudyError and StudyInterrupted.
void plan_variants(const Program& model, Plan& plan);

}  // namespace simrun::analysis
