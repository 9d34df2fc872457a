#include "output/html/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "output/diagram/diagram.hpp"
#include "output/html/charts.hpp"
#include "output/html/listing.hpp"
#include "output/html/markup.hpp"
#include "output/html/summary.hpp"
#include "source/decimal.hpp"

namespace simrun::output {
namespace {

std::string period_of(const Result& result, int decimals) {
    return fixed(result.start_time, decimals) + " to " + fixed(result.end_time, decimals);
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

template <class T, class Test>
std::vector<TimelineRow> timeline_rows(const std::vector<Recorder::Track<T>>& tracks, Test is_wanted) {
    std::vector<TimelineRow> rows;
    for (const auto& track : tracks) {
        if (is_wanted(track)) {
            rows.push_back({track.entity->name(), &track.series});
        }
    }
    return rows;
}

std::string timelines(const Recorder& recorder) {
    const auto any = [](const auto& /*track*/) { return true; };
    const auto takes_time = [](const auto& track) { return track.series.whole().greatest > 0; };
    const auto holds_one = [](const auto& track) { return track.entity->capacity == 1; };
    return timeline("Busy facilities", timeline_rows(recorder.facilities(), any), recorder.end()) +
           timeline("Firing transitions", timeline_rows(recorder.transitions(), takes_time), recorder.end()) +
           timeline("Occupied places", timeline_rows(recorder.places(), holds_one), recorder.end());
}

std::string charts_over_time(const Recorder& recorder, const Result* result) {
    std::string charts;
    std::string remarks;
    for (const Recorder::Plot& plot : recorder.plots()) {
        charts += time_chart(plot.text, plot.series, false);
        remarks += plot.failure.empty() ? "" : remark(plot.text + " has gaps: " + plot.failure);
    }
    for (const auto& track : recorder.queues()) {
        charts += time_chart("Queue " + track.entity->name(), track.series, true);
    }
    for (const auto& track : recorder.storages()) {
        charts += time_chart("Storage " + track.entity->name(), track.series, true);
    }
    for (const auto& track : recorder.places()) {
        charts += track.entity->capacity == 1 ? "" : time_chart("Place " + track.entity->name(), track.series, true);
    }
    if (result != nullptr) {
        remarks += left_out(result->queues.size(), max_tracks, "queues") +
                   left_out(result->storages.size(), max_tracks, "storages") +
                   left_out(result->facilities.size(), max_tracks, "facilities") +
                   left_out(result->places.size(), max_tracks, "places") +
                   left_out(result->transitions.size(), max_tracks, "transitions");
    }
    return wrapped("<div class='charts'>", charts, "</div>") + timelines(recorder) + remarks;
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
    frame_.add_message(render(diagnostic, sources));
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
    const Result* result = reports_.empty() ? nullptr : &reports_.back();
    PageFrame frame = frame_;
    frame.add_fact("Measured time", result == nullptr ? "No report" : period_of(*result, style_.decimals), ending);
    if (result != nullptr) {
        add_summary(frame, *result, translation_.model.net, style_.decimals);
    }
    frame.add_part("diagram", diagram_title(translation_.model), diagram_for_page(translation_, result));
    frame.add_part("time", "Over time", charts_over_time(recorder, result));
    frame.add_part("histograms", "Histograms", histograms());
    frame.add_part("printed", "Printed lines",
                   wrapped("<pre>\n", lines_, "</pre>") + left_out(line_count_, max_page_rows, "lines"));
    frame.add_part("report", "Report", result == nullptr ? "" : sheet_tables(*result, style_));
    frame.add_part("earlier", "Earlier reports", earlier_reports());
    frame.add_part("source", "Source", listing(translation_));
    return frame.html(std::filesystem::path(translation_.model.vocabulary.sources.name(0)).filename().string());
}

}  // namespace simrun::output
