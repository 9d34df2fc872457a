#include "apps/web/module/json.hpp"

#include <array>

#include "source/text.hpp"

namespace simrun::apps {

std::string bytes_of(const Json& json) {
    return json.is_binary() ? std::string(json.get_binary().begin(), json.get_binary().end()) : json.get<std::string>();
}

Json binary_of(std::string_view bytes) {
    return Json::binary({bytes.begin(), bytes.end()});
}

std::size_t utf16_length(std::string_view text) {
    std::size_t length = 0;
    while (!text.empty()) {
        length += take_character(text).code > 0xFFFF ? 2 : 1;
    }
    return length;
}

Json place_json(Span span, const SourceMap& sources) {
    const Span line = sources.first_line(span);
    const std::size_t from = utf16_length(sources.text({span.file, line.begin, span.begin}));
    return {{"file", sources.name(span.file)},
            {"line", sources.position(span).line},
            {"from", from},
            {"to", from + utf16_length(sources.text(span))}};
}

Json message_json(const Diagnostic& diagnostic, const SourceMap& sources) {
    constexpr std::array severities{"note", "warning", "error", "limit"};
    const auto place_or_null = [&](const std::optional<Span>& span) {
        return span ? place_json(*span, sources) : Json();
    };
    Json notes = Json::array();
    for (const Note& note : diagnostic.notes) {
        notes.push_back({{"text", note.message}, {"place", place_or_null(note.span)}});
    }
    Json message{{"severity", severities.at(static_cast<std::size_t>(diagnostic.severity))},
                 {"text", diagnostic.message},
                 {"help", diagnostic.help},
                 {"place", place_or_null(diagnostic.span)},
                 {"notes", notes},
                 {"rendered", render(diagnostic, sources)}};
    if (diagnostic.fix) {
        message["fix"] = {{"place", place_json(diagnostic.fix->span, sources)}, {"text", diagnostic.fix->replacement}};
    }
    return message;
}

Json datum_json(const Datum& datum) {
    if (const auto* number = std::get_if<double>(&datum)) {
        return *number;
    }
    return std::holds_alternative<std::string>(datum) ? Json(std::get<std::string>(datum)) : Json();
}

Json sheet_json(const Sheet& sheet) {
    constexpr std::array types{"text", "integer", "real", "stored"};
    Json columns = Json::array();
    for (const Column& column : sheet.columns) {
        columns.push_back({{"key", column.key},
                           {"heading", column.heading},
                           {"type", types.at(static_cast<std::size_t>(column.type))},
                           {"isStatistic", column.is_statistic},
                           {"meaning", column.meaning}});
    }
    Json rows = Json::array();
    for (const std::vector<Datum>& cells : sheet.rows) {
        Json& row = rows.emplace_back(Json::array());
        for (const Datum& cell : cells) {
            row.push_back(datum_json(cell));
        }
    }
    return {{"key", sheet.key},
            {"title", sheet.title},
            {"keyColumns", sheet.key_columns},
            {"columns", std::move(columns)},
            {"rows", std::move(rows)}};
}

}  // namespace simrun::apps
