// GPSS World's standard report, column for column.
#pragma once

#include <iosfwd>
#include <map>
#include <set>
#include <string>

#include "report/result.hpp"

namespace simrun {

enum class Section {
    names,
    blocks,
    facilities,
    queues,
    storages,
    tables,
    user_chains,
    transaction_groups,
    numeric_groups,
    switches,
    savevalues,
    matrices,
    places,
    transitions,
    events,
    deadlocks,
    clock,
    current_chain,
    future_chain,
};

// The sections by the names that options use.
std::map<std::string, Section> section_names();

// All but the matrices, as in GPSS World.
std::set<Section> default_sections();

struct ReportStyle {
    int decimals = 3;
    std::set<Section> sections = default_sections();
};

struct ReportHeading {
    std::string model_name;
    int report_number = 1;
    std::string date;
};

void write_text_report(std::ostream& out, const Result& result, const ReportHeading& heading, const ReportStyle& style);

}  // namespace simrun
