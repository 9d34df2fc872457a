#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "output/data/records.hpp"
#include "source/number.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

// A spreadsheet would run a text that starts like a formula, even in quotes. An apostrophe marks it as text.
// A negative number is not a formula.
std::string cell(std::string_view raw) {
    std::string text = as_valid_utf8(raw);
    const std::size_t first = text.find_first_not_of(' ');
    if (first != std::string::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos &&
        !as_finite_number(text)) {
        text.insert(0, "'");
    }
    // In some countries a spreadsheet splits at semicolons.
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) {
        return text;
    }
    return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

// The fewest digits that read back as the same number.
std::string cell(double number) {
    return std::isfinite(number) ? fmt::to_string(number) : "";
}

std::string datum_cell(const Datum& datum) {
    if (const auto* text = std::get_if<std::string>(&datum)) {
        return cell(*text);
    }
    return std::holds_alternative<double>(datum) ? cell(std::get<double>(datum)) : "";
}

void add_sheet_lines(std::string& csv, int report, const Sheet& sheet) {
    for (const std::vector<Datum>& row : sheet.rows) {
        const std::string start = fmt::format("{},{},{},{}", report, sheet.key, datum_cell(row[0]),
                                              sheet.key_columns > 1 ? datum_cell(row[1]) : "");
        for (std::size_t column = sheet.key_columns; column < row.size(); ++column) {
            csv += fmt::format("{},{},{}\n", start, sheet.columns[column].key, datum_cell(row[column]));
        }
    }
}

std::string swept_names(const Grid& grid) {
    std::string cells;
    for (const Factor& factor : grid.factors()) {
        cells += cell(factor.name) + ',';
    }
    return cells;
}

std::string swept_values(const Grid& grid, std::size_t scenario) {
    std::string cells;
    for (const double value : grid.values(scenario)) {
        cells += cell(value) + ',';
    }
    return cells;
}

}  // namespace

std::string csv_of(const RunRecord& run) {
    std::string csv = "report,section,name,item,statistic,value\n";
    const auto add_fact = [&](std::string_view key, const auto& value) {
        csv += fmt::format(",run,,,{},{}\n", key, value);
    };
    add_fact("version", schema_version);
    add_fact("model", cell(run.model));
    add_fact("rng", name_of(run.settings.random.generator));
    add_fact("seed", run.settings.random.seed);
    add_fact("replication", run.settings.random.replication);
    add_fact("until", cell(run.settings.until.value_or(end_of_time)));
    add_fact("warmup", cell(run.warmup));
    add_fact("outcome", name_of_ending(run.status));
    for (const auto& [key, value] : run.settings.overrides) {
        csv += fmt::format(",set,{},,value,{}\n", cell(key), cell(value));
    }
    int report = 0;
    for (const Result& result : run.reports) {
        csv += fmt::format("{0},run,,,start_time,{1}\n{0},run,,,end_time,{2}\n", ++report, cell(result.start_time),
                           cell(result.end_time));
        for (const Sheet& sheet : shown_sheets(result, run.sections)) {
            add_sheet_lines(csv, report, sheet);
        }
    }
    for (std::size_t line = 0; line < run.printed.size(); ++line) {
        csv += fmt::format(",printed,{},,text,{}\n", line + 1, cell(run.printed[line]));
    }
    return csv;
}

std::string csv_of(const StudyRecord& study) {
    const StudyFindings& findings = study.findings;
    std::string csv = swept_names(study.plan.grid) + "measure,n,mean,stddev,low,high\n";
    for (std::size_t scenario = 0; scenario < findings.scenarios.size(); ++scenario) {
        const std::string values = swept_values(study.plan.grid, scenario);
        for (std::size_t measure = 0; measure < findings.measures.size(); ++measure) {
            const Estimate& estimate = findings.scenarios[scenario].estimates[measure];
            csv += fmt::format("{}{},{},{},{},{},{}\n", values, cell(findings.measures[measure]), estimate.count,
                               cell(estimate.mean), cell(estimate.deviation), cell(estimate.low), cell(estimate.high));
        }
    }
    return csv;
}

std::string raw_csv_heading(const Plan& plan) {
    return swept_names(plan.grid) + "replication,outcome,measure,value\n";
}

std::string raw_csv_of(const Plan& plan, const Task& task, const TaskResult& seen) {
    const std::string start = swept_values(plan.grid, task.scenario) + fmt::to_string(task.replication);
    std::string csv = seen.failure ? start + ",stopped,,\n" : "";
    for (std::size_t place = 0; place < seen.values.size(); ++place) {
        csv += fmt::format("{},done,{},{}\n", start, cell(measure_name(plan, seen, place)), cell(seen.values[place]));
    }
    return csv;
}

}  // namespace simrun::output
