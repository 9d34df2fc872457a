// The editor's requests. page/editor/protocol.ts has their shapes.
#include "session/editing.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/checks/checks.hpp"
#include "apps/web/module/loaded_model.hpp"
#include "apps/web/module/packed.hpp"
#include "apps/web/module/requests.hpp"
#include "output/text/reference.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

using editing::Role;

constexpr std::array role_names{"comment",   "label", "block",  "command", "keyword", "sna",
                                "procedure", "name",  "number", "string",  "points",  "sign"};

const char* name_of_role(Role role) {
    return role_names.at(static_cast<std::size_t>(role));
}

// This translates nothing, so it is quick for any model.
Json colours_json(const Language& language, const Json& question) {
    const auto& text = question.at("text").get_ref<const std::string&>();
    std::uint32_t bytes = 0;
    std::uint32_t units = 0;
    const auto in_utf16 = [&](std::uint32_t offset) {
        units += static_cast<std::uint32_t>(utf16_length(std::string_view(text).substr(bytes, offset - bytes)));
        bytes = offset;
        return units;
    };
    std::vector<std::uint32_t> tokens;
    const Environment environment{.language = &language, .star_multiplies = options_of(question).star_multiplies};
    for (const editing::Token& token : editing::tokens_of(environment, text)) {
        if (token.role != Role::name && token.role != Role::sign) {
            tokens.insert(tokens.end(), {in_utf16(token.span.begin), in_utf16(token.span.end),
                                         static_cast<std::uint32_t>(token.role)});
        }
    }
    return {{"tokens", packed(tokens)}, {"roles", role_names}, {"commentSigns", editing::comment_signs}};
}

// Nothing if the model does not include the file.
std::optional<editing::Cursor> cursor_in(const SourceMap& sources, const Json& question) {
    const std::string name = question.at("file");
    FileId file = 0;
    while (file < sources.size() && sources.name(file) != name) {
        ++file;
    }
    if (file == sources.size()) {
        return std::nullopt;
    }
    std::string_view rest = sources.text(file);
    for (std::size_t line = question.at("line"); line > 1; --line) {
        const std::size_t end = rest.find('\n');
        rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + 1);
    }
    for (std::size_t units = 0, column = question.at("column"); units < column && !rest.empty();) {
        units += utf16_length(take_character(rest).bytes);
    }
    return editing::Cursor{file, static_cast<std::uint32_t>(sources.text(file).size() - rest.size())};
}

// The verbs that the reference mentions most are offered first: ADVANCE before ADOPT, and SEIZE before SEEK.
std::map<std::string, int> mentions_of_verbs(const Reference& reference) {
    std::map<std::string, int> mentions;
    for (const std::string_view page : reference_pages()) {
        for (const auto& [word, entry] : reference) {
            const std::size_t first =
                entry.kind == ReferenceEntry::Kind::verb ? page.find(word) : std::string_view::npos;
            for (std::size_t at = first; at != std::string_view::npos; at = page.find(word, at + 1)) {
                ++mentions[word];
            }
        }
    }
    return mentions;
}

// One key leads to several questions about the same text, so the last translation is kept.
class EditedModel {
public:
    explicit EditedModel(const Language& language) : language_(language) {}

    const Program& load_if_changed(const Json& input) {
        if (!model_ || input != input_) {
            list_.messages.clear();
            model_.emplace(language_, input, list_);
            input_ = input;
        }
        return model_->program;
    }

    Json check(const Json& input) {
        const Program& program = load_if_changed(input);
        const SourceMap& sources = program.vocabulary.sources;
        Json messages = list_.messages;
        if (model_->can_run()) {
            for (const Diagnostic& finding : check_model(program, program.diagnostics)) {
                messages.push_back(message_json(finding, sources));
            }
        }
        std::set<std::string> names;
        for (FileId file = 0; file < sources.size(); ++file) {
            names.insert(sources.name(file));
        }
        return {{"messages", std::move(messages)}, {"sources", names}};
    }

    [[nodiscard]] Json completions(editing::Cursor cursor) const {
        editing::Completions found = editing::complete(model_->program, cursor);
        std::ranges::stable_sort(found.choices, std::greater(), [this](const editing::Completion& choice) {
            const bool is_verb = choice.role == Role::block || choice.role == Role::command;
            return is_verb && mentions_.contains(choice.text) ? mentions_.at(choice.text) : 0;
        });
        Json choices = Json::array();
        for (const editing::Completion& choice : found.choices) {
            const std::string word = choice.text.substr(0, choice.text.find('$'));
            const ReferenceEntry* entry = entry_of(choice.role, word);
            // The reference spells a procedure with small letters too.
            choices.push_back({{"text", entry != nullptr && choice.role == Role::procedure ? entry->word : choice.text},
                               {"role", name_of_role(choice.role)},
                               {"summary", entry != nullptr ? entry->summary() : choice.what}});
        }
        return {{"word", place_json(found.word, sources())}, {"choices", std::move(choices)}};
    }

    [[nodiscard]] Json form(editing::Cursor cursor) const {
        const std::optional<editing::Form> form = editing::form_at(model_->program, cursor);
        if (!form) {
            return {};
        }
        const ReferenceEntry* entry = entry_of(form->role, form->word);
        const std::string letter =
            form->active && !form->is_call ? std::string(1, static_cast<char>('A' + *form->active)) : "";
        const auto operand =
            entry != nullptr ? entry->operand(form->at_operator_word ? "op" : letter) : ReferenceEntry::Operand();
        return {{"word", entry != nullptr ? entry->word : form->word},
                {"isCall", form->is_call},
                {"operatorWords", form->operator_words},
                {"operands", form->operands},
                {"active", form->active             ? Json(*form->active)
                           : form->at_operator_word ? Json("operator")
                                                    : Json()},
                {"letter", letter},
                {"meaning", operand.meaning},
                {"ifOmitted", operand.if_omitted},
                {"entry", entry_json(entry)}};
    }

    [[nodiscard]] Json meaning(editing::Cursor cursor) const {
        const std::optional<editing::Meaning> meaning = editing::meaning_at(model_->program, cursor);
        if (!meaning) {
            return {};
        }
        Json definition;
        if (const std::optional<Span> span = meaning->definition) {
            definition = {{"place", place_json(*span, sources())},
                          {"what", meaning->what},
                          {"line", sources().text(sources().first_line(*span))},
                          {"isFirstUse", meaning->is_first_use}};
        }
        return {{"place", place_json(meaning->span, sources())},
                {"entry", entry_json(entry_of(meaning->role, meaning->word))},
                {"definition", std::move(definition)}};
    }

private:
    [[nodiscard]] const SourceMap& sources() const { return model_->program.vocabulary.sources; }

    [[nodiscard]] const ReferenceEntry* entry_of(Role role, std::string_view word) const {
        switch (role) {
        case Role::block:
        case Role::command:
            return find_entry(reference_, ReferenceEntry::Kind::verb, word);
        case Role::procedure:
            return find_entry(reference_, ReferenceEntry::Kind::procedure, word);
        case Role::sna:
            return find_entry(reference_, ReferenceEntry::Kind::sna, word);
        default:
            return nullptr;
        }
    }

    static Json entry_json(const ReferenceEntry* entry) {
        if (entry == nullptr) {
            return {};
        }
        return {
            {"summary", entry->summary()}, {"text", entry->text()}, {"page", entry->page}, {"heading", entry->heading}};
    }

    const Language& language_;
    const Reference reference_ = read_reference();
    const std::map<std::string, int> mentions_ = mentions_of_verbs(reference_);
    Json input_;
    MessageList list_;
    std::optional<LoadedModel> model_;
};

}  // namespace

void add_editing(Requests& requests, const Language& language) {
    // Most workers edit nothing, and need not read the reference.
    const auto edited = [&language, held = std::make_shared<std::optional<EditedModel>>()]() -> EditedModel& {
        return *held ? **held : held->emplace(language);
    };
    const auto add_at_cursor = [&](const char* name, Json (EditedModel::*answer)(editing::Cursor) const) {
        requests[name] = [edited, answer](const Json& question) {
            const Program& program = edited().load_if_changed(question.at("model"));
            const std::optional<editing::Cursor> cursor = cursor_in(program.vocabulary.sources, question);
            return cursor ? (edited().*answer)(*cursor) : Json();
        };
    };
    add_at_cursor("completions", &EditedModel::completions);
    add_at_cursor("form", &EditedModel::form);
    add_at_cursor("meaning", &EditedModel::meaning);
    requests["check"] = [edited](const Json& question) { return edited().check(question.at("model")); };
    requests["colours"] = [&language](const Json& question) { return colours_json(language, question); };
}

}  // namespace simrun::apps
