#include "compiler/components/scopes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace simrun::compiler {

Scopes::Argument Scopes::Argument::number(double value, Span span, std::string instance) {
    const ast::Expression literal{ast::Number{value, std::trunc(value) == value}, span};
    return {std::make_shared<const ast::Expression>(literal), nullptr, std::move(instance), false};
}

std::string Scopes::Argument::text(const SourceMap& sources) const {
    return is_written ? std::string(sources.text(expression->span))
                      : fmt::to_string(std::get<ast::Number>(expression->node).value);
}

std::vector<std::string> Scopes::Scope::keys_of(const std::string& formal) const {
    std::vector<std::string> keys{path + '.' + formal};
    if (!choice.empty()) {
        keys.push_back(choice + '.' + formal);
    }
    return keys;
}

std::vector<std::string> Scopes::value_arguments(const std::set<std::string>& variables) const {
    std::vector<std::string> keys;
    for (const auto& [file, scope] : scopes_) {
        for (const auto& [formal, argument] : scope->arguments) {
            const Meaning meaning = resolve(formal, file, Use::entity);
            if (scope->body != nullptr && (meaning.parameter != nullptr || variables.contains(meaning.name))) {
                std::ranges::move(scope->keys_of(formal), std::back_inserter(keys));
            }
        }
    }
    return keys;
}

Scopes::Meaning Scopes::resolve(const std::string& text, FileId file, Use use) const {
    const auto found = scopes_.find(file);
    if (found == scopes_.end()) {
        return {text};
    }
    const Scope& scope = *found->second;
    if (scope.body == nullptr) {
        const auto counter = scope.arguments.find(text);
        return counter != scope.arguments.end() ? Meaning{text, &counter->second} : resolve(text, scope.around, use);
    }
    const std::string head = text.substr(0, text.find_first_of(".["));
    const std::string rest = text.substr(head.size());
    if (const auto formal = scope.arguments.find(head); formal != scope.arguments.end()) {
        const Argument& argument = formal->second;
        if (argument.port != nullptr) {
            return resolve(argument.port->text + rest, argument.port->span.file, use);
        }
        return {scope.path + "." + text, rest.empty() ? &argument : nullptr};
    }
    const bool is_shared = use == Use::transaction_parameter || scope.body->globals.contains(head) ||
                           (use == Use::procedure && rest.empty() && !scope.body->procedures.contains(head));
    return {is_shared ? text : scope.path + "." + text};
}

}  // namespace simrun::compiler
