#include "compiler/errors/messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "parser/scanner.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::compiler {
namespace {

// An error in a component's body is found once for each instance.
void drop_repeats_in_instances(const SourceMap& sources, Diagnostics& diagnostics) {
    std::set<std::tuple<std::string, std::uint32_t, Severity>> seen;
    std::erase_if(diagnostics, [&](const Diagnostic& each) {
        return each.span && sources.instance(each.span->file) != nullptr &&
               !seen.emplace(sources.name(each.span->file), each.span->begin, each.severity).second;
    });
}

void sort_by_position(Diagnostics& diagnostics) {
    const auto position = [](const Diagnostic& each) {
        return std::tuple(!each.span, each.span.value_or(Span{}).file, each.span.value_or(Span{}).begin);
    };
    std::stable_sort(diagnostics.begin(), diagnostics.end(),
                     [&](const Diagnostic& a, const Diagnostic& b) { return position(a) < position(b); });
}

// Each severity has its own count, so that no flood of warnings hides an error.
void drop_excess(Diagnostics& diagnostics) {
    std::map<Severity, std::size_t> counts;
    const std::size_t dropped =
        std::erase_if(diagnostics, [&](const Diagnostic& each) { return ++counts[each.severity] > max_messages; });
    if (dropped > 0) {
        diagnostics.push_back(
            make_note(Code::too_many_messages, {}, fmt::format("further messages, {} in all, are not shown", dropped)));
    }
}

void note_look_alike_letters(std::string_view written, Diagnostic& diagnostic) {
    constexpr std::size_t longest = 80;
    if (is_ascii(written) || written.size() > longest || diagnostic.code == Code::look_alike_letters) {
        return;
    }
    if (const std::string look = in_latin_letters(to_upper(written)); is_ascii(look)) {
        diagnostic.notes.push_back(
            {{}, fmt::format("{} only looks like {}: its letters are not all plain Latin ones", written, look)});
    }
}

// 7,5 and 1 000 are each one number in much of the world.
void note_split_number(std::string_view earlier, std::string_view written, Diagnostic& diagnostic) {
    const std::size_t last_digit = earlier.find_last_of("0123456789\n");
    const std::string_view digits = syntax::leading_digits(written);
    if (digits.empty() || last_digit == std::string_view::npos || earlier[last_digit] == '\n') {
        return;
    }
    const std::string_view gap = earlier.substr(last_digit + 1);
    if (gap == "," && digits == written && diagnostic.severity == Severity::error) {
        diagnostic.notes.push_back(
            {{}, "a comma always separates operands; a decimal number takes a point, as in 7.5"});
    } else if (digits.size() == 3 && count_characters(gap) == 1 && syntax::starts_with_space(gap)) {
        diagnostic.notes.push_back({{}, "a number cannot contain spaces; write 1000, not 1 000"});
    }
}

}  // namespace

void prepare_messages(const SourceMap& sources, Diagnostics& diagnostics) {
    drop_repeats_in_instances(sources, diagnostics);
    sort_by_position(diagnostics);
    drop_excess(diagnostics);
    for (Diagnostic& diagnostic : diagnostics) {
        if (const std::optional<Span> span = diagnostic.span) {
            note_look_alike_letters(sources.text(*span), diagnostic);
            note_split_number(sources.text(span->file).substr(0, span->begin), sources.text(*span), diagnostic);
        }
    }
}

}  // namespace simrun::compiler
