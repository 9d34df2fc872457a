#include "analysis/study/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cctype>
#include <utility>

#include "analysis/study/messages.hpp"
#include "analysis/study/statistics.hpp"
#include "analysis/study/study_error.hpp"
#include "analysis/study/variants.hpp"
#include "session/session.hpp"
#include "source/text.hpp"

namespace simrun::analysis {
namespace {

// After a sweep of Tellers=1..8 it is natural to write 20#Tellers. But as a value, an entity's name is its number.
void refuse_entity_names(const Program& model, const std::string& origin, const std::string& text) {
    std::vector<std::string> words;
    boost::split(words, to_upper(text), [](unsigned char byte) {
        return byte < 0x80 && std::isalnum(byte) == 0 && byte != '_' && byte != '$';
    });
    for (const std::string& word : words) {
        const bool is_storage = model.settable.contains("S$" + word);
        if ((is_storage || model.settable.contains("X$" + word)) && !model.settable.contains(word)) {
            const std::string kind = is_storage ? fmt::format("storage; its capacity is (S${0}+R${0})", word)
                                                : fmt::format("savevalue; its value is X${}", word);
            throw StudyError({origin, text, fmt::format("{} alone is only the number of that {}", word, kind)});
        }
    }
}

// Adds the measure unless `measures` has it already. `origin` names the text in messages.
std::size_t add_measure(std::vector<Measure>& measures, const Program& model, const std::string& origin,
                        const std::string& text) {
    const std::string trimmed = boost::trim_copy(text);
    if (const auto known = std::ranges::find(measures, trimmed, &Measure::text); known != measures.end()) {
        return known - measures.begin();
    }
    Messages messages;
    const Operand expression = probe(model, model.vocabulary, origin, trimmed, messages);
    if (!expression.is_given()) {
        throw StudyError(
            fmt::format("the expression of {} has an error\n{}", origin, boost::trim_right_copy(messages.text)),
            {origin, trimmed, messages.first_error});
    }
    refuse_entity_names(model, origin, trimmed);
    measures.push_back({trimmed, expression});
    return measures.size() - 1;
}

// The text is like "QT$Line <= 2".
Constraint add_constraint(std::vector<Measure>& measures, const Program& model, const std::string& origin,
                          const std::string& text) {
    // Exactly one comparison must be outside all parentheses, and no operator of lower precedence.
    std::vector<std::size_t> signs;
    int depth = 0;
    for (std::size_t place = 0; place < text.size(); ++place) {
        depth += static_cast<int>(text[place] == '(') - static_cast<int>(text[place] == ')');
        if (depth == 0 && std::string_view("<>&|'").find(text[place]) != std::string_view::npos) {
            signs.push_back(place);
        }
    }
    if (signs.size() == 1 && (text[signs.front()] == '<' || text[signs.front()] == '>')) {
        const std::size_t sign = signs.front();
        const bool is_strict = text[sign + 1] != '=';
        if (const std::optional<double> bound = read_number(text.substr(sign + (is_strict ? 1 : 2)))) {
            return {text, add_measure(measures, model, origin, text.substr(0, sign)), *bound, text[sign] == '<',
                    is_strict};
        }
    }
    throw StudyError(
        {origin, text,
         fmt::format("write an expression, one of < <= > >=, and a number; repeat {} for several", origin)});
}

// Only a model that draws no random numbers, or that has a run-time error, gets no more than these.
constexpr Count default_replications = 10;

void plan_measures(Plan& plan, const Program& model, const StudyRequest& study) {
    for (const std::string& text : study.measures) {
        add_measure(plan.measures, model, study.origins.measures, text);
    }
    if (study.objective) {
        Goal goal{add_measure(plan.measures, model, study.origins.objective, *study.objective), study.maximises};
        for (const std::string& text : study.constraints) {
            goal.constraints.push_back(add_constraint(plan.measures, model, study.origins.constraints, text));
        }
        plan.goal = goal;
    }
}

}  // namespace

Overrides Plan::overrides_of(std::size_t scenario) const {
    Overrides overrides = settings.overrides;
    const std::vector<double> values = grid.values(scenario);
    for (std::size_t factor = 0; factor < values.size(); ++factor) {
        overrides[grid.factors()[factor].key] = values[factor];
    }
    return overrides;
}

Plan plan_study(const Program& model, const StudyRequest& study, const Settings& settings,
                const std::set<Section>& sections) {
    Plan plan;
    plan.settings = settings;
    plan.settings.overrides = read_overrides(study.origins.overrides, study.overrides, model.settable);
    for (const std::string& text : study.sweeps) {
        Factor factor = read_sweep(study.origins.sweeps, text, model.settable);
        if (std::ranges::count(plan.grid.factors(), factor.key, &Factor::key) > 0) {
            throw StudyError(factor.name + " is swept twice; give all its values in one " + study.origins.sweeps);
        }
        if (plan.settings.overrides.contains(factor.key)) {
            throw StudyError(factor.name + " is both set and swept; leave one of the two out");
        }
        plan.grid.add(std::move(factor));
    }
    // A measure may name a member that only the swept sizes have.
    const std::shared_ptr<const Variant> first = variant_for(model, plan, 0);
    plan_measures(plan, first != nullptr ? first->model : model, study);
    plan_variants(model, plan);
    if (plan.measures.empty()) {
        plan.sections = sections;
        for (const Section without_statistics : {Section::names, Section::current_chain, Section::future_chain}) {
            plan.sections.erase(without_statistics);
        }
    }
    plan.warmup = study.warmup;
    plan.chooses_warmup = study.chooses_warmup;
    plan.confidence = study.confidence;
    plan.precision = study.precision;
    plan.first_replications = study.replications.value_or(std::min(default_replications, study.most_replications));
    const bool goes_on = study.precision || (study.objective && !study.replications);
    plan.most_replications = goes_on ? study.most_replications : study.replications.value_or(most_awaited);
    plan.most_replications = std::max(plan.most_replications, plan.first_replications);
    return plan;
}

Warmup plan_single_run(const Program& model, const StudyRequest& request, Settings& settings) {
    settings.overrides = read_overrides(request.origins.overrides, request.overrides, model.settable);
    return request.chooses_warmup ? choose_warmup(model, settings) : Warmup{request.warmup};
}

}  // namespace simrun::analysis
