#include "output/html/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>
#include <vector>

#include "analysis/checks/checks.hpp"
#include "output/diagram/diagram.hpp"
#include "output/html/charts.hpp"
#include "output/html/listing.hpp"
#include "output/html/markup.hpp"
#include "source/number.hpp"
#include "source/path.hpp"

namespace simrun::output {
namespace {

// ---- What matters most in a run, for the top of its page

// A place that has room for one token and starts with it drives a source or a timer. It is always full and its
// transition always busy, though neither holds anything up.
bool is_timer(const NetPlan::Place& place) {
    return place.capacity.is_always(1) && place.tokens.is_always(1);
}

std::vector<PlaceRow> working_places(const Result& result, const NetPlan& net) {
    std::vector<PlaceRow> rows;
    for (std::size_t i = 0; i < result.places.size(); ++i) {
        if (!is_timer(net.places[i])) {
            rows.push_back(result.places[i]);
        }
    }
    return rows;
}

std::vector<TransitionRow> working_transitions(const Result& result, const NetPlan& net) {
    std::set<NameId> timers;
    for (const NetPlan::Place& place : net.places) {
        if (is_timer(place)) {
            timers.insert(place.label.name);
        }
    }
    std::vector<TransitionRow> rows;
    auto row = result.transitions.begin();
    for (const NetPlan::Reader& reader : net.readers) {
        if (reader.kind == 0 || row == result.transitions.end()) {
            continue;
        }
        if (!std::ranges::all_of(reader.inputs,
                                 [&](const WrittenName& input) { return timers.contains(input.name); })) {
            rows.push_back(*row);
        }
        ++row;
    }
    return rows;
}

void add_bottleneck(PageFrame& frame, const Result& result, const NetPlan& net) {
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
    consider(working_transitions(result, net), "Transition ");
    if (!name.empty()) {
        frame.add_fact("Bottleneck", name, fixed(100 * highest, 1) + "% utilised");
    }
}

void add_summary(PageFrame& frame, const Result& result, const NetPlan& net, int decimals) {
    const auto add_fullest = [&]<class Row>(std::string_view title, const std::vector<Row>& rows, const char* content,
                                            const char* time) {
        if (const auto row = std::ranges::max_element(rows, {}, &Row::average_content); row != rows.end()) {
            frame.add_fact(
                title, row->name,
                fmt::format("mean {} {}, at most {}, mean {} {}", content, fixed(row->average_content, decimals),
                            row->maximum, time, fixed(row->average_time, decimals)));
        }
    };
    add_bottleneck(frame, result, net);
    add_fullest("Longest queue", result.queues, "length", "wait");
    add_fullest("Fullest place", working_places(result, net), "content", "stay");
}

// ---- The parts of the page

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
std::vector<TimelineRow> timeline_rows(const Recorder::Tracks<T>& tracks, Test is_wanted) {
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

Page::Page(const Program& model, ReportStyle style) : model_(model), style_(std::move(style)) {
    for (const Diagnostics& diagnostics : {model.diagnostics, check_model(model, model.diagnostics)}) {
        for (const Diagnostic& diagnostic : diagnostics) {
            if (diagnostic.severity != Severity::note) {
                add_message(diagnostic, model.vocabulary.sources);
            }
        }
    }
}

bool Page::add_plot(const std::string& origin, const std::string& text, Output& messages) {
    Operand expression = probe(model_, model_.vocabulary, origin, text, messages);
    if (!expression.is_given()) {
        return false;
    }
    recorder_.add_plot(text, std::move(expression));
    return true;
}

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

std::string Page::html(std::string_view ending, LayoutEngine& engine) const {
    const Result* result = reports_.empty() ? nullptr : &reports_.back();
    PageFrame frame = frame_;
    frame.add_fact("Measured time", result == nullptr ? "No report" : period_of(*result, style_.decimals), ending);
    if (result != nullptr) {
        add_summary(frame, *result, model_.net, style_.decimals);
    }
    frame.add_part("diagram", diagram_title(model_), diagram_for_page(model_, result, engine));
    frame.add_part("time", "Over time", charts_over_time(recorder_, result));
    frame.add_part("histograms", "Histograms", histograms());
    frame.add_part("printed", "Printed lines",
                   wrapped("<pre>\n", lines_, "</pre>") + left_out(line_count_, max_page_rows, "lines"));
    frame.add_part("report", "Report", result == nullptr ? "" : sheet_tables(*result, style_));
    frame.add_part("earlier", "Earlier reports", earlier_reports());
    frame.add_part("source", "Source", listing(model_));
    return frame.html(path_of(model_.vocabulary.sources.name(0)).filename().string());
}

}  // namespace simrun::output
