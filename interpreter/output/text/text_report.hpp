// GPSS World's standard report, column for column.
#pragma once

#include <iosfwd>
#include <set>
#include <string>

#include "session/sheets.hpp"

namespace simrun::output {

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

}  // namespace simrun::output
