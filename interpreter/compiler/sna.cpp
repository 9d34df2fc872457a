#include "compiler/sna.hpp"

namespace simrun::compiler {

std::optional<WrittenSna> as_sna(const Language& language, const ast::Word& word) {
    const std::string_view text = word.text;
    const std::size_t digits = text.find_last_not_of("0123456789") + 1;
    constexpr std::size_t longest_class = 2;
    if (digits > longest_class) {
        return std::nullopt;
    }
    if (const Attribute* whole = language.attribute(text); whole != nullptr && whole->stands_alone()) {
        return WrittenSna{word.text, whole};
    }
    const Attribute* attribute = language.attribute(text.substr(0, digits));
    if (attribute == nullptr || attribute->stands_alone() || attribute->needs_dollar || digits == text.size()) {
        return std::nullopt;
    }
    return WrittenSna{word.text.substr(0, digits), attribute, {word.text.substr(digits), word.span}};
}

std::optional<WrittenSna> as_sna(const Language& language, const ast::Expression& expression) {
    if (const auto* word = std::get_if<ast::Word>(&expression.node)) {
        return as_sna(language, *word);
    }
    if (const auto* call = std::get_if<ast::Call>(&expression.node)) {
        std::optional<WrittenSna> sna = as_sna(language, call->name);
        if (!sna || sna->attribute->make) {
            return std::nullopt;
        }
        sna->indices = call->arguments;
        return sna;
    }
    const auto* sna = std::get_if<ast::Sna>(&expression.node);
    if (sna == nullptr) {
        return std::nullopt;
    }
    if (sna->sna_class.text.empty()) {
        const std::string_view parameter = language.roles().parameter_class;
        return WrittenSna{std::string(parameter), language.attribute(parameter), sna->specifier, false, sna->indices};
    }
    const Attribute* attribute = language.attribute(sna->sna_class.text);
    return WrittenSna{sna->sna_class.text, attribute != nullptr && !attribute->stands_alone() ? attribute : nullptr,
                      sna->specifier, sna->indirect, sna->indices};
}

}  // namespace simrun::compiler
