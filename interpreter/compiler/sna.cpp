#include "compiler/sna.hpp"

namespace simrun::compiler {

std::optional<WrittenSna> as_sna(const ast::Word& word) {
    const std::string_view text = word.text;
    const std::size_t digits = text.find_last_not_of("0123456789") + 1;
    constexpr std::size_t longest_class = 2;
    if (digits > longest_class) {
        return std::nullopt;
    }
    if (const Attribute* whole = find_attribute(text); whole != nullptr && whole->stands_alone()) {
        return WrittenSna{word.text, whole};
    }
    const Attribute* attribute = find_attribute(text.substr(0, digits));
    if (attribute == nullptr || attribute->stands_alone() || attribute->needs_dollar || digits == text.size()) {
        return std::nullopt;
    }
    return WrittenSna{word.text.substr(0, digits), attribute, {word.text.substr(digits), word.span}};
}

std::optional<WrittenSna> as_sna(const ast::Expression& expression) {
    if (const auto* word = std::get_if<ast::Word>(&expression.node)) {
        return as_sna(*word);
    }
    if (const auto* call = std::get_if<ast::Call>(&expression.node)) {
        std::optional<WrittenSna> sna = as_sna(call->name);
        if (!sna || sna->sna_class != "MX") {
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
        return WrittenSna{"P", find_attribute("P"), sna->specifier, false, sna->indices};
    }
    const Attribute* attribute = find_attribute(sna->sna_class.text);
    return WrittenSna{sna->sna_class.text, attribute != nullptr && !attribute->stands_alone() ? attribute : nullptr,
                      sna->specifier, sna->indirect, sna->indices};
}

}  // namespace simrun::compiler
