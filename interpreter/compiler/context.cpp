#include "compiler/context.hpp"

#include <algorithm>

#include "parser/ast.hpp"

namespace simrun::compiler {

NameId Context::name_of(const ast::Word& word, Scopes::Use use, std::string_view noun) {
    const Scopes::Meaning meaning = scopes.resolve(word, use);
    if (meaning.parameter != nullptr) {
        const std::string& instance = meaning.parameter->instance;
        error(word.span,
              fmt::format("{} is used as a {}, but {} the value {}", word.text, noun,
                          instance.empty() ? "the range gives it" : fmt::format("instance {} passes", instance),
                          meaning.parameter->text(vocabulary.sources)),
              instance.empty() ? "give the counter another name" : "pass a name", Code::component_error);
        damaged.insert(symbols().intern(meaning.name));
    } else if (const std::size_t dot = meaning.name.rfind('.');
               dot != std::string::npos && symbols().find(meaning.name) == no_name &&
               !scopes.instances.contains(meaning.name.substr(0, dot))) {
        error(word.span, fmt::format("no instance is named {}", meaning.name.substr(0, dot)),
              help_for(meaning.name.substr(0, dot),
                       use == Scopes::Use::procedure
                           ? "if this calls a routine of an outside library, write that routine as a PROCEDURE"
                           : "a dot is only for a name inside an INSTANCE; in other names, write _"),
              Code::undefined_name);
    }
    const NameId name = symbols().intern(meaning.name);
    // One word may be looked up several times.
    NameUse& uses = use_of(name);
    uses.first = uses.first.value_or(word.span);
    uses.is_repeated = uses.is_repeated || uses.first->file != word.span.file || uses.first->end != word.span.end;
    return name;
}

std::string Context::help_for(const std::string& name, std::string usual) const {
    const std::string member = name + "[1]";
    const bool is_array = scopes.instances.contains(member) || symbols().find(member) != no_name;
    return is_array ? fmt::format("{} is an array, so give an index, as in {}", name, member) : std::move(usual);
}

NameUse& Context::use_of(NameId name) {
    outline.names.resize(std::max<std::size_t>(outline.names.size(), name + 1));
    return outline.names[name];
}

}  // namespace simrun::compiler
