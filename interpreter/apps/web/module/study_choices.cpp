#include "apps/web/module/study_choices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "analysis/study/scenarios.hpp"
#include "analysis/study/study_error.hpp"
#include "engine/nets/net_parts.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

struct Suggestion {
    std::string_view kind;     // of entity
    std::string_view meaning;  // the page has words for it
    std::string_view sna_class;
    std::string_view scale = {};  // a utilisation comes in parts per thousand
};

// Those that are most often wanted come first.
constexpr std::array suggestions{
    Suggestion{Queue::kind, "meanWait", "QT"},
    Suggestion{Queue::kind, "meanLength", "QA"},
    Suggestion{Facility::kind, "utilisation", "FR", "/1000"},
    Suggestion{Storage::kind, "utilisation", "SR", "/1000"},
    Suggestion{Table::kind, "tableMean", "TB"},
    Suggestion{nets::Place::kind, "meanStay", "EPT"},
    Suggestion{nets::Transition::kind, "utilisation", "ETR", "/1000"},
    Suggestion{Variable::kind, "finalValue", "V"},
    Suggestion{Savevalue::kind, "finalValue", "X"},
    Suggestion{block_kind.noun, "entries", "N"},
    Suggestion{Queue::kind, "greatestLength", "QM"},
    Suggestion{Storage::kind, "meanContent", "SA"},
    Suggestion{nets::Place::kind, "meanContent", "EPA"},
    Suggestion{UserChain::kind, "meanWait", "CT"},
    Suggestion{UserChain::kind, "meanLength", "CA"},
};

// In the letter case in which the model first has it.
std::string name_as_written(const Program& model, NameId name) {
    const std::string& upper = model.vocabulary.symbols.text(name);
    if (name < model.outline.names.size() && model.outline.names[name].first) {
        const std::string_view text = model.vocabulary.sources.text(*model.outline.names[name].first);
        if (to_upper(text).ends_with(upper) && text.size() >= upper.size()) {
            return std::string(text.substr(text.size() - upper.size()));
        }
    }
    return upper;
}

// The entities of one kind that the text shows. Those with a computed number are known only to a run.
struct EntitiesInText {
    std::set<NameId> names;
    std::set<double> numbers;
};

std::map<std::string_view, EntitiesInText> entities_in_text(const Program& model) {
    std::map<std::string_view, EntitiesInText> by_kind;
    for (const auto& [key, definition] : model.outline.definitions.entries) {
        by_kind[key.first].names.insert(key.second);
    }
    for (const NetPlan::Place& place : model.net.places) {
        by_kind[nets::Place::kind].names.insert(place.label.name);
    }
    for (const NetPlan::Reader& reader : model.net.readers) {
        by_kind[nets::Transition::kind].names.insert(reader.label.name);
    }
    for (BlockNumber block = 1; block <= model.block_count(); ++block) {
        by_kind[block_kind.noun].names.insert(model.block(block).label);
        for (const EntityUse& use : model.flow[block].entities) {
            EntitiesInText& entities = by_kind[use.entity.kind()];
            entities.names.insert(use.entity.name());
            if (use.entity.name() == no_name && use.entity.operand().is_constant()) {
                entities.numbers.insert(use.entity.operand().constant());
            }
        }
    }
    for (auto& [kind, entities] : by_kind) {
        entities.names.erase(no_name);
    }
    return by_kind;
}

bool names_one_definition(const std::set<std::string>& keys, const std::string& name) {
    try {
        read_sweep("", name + "=1", keys);
        return true;
    } catch (const StudyError&) {
        return false;
    }
}

}  // namespace

Json suggested_measures(const Program& model) {
    std::map<std::string_view, EntitiesInText> by_kind = entities_in_text(model);
    Json measures = Json::array();
    for (const Suggestion& suggestion : suggestions) {
        const auto add = [&](std::string_view sign, const std::string& entity) {
            measures.push_back({{"text", fmt::format("{}{}{}{}", suggestion.sna_class, sign, entity, suggestion.scale)},
                                {"meaning", suggestion.meaning},
                                {"entity", entity}});
        };
        for (const NameId name : by_kind[suggestion.kind].names) {
            add("$", name_as_written(model, name));
        }
        for (const double number : by_kind[suggestion.kind].numbers) {
            add("", fmt::to_string(number));
        }
    }
    return measures;
}

Json sweepable_definitions(const Program& model) {
    Means means(model.outline.definitions);
    Json definitions = Json::array();
    std::set<std::string> keys;  // one for all the members of an array
    std::ranges::transform(model.settable, std::inserter(keys, keys.end()), without_indices);
    for (const std::string& key : keys) {
        const std::size_t start = key.find('$') + 1;
        const NameId id = model.vocabulary.symbols.find(key.substr(start));
        const std::string name = id == no_name ? key.substr(start) : name_as_written(model, id);
        const std::string prefix = start == 0 ? "EQU$" : key.substr(0, start);
        const std::optional<Mean> value = prefix == "S$" ? means.of_definition(Storage::kind, id)
                                          : start == 0   ? means.of_definition(Definitions::user_variable, id)
                                                         : std::nullopt;
        definitions.push_back({{"name", names_one_definition(keys, name) ? name : prefix + name},
                               {"isCapacity", prefix == "S$"},
                               {"value", value ? Json(value->value) : Json()}});
    }
    return definitions;
}

}  // namespace simrun::apps
