#include "apps/web/module/transcript.hpp"

#include <filesystem>
#include <sstream>
#include <utility>

#include "output/data/records.hpp"
#include "source/printable.hpp"

namespace simrun::apps {

Transcript::Transcript(const Options& options, std::string date)
    : style_(options.style), heading_{std::filesystem::path(options.model).stem().string(), 0, std::move(date)} {}

void Transcript::print(std::string_view line) {
    entries_.push_back({{"kind", "line"}, {"text", with_escapes(line, Escapes::text)}});
}

void Transcript::report(const Result& result) {
    std::ostringstream text;
    ++heading_.report_number;
    write_text_report(text, result, heading_, style_);
    Json sheets = Json::array();
    for (const Sheet& sheet : shown_sheets(result, style_.sections)) {
        if (!sheet.rows.empty()) {
            sheets.push_back(sheet_json(sheet));
        }
    }
    entries_.push_back({{"kind", "report"},
                        {"text", with_escapes(text.str(), Escapes::text)},
                        {"startTime", result.start_time},
                        {"endTime", result.end_time},
                        {"sheets", std::move(sheets)}});
}

void Transcript::diagnose(const Diagnostic& diagnostic, const SourceMap& sources) {
    entries_.push_back({{"kind", "message"}, {"message", message_json(diagnostic, sources)}});
}

Json Transcript::collect() {
    return std::exchange(entries_, Json::array());
}

}  // namespace simrun::apps
