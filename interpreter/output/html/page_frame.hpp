// What the page of a run and that of a study have in common: a summary, messages, and parts that a menu leads to.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "session/sheets.hpp"

namespace simrun::output {

// A model can print and report without end, so a page keeps only so much.
inline constexpr std::size_t max_page_rows = 2000;
inline constexpr std::size_t max_page_line_characters = 2000;

// They act on all that folds in their part of the page.
inline constexpr std::string_view folding_buttons =
    "<p class='folding'><button value='open'>Unfold all</button> <button>Fold all</button></p>\n";

// The text of page.css, and of page.js, which sorts tables and unfolds. The build generates these functions.
std::string_view page_style();
std::string_view page_script();

// One file, which needs no other and no network. All that it is given is plain text, but for a part's content.
class PageFrame {
public:
    void add_fact(std::string_view title, std::string_view subject, std::string_view detail);
    void add_message(std::string_view lines);
    // A part with no content is left out.
    void add_part(std::string_view id, std::string_view title, const std::string& content);

    [[nodiscard]] std::string html(std::string_view title) const;

private:
    std::string facts_;
    std::string messages_;
    std::size_t message_count_ = 0;
    std::string links_;
    std::string parts_;
};

// A table that sorts, with a tooltip for each column. `picture` may give each row a last cell.
std::string sheet_table(const Sheet& sheet, int decimals, const std::function<std::string(std::size_t)>& picture = {});

}  // namespace simrun::output
