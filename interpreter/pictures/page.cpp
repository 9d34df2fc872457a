#include "pictures/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <sstream>
#include <utility>

#include "pictures/charts.hpp"
#include "pictures/diagram.hpp"
#include "pictures/graphviz.hpp"
#include "pictures/markup.hpp"
#include "pictures/page_style.hpp"
#include "report/decimal.hpp"
#include "report/sheets.hpp"

namespace simrun {
namespace {

constexpr std::size_t max_page_line_characters = 2000;

// Tabs are kept, since they line up a model's columns.
std::string escaped_lines(std::string_view text) {
    std::string safe;
    for (std::size_t end = 0; (end = text.find_first_of("\t\n")) != std::string_view::npos;) {
        safe += escaped(text.substr(0, end)) + text[end];
        text.remove_prefix(end + 1);
    }
    return safe + escaped(text);
}

std::string left_out(std::size_t count, std::size_t shown, std::string_view things) {
    return count > shown ? remark(fmt::format("Only the first {} of {} {} are shown.", shown, count, things)) : "";
}

std::string wrapped(std::string_view opening, const std::string& content, std::string_view closing) {
    return content.empty() ? "" : fmt::format("{}{}{}\n", opening, content, closing);
}

std::string fact(std::string_view title, std::string_view subject, std::string_view detail) {
    return fmt::format("<div class='fact'><small>{}</small><b>{}</b>{}</div>\n", title, escaped(subject), detail);
}

std::string bottleneck(const Result& result) {
    std::string name;
    double highest = 0;
    const auto consider = [&](const auto& rows, const std::string& kind) {
        for (const auto& row : rows) {
            if (row.utilisation > highest) {
                highest = row.utilisation;
                name = kind + row.name;
            }
        }
    };
    consider(result.facilities, "Facility ");
    consider(result.storages, "Storage ");
    return name.empty() ? "" : fact("Bottleneck", name, fixed(100 * highest, 1) + "% utilised");
}

std::string longest_queue(const Result& result, int decimals) {
    const auto longest = std::ranges::max_element(result.queues, {}, &QueueRow::average_content);
    if (longest == result.queues.end()) {
        return "";
    }
    return fact("Longest queue", longest->name,
                fmt::format("mean length {}, at most {}, mean wait {}", fixed(longest->average_content, decimals),
                            longest->maximum, fixed(longest->average_time, decimals)));
}

std::string period_of(const Result& result, int decimals) {
    return fixed(result.start_time, decimals) + " to " + fixed(result.end_time, decimals);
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

std::string sheet_table(const Sheet& sheet, int decimals) {
    const auto alignment = [](const Column& column) {
        return column.type == Column::Type::text ? " class='text'" : "";
    };
    std::string text =
        fmt::format("<h3>{}</h3><div class='wide'><table class='{}'><thead><tr>", escaped(sheet.title), sheet.key);
    for (const Column& column : sheet.columns) {
        text += fmt::format("<th{} title='{}'><button>{}</button></th>", alignment(column), escaped(column.meaning),
                            escaped(column.heading));
    }
    text += "</tr></thead><tbody>\n";
    for (std::size_t row = 0; row < std::min(sheet.rows.size(), max_page_rows); ++row) {
        text += "<tr>";
        for (std::size_t i = 0; i < sheet.columns.size(); ++i) {
            text += fmt::format("<td{}>{}</td>", alignment(sheet.columns[i]),
                                cell_text(sheet.rows[row][i], sheet.columns[i].type, decimals));
        }
        text += "</tr>\n";
    }
    return text + "</tbody></table></div>\n" + left_out(sheet.rows.size(), max_page_rows, "rows");
}

std::string sheet_tables(const Result& result, const ReportStyle& style) {
    std::string text;
    for (const Sheet& sheet : sheets_of(result)) {
        if (!sheet.rows.empty() && style.sections.contains(sheet.section)) {
            text += sheet_table(sheet, style.decimals);
        }
    }
    return text;
}

std::string charts_over_time(const Recorder& recorder, const Result* result) {
    std::string charts;
    std::string remarks;
    for (const Recorder::Plot& plot : recorder.plots()) {
        charts += time_chart(plot.text, plot.series);
        remarks += plot.failure.empty() ? "" : remark(plot.text + " has gaps: " + plot.failure);
    }
    for (const auto& track : recorder.queues()) {
        charts += time_chart("Queue " + track.entity->name(), track.series);
    }
    for (const auto& track : recorder.storages()) {
        charts += time_chart("Storage " + track.entity->name(), track.series);
    }
    if (result != nullptr) {
        remarks += left_out(result->queues.size(), max_tracks, "queues") +
                   left_out(result->storages.size(), max_tracks, "storages") +
                   left_out(result->facilities.size(), max_tracks, "facilities");
    }
    return wrapped("<div class='charts'>", charts, "</div>") +
           (recorder.facilities().empty() ? "" : timeline(recorder.facilities(), recorder.end())) + remarks;
}

// The model's file, and each other that holds a block.
std::string listing(const Model& model) {
    std::set<FileId> files{0};
    for (const PlacedBlock& block : model.blocks) {
        files.insert(block.span.file);
    }
    const SourceMap& sources = model.vocabulary.sources;
    std::string text;
    for (const FileId file : files) {
        text += file == 0 ? "" : "<h3>" + escaped(sources.name(file)) + "</h3>";
        text += "<pre class='listing'>";
        std::istringstream lines{std::string(sources.text(file))};
        std::size_t number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
            text += fmt::format("<span id='{}' data-line='{}'>{}\n</span>", line_anchor(file, number), number,
                                escaped_lines(line));
        }
        text += "</pre>\n";
    }
    return text;
}

}  // namespace

Page::Page(const Translation& translation, ReportStyle style) : translation_(translation), style_(std::move(style)) {}

void Page::add_line(std::string_view line) {
    if (++line_count_ <= max_page_rows) {
        lines_ += escaped_lines(abridged(line, max_page_line_characters)) + "\n";
    }
}

void Page::add_report(const Result& result) {
    if (++report_count_ > max_page_reports) {
        reports_.pop_front();
    }
    reports_.push_back(result);
}

void Page::add_message(const Diagnostic& diagnostic, const SourceMap& sources) {
    if (++message_count_ <= max_page_rows) {
        messages_ += "<pre class='message'>" + escaped_lines(render(diagnostic, sources)) + "</pre>\n";
    }
}

std::string Page::diagram() const {
    if (translation_.model.blocks.empty()) {
        return "";
    }
    try {
        return "<div class='wide'>" + diagram_for_page(translation_, last_report()) + "</div>";
    } catch (const LayoutError& error) {
        return remark(fmt::format("There is no diagram: {}.", error.what()));
    }
}

std::string Page::histograms() const {
    if (reports_.empty()) {
        return "";
    }
    constexpr std::size_t max_histograms = 100;
    const std::vector<TableRow>& tables = reports_.back().tables;
    std::string charts;
    for (std::size_t i = 0; i < std::min(tables.size(), max_histograms); ++i) {
        charts += histogram(tables[i], style_.decimals);
    }
    return wrapped("<div class='charts'>", charts, "</div>") + left_out(tables.size(), max_histograms, "tables");
}

std::string Page::earlier_reports() const {
    const std::size_t dropped = report_count_ - reports_.size();
    std::string text = dropped == 0 ? "" : remark(fmt::format("Reports before number {} are left out.", dropped + 1));
    for (std::size_t i = 0; i + 1 < reports_.size(); ++i) {
        text += fmt::format("<details><summary>Report {}, time {}</summary>{}</details>\n", dropped + i + 1,
                            period_of(reports_[i], style_.decimals), sheet_tables(reports_[i], style_));
    }
    return text;
}

std::string Page::html(const Recorder& recorder, std::string_view ending) const {
    const Result* result = last_report();
    std::string facts = result == nullptr ? fact("Measured time", "No report", ending)
                                          : fact("Measured time", period_of(*result, style_.decimals), ending) +
                                                bottleneck(*result) + longest_queue(*result, style_.decimals);
    facts += fact("Warnings and errors", message_count_ == 0 ? "None" : std::to_string(message_count_), "");

    std::string links;
    std::string parts;
    const auto add_part = [&](std::string_view id, std::string_view title, const std::string& content) {
        if (!content.empty()) {
            links += fmt::format("<a href='#{}'>{}</a> ", id, title);
            parts += fmt::format("<section id='{}'><h2>{}</h2>\n{}</section>\n", id, title, content);
        }
    };
    add_part("diagram", "Block diagram", diagram());
    add_part("time", "Over time", charts_over_time(recorder, result));
    add_part("histograms", "Histograms", histograms());
    add_part("printed", "Printed lines",
             wrapped("<pre>\n", lines_, "</pre>") + left_out(line_count_, max_page_rows, "lines"));
    add_part("report", "Report", result == nullptr ? "" : sheet_tables(*result, style_));
    add_part("earlier", "Earlier reports", earlier_reports());
    add_part("source", "Source", listing(translation_.model));

    const std::string name = std::filesystem::path(translation_.model.vocabulary.sources.name(0)).filename().string();
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,"><title>{0}</title><style>{1}</style></head>
<body><h1>{0}</h1><nav>{2}</nav>
<div class='facts'>{3}</div>
{4}{5}<script>{6}</script></body></html>)",
                       escaped(name), page_style, links, facts,
                       messages_ + left_out(message_count_, max_page_rows, "messages"), parts, page_script);
}

}  // namespace simrun
