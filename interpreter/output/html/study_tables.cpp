#include "output/html/study_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "output/html/page_frame.hpp"
#include "output/html/study_charts.hpp"
#include "output/text/figures.hpp"

namespace simrun::output {
namespace {

// Columns of words, then those of an estimate, and then its picture.
class EstimateTable {
public:
    EstimateTable(std::string_view key, std::string_view title, int decimals)
        : sheet_{key, title, {}, 0, {}}, decimals_(decimals) {}

    void add_column(std::string_view heading, std::string_view meaning) {
        sheet_.columns.push_back({"", heading, Column::Type::text, false, meaning});
    }

    void add_swept_columns(const Grid& grid) {
        for (const Factor& factor : grid.factors()) {
            add_column(factor.name, "The value of this swept name");
        }
    }

    void add_row(std::vector<Datum> cells, const Estimate& estimate) {
        cells.emplace_back(static_cast<double>(estimate.count));
        for (const std::string& figure : figures_of(estimate, decimals_)) {
            cells.emplace_back(figure);
        }
        sheet_.rows.push_back(std::move(cells));
        estimates_.push_back(estimate);
    }

    [[nodiscard]] const std::vector<Estimate>& estimates() const { return estimates_; }

    template <class Scale>
    std::string html(Scale scale_of_row) {
        using enum Column::Type;
        sheet_.columns.insert(sheet_.columns.end(),
                              {{"", "N", integer, false, "The replications that gave a value"},
                               {"", "MEAN", real, true, "The mean over those replications"},
                               {"", "STD.DEV.", real, true, "The standard deviation between replications"},
                               {"", "LOW", real, true, "The low end of the confidence interval of the mean"},
                               {"", "HIGH", real, true, "The high end of the confidence interval of the mean"}});
        return sheet_table(sheet_, decimals_,
                           [&](std::size_t row) { return interval_mark(estimates_[row], scale_of_row(row)); });
    }

private:
    Sheet sheet_;
    int decimals_;
    std::vector<Estimate> estimates_;
};

Spread with_zero(Spread spread) {
    return {std::min(spread.low, 0.0), std::max(spread.high, 0.0)};
}

std::vector<Datum> swept_cells(const Grid& grid, std::size_t scenario) {
    std::vector<Datum> cells;
    for (const double value : grid.values(scenario)) {
        cells.emplace_back(fmt::to_string(value));
    }
    return cells;
}

std::string sign_in_words(const Estimate& difference) {
    if (difference.deviation == 0) {
        const std::string sign = difference.mean > 0 ? "higher" : difference.mean < 0 ? "lower" : "equal";
        return std::isnan(difference.low) ? sign + " so far" : sign;
    }
    return difference.low > 0 ? "higher" : difference.high < 0 ? "lower" : "unclear";
}

std::string standing_in_words(const Verdict& verdict, std::size_t scenario) {
    switch (verdict.standings[scenario]) {
    case Standing::feasible:
        return verdict.is_clear && verdict.is_confident ? "best" : "may be best";
    case Standing::borderline:
        return "near a constraint";
    case Standing::infeasible:
        return "outside a constraint";
    default:
        return std::string(name_of(verdict.standings[scenario]));
    }
}

}  // namespace

std::string measures_table(const StudyRecord& study, std::span<const std::size_t> measures, int decimals) {
    EstimateTable table("measures", "", decimals);
    table.add_column("MEASURE", "An expression, or a statistic by its section, row and field");
    for (const std::size_t measure : measures) {
        table.add_row({study.findings.measures[measure]}, study.findings.scenarios.front().estimates[measure]);
    }
    // Measures have different units, so each is drawn against its own size.
    return table.html([&](std::size_t row) { return with_zero(spread_of({&table.estimates()[row], 1})); });
}

std::string scenarios_table(const StudyRecord& study, std::size_t measure, int decimals) {
    const Grid& grid = study.plan.grid;
    const std::optional<Verdict>& verdict = study.findings.verdict;
    EstimateTable table("scenarios", "", decimals);
    table.add_swept_columns(grid);
    if (verdict) {
        table.add_column("STANDING", "Where the search left this scenario");
    }
    for (std::size_t scenario = 0; scenario < grid.size(); ++scenario) {
        std::vector<Datum> cells = swept_cells(grid, scenario);
        if (verdict) {
            cells.emplace_back(standing_in_words(*verdict, scenario));
        }
        table.add_row(std::move(cells), study.findings.scenarios[scenario].estimates[measure]);
    }
    return table.html([scale = spread_of(table.estimates())](std::size_t /*row*/) { return scale; });
}

std::string differences_table(const StudyRecord& study, std::size_t measure, int decimals) {
    const Grid& grid = study.plan.grid;
    EstimateTable table("differences", "Differences", decimals);
    table.add_swept_columns(grid);
    table.add_column("MINUS", "The scenario that is subtracted, replication by replication");
    table.add_column("IS", "Higher or lower if the interval leaves out 0");
    for (std::size_t scenario = 0; scenario < grid.size(); ++scenario) {
        if (const std::optional<std::size_t> neighbour = grid.neighbour(scenario)) {
            const Estimate& difference = study.findings.scenarios[scenario].differences[measure];
            std::vector<Datum> cells = swept_cells(grid, scenario);
            cells.emplace_back(grid.describe(*neighbour));
            cells.emplace_back(sign_in_words(difference));
            table.add_row(std::move(cells), difference);
        }
    }
    const Spread scale = with_zero(spread_of(table.estimates()));
    return grid.size() > 1 ? table.html([&](std::size_t /*row*/) { return scale; }) : "";
}

}  // namespace simrun::output
