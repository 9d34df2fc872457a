#include "compiler/scopes.hpp"

#include "parser/ast.hpp"

namespace simrun::compiler {

Scopes::Meaning Scopes::resolve(const ast::Word& word, Use use) const {
    const auto found = scopes_.find(word.span.file);
    if (found == scopes_.end()) {
        return {word.text};
    }
    const Scope& scope = *found->second;
    const std::string head = word.text.substr(0, word.text.find('.'));
    const std::string rest = word.text.substr(head.size());
    if (const auto formal = scope.arguments.find(head); formal != scope.arguments.end()) {
        const Argument& argument = formal->second;
        if (argument.port != nullptr) {
            return resolve({argument.port->text + rest, argument.port->span}, use);
        }
        return {scope.path + "." + word.text, rest.empty() ? &argument : nullptr};
    }
    const bool is_shared = use == Use::transaction_parameter || scope.body->globals.contains(head) ||
                           (use == Use::procedure && rest.empty() && !scope.body->procedures.contains(head));
    return {is_shared ? word.text : scope.path + "." + word.text};
}

}  // namespace simrun::compiler
