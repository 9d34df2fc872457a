#include "apps/cli/study_variation.hpp"

#include <fmt/core.h>

#include <iostream>

#include "analysis/study/scenarios.hpp"
#include "analysis/study/warmup.hpp"

namespace simrun::apps {

RunVariation::RunVariation(const Model& model, const StudyOptions& options, Settings& settings)
    : warmup_(options.warmup) {
    settings.overrides = read_overrides(options.overrides, model.settable);
    if (options.chooses_warmup) {
        const Warmup chosen = choose_warmup(model, settings);
        warmup_ = chosen.time;
        std::cerr << fmt::format("simrun: MSER chose a warm-up of {:g}\n", warmup_);
        if (!chosen.has_settled) {
            std::cerr << "simrun: warning: the pilot runs did not settle; make the run longer\n";
        }
    }
    period_ = Period(warmup_);
}

void RunVariation::finish(Session& session) const {
    if (const std::optional<std::string> shortfall = period_.shortfall(session.run())) {
        std::cerr << "simrun: warning: " << *shortfall << '\n';
    }
}

}  // namespace simrun::apps
