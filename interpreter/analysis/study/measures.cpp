#include "analysis/study/measures.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cctype>

#include "analysis/study/study_error.hpp"
#include "compiler/translator.hpp"

namespace simrun::analysis {
namespace {

// After --sweep Tellers=1..8 it is natural to write 20#Tellers. But as a value, an entity's name is its number.
void refuse_entity_names(const Model& model, const std::string& flag, const std::string& text) {
    std::vector<std::string> words;
    boost::split(words, to_upper(text), [](unsigned char byte) {
        return byte < 0x80 && std::isalnum(byte) == 0 && byte != '_' && byte != '$';
    });
    for (const std::string& word : words) {
        const bool is_storage = model.settable.contains("S$" + word);
        if ((is_storage || model.settable.contains("X$" + word)) && !model.settable.contains(word)) {
            throw StudyError(fmt::format("{} {}: {} alone is only the number of that {}", flag, text, word,
                                         is_storage ? fmt::format("storage; its capacity is (S${0}+R${0})", word)
                                                    : fmt::format("savevalue; its value is X${}", word)));
        }
    }
}

}  // namespace

std::size_t add_measure(std::vector<Measure>& measures, const Model& model, const std::string& flag,
                        const std::string& text) {
    const std::string trimmed = boost::trim_copy(text);
    if (const auto known = std::ranges::find(measures, trimmed, &Measure::text); known != measures.end()) {
        return known - measures.begin();
    }
    Vocabulary vocabulary = model.vocabulary;
    Diagnostics diagnostics;
    const Operand probe = translate_probe(model, vocabulary, flag, trimmed, diagnostics);
    if (has_errors(diagnostics)) {
        std::string message = fmt::format("the expression of {} has a mistake\n", flag);
        for (const Diagnostic& diagnostic : diagnostics) {
            message += render(diagnostic, vocabulary.sources);
        }
        throw StudyError(boost::trim_right_copy(message));
    }
    refuse_entity_names(model, flag, trimmed);
    measures.push_back({trimmed, probe});
    return measures.size() - 1;
}

Constraint add_constraint(std::vector<Measure>& measures, const Model& model, const std::string& text) {
    // One comparison must be outside all brackets, and no looser operator.
    std::vector<std::size_t> signs;
    int depth = 0;
    for (std::size_t place = 0; place < text.size(); ++place) {
        depth += static_cast<int>(text[place] == '(') - static_cast<int>(text[place] == ')');
        if (depth == 0 && std::string_view("<>&|'").find(text[place]) != std::string_view::npos) {
            signs.push_back(place);
        }
    }
    if (signs.size() == 1 && (text[signs.front()] == '<' || text[signs.front()] == '>')) {
        const std::size_t sign = signs.front();
        const bool is_strict = text[sign + 1] != '=';
        if (const std::optional<double> bound = read_number(text.substr(sign + (is_strict ? 1 : 2)))) {
            return {text, add_measure(measures, model, "--subject-to", text.substr(0, sign)), *bound, text[sign] == '<',
                    is_strict};
        }
    }
    throw StudyError(fmt::format(
        "--subject-to {}: write an expression, one of < <= > >=, and a number; repeat the option for several", text));
}

}  // namespace simrun::analysis
