#include "output/html/page_frame.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "output/html/markup.hpp"
#include "source/number.hpp"

namespace simrun::output {
namespace {

std::string drawn_fact(std::string_view title, std::string_view subject, std::string_view detail) {
    return fmt::format("<div class='fact'><small>{}</small><b>{}</b>{}</div>\n", escaped(title), escaped(subject),
                       escaped(detail));
}

std::string cell_text(const Datum& datum, Column::Type type, int decimals) {
    if (const auto* number = std::get_if<double>(&datum)) {
        return fixed(*number, type == Column::Type::integer ? 0 : decimals);
    }
    if (const auto* text = std::get_if<std::string>(&datum)) {
        return escaped(abridged(*text, max_page_line_characters));
    }
    return type == Column::Type::stored ? "UNSPECIFIED" : "";
}

}  // namespace

void PageFrame::add_fact(std::string_view title, std::string_view subject, std::string_view detail) {
    facts_ += drawn_fact(title, subject, detail);
}

void PageFrame::add_message(std::string_view lines) {
    if (++message_count_ <= max_page_rows) {
        messages_ += "<pre class='message'>" + escaped_lines(lines) + "</pre>\n";
    }
}

void PageFrame::add_part(std::string_view id, std::string_view title, const std::string& content) {
    if (!content.empty()) {
        links_ += fmt::format("<a href='#{}'>{}</a> ", id, escaped(abridged(title, 30)));
        parts_ += fmt::format("<section id='{}'><h2>{}</h2>\n{}</section>\n", id, escaped(title), content);
    }
}

std::string PageFrame::html(std::string_view title) const {
    const std::string count = message_count_ == 0 ? "None" : std::to_string(message_count_);
    return fmt::format(
        R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,"><title>{0}</title><style>
{1}</style></head>
<body><h1>{0}</h1><nav>{2}</nav>
<div class='facts'>{3}</div>
{4}{5}<script>
{6}</script></body></html>)",
        escaped(title), page_style(), links_, facts_ + drawn_fact("Warnings and errors", count, ""),
        wrapped("<div class='messages'>", messages_, "</div>") + left_out(message_count_, max_page_rows, "messages"),
        parts_, page_script());
}

std::string sheet_table(const Sheet& sheet, int decimals, const std::function<std::string(std::size_t)>& picture) {
    const auto alignment = [](const Column& column) {
        return column.type == Column::Type::text ? " class='text'" : "";
    };
    std::string text = wrapped("<h3>", escaped(sheet.title), "</h3>");
    text += fmt::format("<div class='wide'><table class='{}'><thead><tr>", sheet.key);
    for (const Column& column : sheet.columns) {
        text += fmt::format("<th{} title='{}'><button>{}</button></th>", alignment(column), escaped(column.meaning),
                            escaped(column.heading));
    }
    text += picture ? "<td></td></tr></thead><tbody>\n" : "</tr></thead><tbody>\n";
    for (std::size_t row = 0; row < std::min(sheet.rows.size(), max_page_rows); ++row) {
        text += "<tr>";
        for (std::size_t i = 0; i < sheet.columns.size(); ++i) {
            text += fmt::format("<td{}>{}</td>", alignment(sheet.columns[i]),
                                cell_text(sheet.rows[row][i], sheet.columns[i].type, decimals));
        }
        text += picture ? "<td>" + picture(row) + "</td></tr>\n" : "</tr>\n";
    }
    return text + "</tbody></table></div>\n" + left_out(sheet.rows.size(), max_page_rows, "rows");
}

}  // namespace simrun::output
