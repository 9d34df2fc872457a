#include "apps/web/module/transcript.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <utility>

#include "output/data/records.hpp"
#include "source/printable.hpp"

namespace simrun::apps {
namespace {

// An entry weighs about its bytes of text, and this much more, so that many short ones fill the room too.
constexpr std::size_t weight_of_a_line = 100;
constexpr std::size_t weight_of_a_message = 1'000;
constexpr std::size_t weight_of_a_report = 20'000;

// That is some 8,000 short lines, 800 messages or 130 small reports. The last ones change at each slice of a flood,
// so fewer of them are kept.
constexpr std::size_t room_for_first = 1'000'000;
constexpr std::size_t room_for_last = room_for_first / 10;
constexpr std::size_t more_for_reports = 3;

}  // namespace

Transcript::Transcript(const Options& options, std::string date)
    : model_name_(options.model),
      date_(std::move(date)),
      style_(options.style),
      warmup_(options.study.warmup),
      lines_{"line", {room_for_first, room_for_last}},
      commands_{"command", {room_for_first, room_for_last}},
      messages_{"message", {room_for_first, room_for_last}},
      reports_{"report", {more_for_reports * room_for_first, more_for_reports * room_for_last}} {}

void Transcript::print(std::string_view line) {
    std::string text = abridged_text(line);
    const std::size_t weight = weight_of_a_line + text.size();
    lines_.excerpt.add({++order_, std::move(text)}, weight);
}

void Transcript::echo(std::string_view command) {
    commands_.excerpt.add({++order_, abridged_text(command)}, weight_of_a_line + command.size());
}

void Transcript::report(const Result& result) {
    AbridgedResult report(result);
    const std::size_t weight = weight_of_a_report + report.weight;
    reports_.excerpt.add({++order_, std::move(report)}, weight);
}

void Transcript::diagnose(const Diagnostic& diagnostic, const SourceMap& sources) {
    Json entry{{"message", message_json(diagnostic, sources)},
               {"isAboutImpliedStart", diagnostic.code == Code::start_implied}};
    messages_.excerpt.add({++order_, std::move(entry)}, weight_of_a_message + diagnostic.message.size());
}

template <class Content, class Describe>
void Transcript::collect_from(Series<Content>& series, Json& entries, Describe describe) {
    const auto& excerpt = series.excerpt;
    if (excerpt.count() > series.collected && excerpt.left_out() > 0) {
        entries.push_back({{"kind", "omission"},
                           {"of", series.kind},
                           {"after", excerpt.head_count()},
                           {"count", excerpt.left_out()},
                           {"order", 0}});
    }
    excerpt.each_after(std::exchange(series.collected, excerpt.count()), [&](const auto& kept) {
        Json& entry = entries.emplace_back(describe(kept.item.content, kept.number));
        entry.update({{"kind", series.kind}, {"number", kept.number}, {"order", kept.item.order}});
    });
}

Json Transcript::collect() {
    const auto text_entry = [](const std::string& text, Count /*number*/) {
        return Json{{"text", with_escapes(text, Escapes::text)}};
    };
    Json entries = Json::array();
    collect_from(lines_, entries, text_entry);
    collect_from(commands_, entries, text_entry);
    collect_from(messages_, entries, [](const Json& entry, Count /*number*/) { return entry; });
    collect_from(reports_, entries,
                 [this](const AbridgedResult& report, Count number) { return report_entry(report, number); });
    std::ranges::sort(entries.get_ref<Json::array_t&>(), {},
                      [](const Json& entry) -> Count { return entry.at("order"); });
    return entries;
}

Json Transcript::report_entry(const AbridgedResult& report, Count number) const {
    const Result& result = report.result;
    std::ostringstream text;
    write_text_report(text, result,
                      {std::filesystem::path(model_name_).stem().string(), static_cast<int>(number), date_}, style_);
    Json sheets = Json::array();
    for (const Sheet& sheet : shown_sheets(result, style_.sections)) {
        if (!sheet.rows.empty()) {
            sheets.push_back(sheet_json(sheet));
        }
    }
    return {{"text", with_escapes(text.str(), Escapes::text)},
            {"startTime", result.start_time},
            {"endTime", result.end_time},
            {"decimals", style_.decimals},
            {"rowsLeftOut", report.rows_left_out},
            {"mostRows", most_rows_shown},
            {"sheets", std::move(sheets)}};
}

Json Transcript::records(const Settings& settings, Status status) const {
    RunRecord record{model_name_, settings, warmup_, style_.sections};
    record.status = status;
    lines_.excerpt.each_after(0, [&](const auto& kept) { record.printed.push_back(kept.item.content); });
    reports_.excerpt.each_after(0, [&](const auto& kept) { record.reports.push_back(kept.item.content.result); });
    return {{"csv", with_escapes(csv_of(record), Escapes::text)},
            {"json", with_escapes(json_of(record), Escapes::json)}};
}

}  // namespace simrun::apps
