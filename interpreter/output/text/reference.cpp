#include "output/text/reference.hpp"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cstddef>

#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

using Lines = std::vector<std::string>;

Lines split(std::string_view text, const char* separators) {
    Lines parts;
    boost::split(parts, text, boost::is_any_of(separators));
    return parts;
}

Lines cells_of(const std::string& row) {
    Lines cells = split(boost::trim_copy_if(row, boost::is_any_of("| ")), "|");
    for (std::string& cell : cells) {
        boost::trim(cell);
    }
    return cells;
}

bool is_fence(const std::string& line) {
    return line.starts_with("```");
}

// ---- Finding the entries

struct PageSection {
    std::string heading;
    Lines lines = {};
};

std::vector<PageSection> sections_of(std::string_view page) {
    std::vector<PageSection> sections(1);
    bool in_fence = false;
    for (const std::string& line : split(page, "\n")) {
        in_fence = in_fence != is_fence(line);
        if (!in_fence && (line.starts_with("# ") || line.starts_with("## "))) {
            sections.push_back({line.substr(line.find(' ') + 1)});
        } else {
            sections.back().lines.push_back(line);
        }
    }
    return sections;
}

void add_rows(Reference& reference, std::string_view page, const PageSection& section) {
    using enum ReferenceEntry::Kind;
    constexpr std::string_view opening = "| `";
    std::string headings;
    for (const std::string& line : section.lines) {
        if (!line.starts_with('|') || headings.empty()) {
            headings = line.starts_with('|') ? line : "";
        } else if (line.starts_with(opening)) {
            const std::size_t end = line.find_first_of("`($", opening.size());
            const std::string word = line.substr(opening.size(), end - opening.size());
            reference.insert(
                {to_upper(word), {line[end] == '(' ? procedure : sna, word, page, section.heading, {headings, line}}});
        }
    }
}

void add_section(Reference& reference, std::string_view page, const PageSection& section) {
    if (section.heading != to_upper(section.heading)) {
        add_rows(reference, page, section);
        return;
    }
    for (const std::string& verb : split(section.heading, ", ")) {
        if (!verb.empty()) {
            reference.insert({verb, {ReferenceEntry::Kind::verb, verb, page, section.heading, section.lines}});
        }
    }
}

// ---- As plain text

std::string without_markup(const std::string& line) {
    return boost::erase_all_copy(boost::erase_all_copy(line, "`"), "**");
}

std::string plain_section(const ReferenceEntry& entry) {
    std::string text = entry.heading + "\n";
    bool in_fence = false;
    for (const std::string& line : entry.lines) {
        if (is_fence(line)) {
            in_fence = !in_fence;
        } else {
            text += (in_fence ? "    " + line : without_markup(line)) + "\n";
        }
    }
    return text;
}

std::string plain_row(const ReferenceEntry& entry) {
    const Lines titles = cells_of(entry.lines.front());
    const Lines cells = cells_of(entry.lines.back());
    std::string text;
    for (std::size_t i = 0; i < std::min(cells.size(), titles.size()); ++i) {
        text += titles[i] + ": " + without_markup(cells[i]) + "\n";
    }
    return text;
}

// ---- In short

// The first lines that are neither a table nor in a fence, joined.
std::string first_paragraph(const Lines& lines) {
    std::string text;
    bool in_fence = false;
    for (const std::string& line : lines) {
        in_fence = in_fence != is_fence(line);
        if (!in_fence && !is_fence(line) && !line.empty() && !line.starts_with('|')) {
            text += line + ' ';
        } else if (!text.empty()) {
            break;
        }
    }
    return text;
}

}  // namespace

std::string ReferenceEntry::summary() const {
    const std::string text = kind == Kind::verb ? first_paragraph(lines) : cells_of(lines.back()).back();
    // "Block." and "Command." are no sentences.
    const std::size_t first_space = text.find(' ');
    const std::size_t start = text.find(". ") + 1 == first_space ? first_space + 1 : 0;
    return text.substr(start, text.find(". ", start) - start);
}

std::string ReferenceEntry::text() const {
    if (kind != Kind::verb) {
        const Lines cells = cells_of(lines.back());
        return cells.front() + "\n\n" + cells.back();
    }
    std::string text;
    for (const std::string& line : lines) {
        if (line.starts_with("```gps") || line.starts_with("### ")) {
            break;
        }
        text += line + '\n';
    }
    return boost::trim_copy(text);
}

ReferenceEntry::Operand ReferenceEntry::operand(std::string_view name) const {
    for (const std::string& line : lines) {
        if (const Lines cells = line.starts_with('|') ? cells_of(line) : Lines();
            cells.size() > 1 && cells[0] == name) {
            return {cells[1], cells.size() > 2 ? cells[2] : ""};
        }
    }
    return {};
}

Reference read_reference() {
    Reference reference;
    const std::vector<std::string_view> pages = reference_pages();
    const std::vector<std::string_view> names = reference_page_names();
    for (std::size_t i = 0; i < pages.size(); ++i) {
        for (const PageSection& section : sections_of(pages[i])) {
            add_section(reference, names[i], section);
        }
    }
    return reference;
}

const ReferenceEntry* find_entry(const Reference& reference, ReferenceEntry::Kind kind, std::string_view word) {
    const auto [first, last] = reference.equal_range(word);
    const auto found = std::find_if(first, last, [kind](const auto& each) { return each.second.kind == kind; });
    return found != last ? &found->second : nullptr;
}

std::string explain(std::string_view word) {
    const Reference reference = read_reference();
    const std::string whole = to_upper(word);
    // Q$Line and Q7 are explained as Q.
    const auto [first, last] = reference.equal_range(
        reference.contains(whole) ? whole : whole.substr(0, whole.find_first_of("$*(0123456789")));
    std::string text;
    for (auto each = first; each != last; ++each) {
        const ReferenceEntry& entry = each->second;
        text += text.empty() ? "" : "\n";
        text +=
            boost::trim_right_copy(entry.kind == ReferenceEntry::Kind::verb ? plain_section(entry) : plain_row(entry)) +
            "\n";
    }
    return text;
}

std::optional<std::string> closest_explained_word(std::string_view word) {
    const Reference reference = read_reference();
    std::vector<std::string_view> words;
    for (const auto& [known, entry] : reference) {
        words.push_back(known);
    }
    return closest_word(to_upper(word), words);
}

}  // namespace simrun::output
