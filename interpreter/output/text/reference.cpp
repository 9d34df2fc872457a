#include "output/text/reference.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <map>

#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

using Entries = std::map<std::string, std::string>;

std::vector<std::string> split(std::string_view text, const char* separators) {
    std::vector<std::string> parts;
    boost::split(parts, text, boost::is_any_of(separators));
    return parts;
}

std::string without_markup(const std::string& line) {
    return boost::erase_all_copy(boost::erase_all_copy(line, "`"), "**");
}

// OPEN is both a block and a procedure, so an entry may have several parts.
std::string& begin_part(std::string& entry) {
    boost::trim_right(entry);
    return entry += entry.empty() ? "" : "\n\n";
}

// A heading in capitals opens the entry of the verbs that it lists.
std::vector<std::string> verbs_in_heading(const std::string& line) {
    std::vector<std::string> verbs;
    if (line.starts_with("## ") && line == to_upper(line)) {
        verbs = split(std::string_view(line).substr(3), ", ");
        std::erase(verbs, "");
    }
    return verbs;
}

// A row that starts with a word in backticks is that word's entry, under the headings of its table.
void add_row(Entries& entries, const std::string& row, const std::string& headings) {
    const std::size_t start = std::string_view("| `").size();
    const std::string word = to_upper(row.substr(start, row.find_first_of("`($", start) - start));
    const std::vector<std::string> titles = split(headings, "|");
    const std::vector<std::string> cells = split(row, "|");
    std::string& entry = begin_part(entries[word]);
    for (std::size_t i = 1; i + 1 < cells.size() && i < titles.size(); ++i) {
        entry += boost::trim_copy(titles[i]) + ": " + without_markup(boost::trim_copy(cells[i])) + "\n";
    }
}

void add_page(Entries& entries, std::string_view page) {
    std::vector<std::string> verbs;
    std::string headings;
    bool in_fence = false;
    for (const std::string& line : split(page, "\n")) {
        if (line.starts_with("```")) {
            in_fence = !in_fence;
            continue;
        }
        if (!in_fence && (line.starts_with("# ") || line.starts_with("## "))) {
            verbs = verbs_in_heading(line);
        }
        if (!line.starts_with('|') || headings.empty()) {
            headings = line.starts_with('|') ? line : "";
        } else if (verbs.empty() && line.starts_with("| `")) {
            add_row(entries, line, headings);
        }
        for (const std::string& verb : verbs) {
            std::string& entry = entries[verb];
            if (in_fence) {
                entry += "    " + line + "\n";
            } else if (line.starts_with("## ")) {
                begin_part(entry) += line.substr(3) + "\n";
            } else {
                entry += without_markup(line) + "\n";
            }
        }
    }
}

Entries all_entries() {
    Entries entries;
    for (const std::string_view page : reference_pages()) {
        add_page(entries, page);
    }
    return entries;
}

}  // namespace

std::string explain(std::string_view word) {
    const Entries entries = all_entries();
    const std::string whole = to_upper(word);
    // Q$Line and Q7 are explained as Q.
    for (const std::string& key : {whole, whole.substr(0, whole.find_first_of("$*(0123456789"))}) {
        if (const auto found = entries.find(key); found != entries.end()) {
            return boost::trim_right_copy(found->second) + "\n";
        }
    }
    return {};
}

std::optional<std::string> closest_explained_word(std::string_view word) {
    const Entries entries = all_entries();
    std::vector<std::string_view> words;
    for (const auto& [known, entry] : entries) {
        words.push_back(known);
    }
    return closest_word(to_upper(word), words);
}

}  // namespace simrun::output
