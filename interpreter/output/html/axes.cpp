#include "output/html/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "output/html/markup.hpp"

namespace simrun::output {
namespace {

// As short as can be, but with enough digits to tell it from its neighbours.
std::string tick_label(double value) {
    std::string brief = fmt::format("{:g}", value);
    return std::abs(std::strtod(brief.c_str(), nullptr) - value) <= 1e-12 * std::abs(value)
               ? brief
               : fmt::format("{:.12g}", value);
}

}  // namespace

std::vector<double> Axis::ticks(double least_step) const {
    const double rough = std::max((high - low) / 6, least_step);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    std::vector<double> values;
    for (int i = 0; i <= 6; ++i) {
        if (const double value = (std::ceil(low / step) + i) * step; value <= high) {
            values.push_back(value);
        }
    }
    return values;
}

std::string mark_below(double x, double y, double value) {
    return fmt::format(
        "<path class='grid' d='M{0:.1f} {1}v5'/><text x='{0:.1f}' y='{2}' text-anchor='middle'>{3}</text>", x, y,
        y + 17, tick_label(value));
}

std::string marks_below(const Axis& x, double y, double least_step) {
    std::string text;
    for (const double value : x.ticks(least_step)) {
        text += mark_below(x(value), y, value);
    }
    return text;
}

std::string level_marks(const Axis& y, double least_step) {
    std::string text;
    for (const double value : y.ticks(least_step)) {
        text += fmt::format("<path class='grid' d='M{} {:.1f}H{}'/><text x='{}' y='{:.1f}' text-anchor='end'>{}</text>",
                            chart_left, y(value), chart_right, chart_left - 5, y(value) + 4, tick_label(value));
    }
    return text;
}

std::string framed(std::string_view title, std::string_view facts, std::string_view drawing, double width,
                   double height) {
    return fmt::format(
        "<figure><figcaption><b>{0}</b> {1}</figcaption><svg class='chart' role='img' aria-label='{0}' "
        "viewBox='0 0 {2} {3}'>{4}</svg></figure>\n",
        escaped(title), facts, width, height, drawing);
}

}  // namespace simrun::output
