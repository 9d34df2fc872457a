// A Result as plain tables, for the formats that treat all sections alike.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "session/result.hpp"

namespace simrun::session {

// The sections by the names with which a user asks for them.
std::map<std::string, Section> section_names();

// All but the matrices, as in GPSS World.
std::set<Section> default_sections();

struct Column {
    enum class Type { text, integer, real, stored };  // a stored value may be of any type

    std::string_view key;      // "average_content"; part of the documented formats, so it never changes
    std::string_view heading;  // "AVE.CONT.", as in the text report
    Type type;
    // True if its mean over replications says something about the model. A number or a name does not.
    bool is_statistic;
    std::string_view meaning;
};

struct Sheet {
    std::string_view key;    // "queues"
    std::string_view title;  // "Queues"
    Section section;
    // The first `key_columns` tell the rows apart.
    std::size_t key_columns;
    std::vector<Column> columns;
    std::vector<std::vector<Datum>> rows = {};
};

// Every sheet, in the order of the text report, even if it has no rows. The run's own times are in none.
std::vector<Sheet> sheets_of(const Result& result);

// The sheets of nets, which the text report prints too.
Sheet places_sheet(const Result& result);
Sheet transitions_sheet(const Result& result);
Sheet events_sheet(const Result& result);
Sheet deadlocks_sheet(const Result& result);
Sheet clock_sheet(const Result& result);

}  // namespace simrun::session
