// The operands of the statement or call that is being typed.
#include <algorithm>
#include <optional>
#include <utility>

#include "compiler/editing/editing.hpp"
#include "compiler/editing/glossary.hpp"
#include "compiler/editing/spot.hpp"

namespace simrun::compiler::editing {
namespace {

Form with_active(Form form, std::size_t operand, bool variadic = false) {
    if (operand < form.operands.size() || (variadic && !form.operands.empty())) {
        form.active = std::min(operand, form.operands.size() - 1);
    }
    return form;
}

std::optional<Form> form_of_call(const Glossary& glossary, const Spot& spot, Cursor cursor) {
    const Text& text = glossary.text(cursor.file);
    const std::string name = text.word(*spot.stretch, spot.call->name);
    if (const Definition* own = glossary.find(Definition::Kind::procedure, name, cursor)) {
        return with_active({std::string(glossary.written(*own)), Role::name, true, {}, own->parameters},
                           spot.call->argument);
    }
    const Library& library = text.environment().language->library();
    const auto found = library.find(name);
    if (found == library.end()) {
        return std::nullopt;
    }
    Form form{name, Role::procedure, true};
    for (const LibraryProcedure::Parameter& parameter : found->second.parameters) {
        form.operands.push_back(parameter.name);
    }
    return with_active(std::move(form), spot.call->argument, found->second.variadic);
}

// The operands of an INSTANCE are its component and then that component's parameters.
Form form_of_instance(const Glossary& glossary, const Spot& spot, Cursor cursor) {
    const Text& text = glossary.text(cursor.file);
    const std::size_t first = verb_index(*spot.stretch) + 1;
    const bool has_choice = text.sign(*spot.stretch, first) == '(';
    const std::string name = text.word(*spot.stretch, first + (has_choice ? 1 : 0));
    Form form{spot.verb->signature.verb, Role::command, false, {}, {has_choice ? "(components)" : "component"}};
    if (has_choice) {
        form.operands.emplace_back("choice");
    }
    if (const Definition* component = glossary.find(Definition::Kind::component, name, cursor)) {
        form.operands.insert(form.operands.end(), component->parameters.begin(), component->parameters.end());
    }
    return with_active(std::move(form), spot.operand);
}

Form form_of_statement(const Text& text, const Spot& spot) {
    const Signature& signature = spot.verb->signature;
    Form form{signature.verb, role_of(*spot.verb), false, signature.operator_words, signature.operands};
    form.at_operator_word =
        spot.at_operator_word && (!signature.operator_optional ||
                                  std::ranges::count(form.operator_words, text.word(*spot.stretch, spot.index)) > 0);
    return form.at_operator_word ? form : with_active(form, spot.operand, signature.variadic);
}

}  // namespace

std::optional<Form> form_at(const Program& model, Cursor cursor) {
    const Glossary glossary(model);
    const Text& text = glossary.text(cursor.file);
    const Spot spot = spot_at(text, cursor);
    if (std::optional<Form> call = spot.call ? form_of_call(glossary, spot, cursor) : std::nullopt) {
        return call;
    }
    if (spot.verb == nullptr) {
        return std::nullopt;
    }
    return spot.verb->signature.verb == "INSTANCE" ? form_of_instance(glossary, spot, cursor)
                                                   : form_of_statement(text, spot);
}

}  // namespace simrun::compiler::editing
