#include "compiler/language.hpp"

#include <fmt/ranges.h>

#include "source/text.hpp"

namespace simrun::compiler {

std::string Signature::form() const {
    std::string text = (needs_label ? "name " : "") + verb;
    if (!operator_words.empty()) {
        text += operator_optional ? " [operator]" : " operator";
    }
    return operands.empty() ? text : fmt::format("{} {}", text, fmt::join(operands, ","));
}

// The verbs that put texts together belong to the compiler.
Language::Language(Library library, Attributes attributes, Roles roles)
    : library_(std::move(library)), attributes_(std::move(attributes)), roles_(std::move(roles)) {
    for (const auto& [name, attribute] : attributes_) {
        attribute_index_.emplace(name, &attribute);
    }
    add({{.verb = "INCLUDE", .operands = {"\"file\""}}});
    for (const char* verb : {"COMPONENT", "ENDCOMPONENT", "GLOBAL"}) {
        add({{.verb = verb, .extension = true}});
    }
    add({{.verb = "INSTANCE", .extension = true, .takes_lists = true}});
}

void Language::add_block(Signature signature, std::function<std::unique_ptr<Block>(Operands&)> make, BlockShape shape) {
    add({.signature = std::move(signature), .make_block = std::move(make), .shape = shape});
}

void Language::add_command(Signature signature, std::function<Command(Operands&)> make) {
    add({.signature = std::move(signature), .make_command = std::move(make)});
}

void Language::add_declaration(Signature signature, std::function<void(Operands&)> declare) {
    add({.signature = std::move(signature), .declare = std::move(declare)});
}

void Language::add_library_file(std::string_view name, std::string_view text) {
    library_files_[to_upper(name)] = text;
}

const std::string_view* Language::library_file(std::string_view name) const {
    const auto found = library_files_.find(to_upper(name));
    return found == library_files_.end() ? nullptr : &found->second;
}

void Language::add(Verb verb) {
    const std::string word = verb.signature.verb;
    const auto added = verbs_.insert_or_assign(word, std::move(verb)).first;
    verb_index_.emplace(added->first, &added->second);
}

const Verb* Language::verb(std::string_view word) const {
    const auto found = verb_index_.find(word);
    return found == verb_index_.end() ? nullptr : found->second;
}

const Attribute* Language::attribute(std::string_view name) const {
    const auto found = attribute_index_.find(name);
    return found == attribute_index_.end() ? nullptr : found->second;
}

}  // namespace simrun::compiler
