#include "stdlib-blocks/procedures/analysis_tables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "source/number.hpp"

namespace simrun::stdlib {
namespace {

using Row = std::vector<std::string>;  // it may stop short
using Rows = std::vector<Row>;

constexpr std::size_t gutter = 3;

std::vector<std::size_t> column_widths(const std::vector<Rows>& parts) {
    std::vector<std::size_t> widths;
    for (const Rows& part : parts) {
        for (const Row& row : part) {
            widths.resize(std::max(widths.size(), row.size()));
            for (std::size_t column = 0; column < row.size(); ++column) {
                widths[column] = std::max(widths[column], row[column].size() + (column > 0 ? gutter : 0));
            }
        }
    }
    return widths;
}

std::string line_of(const Row& row, const std::vector<std::size_t>& widths) {
    std::string line = fmt::format("{:<{}}", row[0], widths[0]);
    for (std::size_t column = 1; column < row.size(); ++column) {
        line += fmt::format("{:>{}}", row[column], widths[column]);
    }
    return line.erase(line.find_last_not_of(' ') + 1);
}

void print_between_rules(const std::vector<Rows>& parts, Host& host) {
    const std::vector<std::size_t> widths = column_widths(parts);
    const std::string rule(std::reduce(widths.begin(), widths.end()), '-');
    host.print(rule);
    for (const Rows& part : parts) {
        for (const Row& row : part) {
            host.print(line_of(row, widths));
        }
        host.print(rule);
    }
}

std::string real(double value) {
    return fixed(value, 3);
}

Row with(Row row, Variation variation) {
    row.insert(row.end(), {real(variation.squares), std::to_string(variation.freedom)});
    return row;
}

Row with(Row row, const std::optional<FTest>& test) {
    if (test) {
        row.insert(row.end(), {real(test->f), fixed(test->critical, 2)});
    }
    return row;
}

Row source_row(const std::string& source, Variation variation) {
    Row row = with({source}, variation);
    row.push_back(variation.freedom > 0 ? real(variation.mean_square()) : "");
    return row;
}

void print_sources(const Anova& anova, Host& host) {
    const Rows heading = {{"Source of", "Sum of", "Degrees of", "Mean", "F", "Critical Value"},
                          {"Variance", "Squares", "Freedom", "Square", "", "of F (p=.05)"}};
    Rows effects;
    for (const Anova::Effect& effect : anova.effects) {
        effects.push_back(with(source_row(letters_of(effect.factors), effect.variation), effect.test));
    }
    print_between_rules({heading, effects, {source_row("Error", anova.error), with({"Total"}, anova.total)}}, host);
}

// `margin` is half the interval of a single observation.
Row treatment_row(const Anova::Treatment& treatment, std::size_t factor_count, std::optional<double> margin) {
    const auto count = static_cast<double>(treatment.count);
    const double mean = treatment.sum / count;
    Row row = {fmt::format("{:>2}", fmt::join(std::span(treatment.levels).first(factor_count), " ")),
               std::to_string(treatment.count), real(mean), real(treatment.minimum), real(treatment.maximum)};
    if (margin) {
        const double half = *margin / std::sqrt(count);
        row.push_back(fmt::format("( {}, {} )", real(mean - half), real(mean + half)));
    }
    return row;
}

void print_treatments(const Anova& anova, Host& host) {
    const Rows heading = {{"Treatment Level", "Count", "Mean", "Minimum", "Maximum", "95% C.I. (SE)"},
                          {fmt::format("{:>2}", fmt::join(letters_of((1U << anova.factor_count) - 1), " "))}};
    std::optional<double> margin;
    if (anova.standard_error) {
        margin = critical_t(anova.error.freedom) * *anova.standard_error;
    }
    Rows treatments;
    for (const Anova::Treatment& treatment : anova.treatments) {
        treatments.push_back(treatment_row(treatment, anova.factor_count, margin));
    }
    print_between_rules({heading, treatments}, host);
}

Row alias_row(const Screening::AliasGroup& group) {
    Row names;
    std::ranges::transform(group.members, std::back_inserter(names), letters_of);
    const Row row = {fmt::format("{}", fmt::join(names, " = ")), real(group.effect)};
    return group.variation ? with(with(row, *group.variation), group.test) : row;
}

}  // namespace

void print_tables(const Anova& anova, Host& host) {
    host.print("ANOVA");
    print_sources(anova, host);
    host.print("");
    print_treatments(anova, host);
}

void print_tables(const Screening& screening, Host& host) {
    const Rows heading = {{"Alias", "Effect", "Sum of", "Degrees of", "F - for Only", "Critical Value"},
                          {"Group", "", "Squares", "Freedom", "Main Effects", "of F (p=.05)"}};
    Rows groups;
    std::ranges::transform(screening.groups, std::back_inserter(groups), alias_row);
    const Rows sums = {with({"Error", ""}, screening.error),
                       with({"Total", ""}, screening.total),
                       {"Grand Mean", real(screening.grand_mean)}};
    print_between_rules({heading, groups, sums}, host);
}

}  // namespace simrun::stdlib
