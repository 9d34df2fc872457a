#include "compile/language.hpp"

#include <fmt/format.h>

namespace simrun {

std::string Signature::form() const {
    std::string text = (needs_label ? "name " : "") + verb;
    if (!operator_words.empty()) {
        text += operator_optional ? " [operator]" : " operator";
    }
    return operands.empty() ? text : fmt::format("{} {}", text, fmt::join(operands, ","));
}

Language::Language(Library library) : library_(std::move(library)) {
    add({{.verb = "INCLUDE", .operands = {"\"file\""}}});
}

void Language::add_block(Signature signature, std::function<std::unique_ptr<Block>(Operands&)> make) {
    add({.signature = std::move(signature), .make_block = std::move(make)});
}

void Language::add_command(Signature signature, std::function<Command(Operands&)> make) {
    add({.signature = std::move(signature), .make_command = std::move(make)});
}

void Language::add(Verb verb) {
    const std::string word = verb.signature.verb;
    verbs_[word] = std::move(verb);
}

const Verb* Language::verb(std::string_view word) const {
    const auto found = verbs_.find(word);
    return found == verbs_.end() ? nullptr : &found->second;
}

}  // namespace simrun
