#include "output/html/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "output/html/markup.hpp"
#include "output/text/study_text.hpp"
#include "source/number.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

// ---- The frame, scales and marks that all charts share

constexpr double chart_width = 520;
constexpr double chart_height = 200;
constexpr double chart_left = 64;
constexpr double chart_right = chart_width - 28;
constexpr double chart_top = 10;
constexpr double chart_bottom = chart_height - 24;

// Maps values from `low` to `high` onto places from `first` to `last`.
struct Axis {
    double low;
    double high;
    double first;
    double last;

    double operator()(double value) const {
        return high > low ? first + (value - low) / (high - low) * (last - first) : first;
    }

    // A few multiples of 1, 2 or 5 times a power of ten.
    [[nodiscard]] std::vector<double> ticks(double least_step = 0) const;
};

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

// As short as can be, but with enough digits to tell it from its neighbours.
std::string tick_label(double value) {
    std::string brief = fmt::format("{:g}", value);
    return std::abs(as_finite_number(brief).value_or(0) - value) <= 1e-12 * std::abs(value)
               ? brief
               : fmt::format("{:.12g}", value);
}

std::string mark_below(double x, double y, double value) {
    return fmt::format(
        "<path class='grid' d='M{0:.1f} {1}v5'/><text x='{0:.1f}' y='{2}' text-anchor='middle'>{3}</text>", x, y,
        y + 17, tick_label(value));
}

std::string marks_below(const Axis& x, double y, double least_step = 0) {
    std::string text;
    for (const double value : x.ticks(least_step)) {
        text += mark_below(x(value), y, value);
    }
    return text;
}

std::string level_marks(const Axis& y, double least_step = 0) {
    std::string text;
    for (const double value : y.ticks(least_step)) {
        text += fmt::format("<path class='grid' d='M{} {:.1f}H{}'/><text x='{}' y='{:.1f}' text-anchor='end'>{}</text>",
                            chart_left, y(value), chart_right, chart_left - 5, y(value) + 4, tick_label(value));
    }
    return text;
}

// An HTML figure. The title is plain text, and `facts` is HTML.
std::string framed(std::string_view title, std::string_view facts, std::string_view drawing, double width = chart_width,
                   double height = chart_height) {
    return fmt::format(
        "<figure><figcaption><b>{0}</b> {1}</figcaption><svg class='chart' role='img' aria-label='{0}' "
        "viewBox='0 0 {2} {3}'>{4}</svg></figure>\n",
        escaped(title), facts, width, height, drawing);
}

// ---- Of a run

// Neighbours are joined where bars would be too thin to see.
std::vector<ClassRow> bars_of(const std::vector<ClassRow>& classes) {
    constexpr std::size_t max_bars = 100;
    const std::size_t joined = (classes.size() + max_bars - 1) / max_bars;
    std::vector<ClassRow> bars;
    for (std::size_t i = 0; i < classes.size(); ++i) {
        if (i % joined == 0) {
            bars.push_back(classes[i]);
        } else {
            bars.back().up_to = classes[i].up_to;
            bars.back().frequency += classes[i].frequency;
        }
    }
    return bars;
}

std::string range_of(const ClassRow& bar) {
    return (bar.above ? fmt::format("above {:g} ", *bar.above) : "") +
           (bar.up_to ? fmt::format("up to {:g}", *bar.up_to) : "");
}

// The slices from `first` up to `last`, all of which are known.
std::string stretch(const Series& series, std::size_t first, std::size_t last, const Axis& x, const Axis& y) {
    const auto bound = [&](std::size_t index) { return x(std::min(index * series.slice_width(), series.end())); };
    std::string band = fmt::format("M{:.1f} {:.0f}", bound(first), y(series.slices()[first].greatest));
    std::string line = fmt::format("M{:.1f} {:.1f}", bound(first), y(series.slices()[first].mean()));
    for (std::size_t i = first; i < last; ++i) {
        band += fmt::format("V{:.0f}H{:.0f}", y(series.slices()[i].greatest), bound(i + 1));
        line += fmt::format(" {:.1f} {:.1f}", (bound(i) + bound(i + 1)) / 2, y(series.slices()[i].mean()));
    }
    for (std::size_t i = last; i-- > first;) {
        band += fmt::format("V{:.0f}H{:.0f}", y(series.slices()[i].least), bound(i));
    }
    return fmt::format("<path class='band' d='{}z'/><path class='mean' d='{}'/>", band, line);
}

// One path for each shade, with neighbours of the same shade joined.
std::string busy_row(const Series& series, const Axis& x, double top) {
    constexpr int shades = 8;
    const auto shade_of = [&](std::size_t index) {
        const Series::Slice& slice = series.slices()[index];
        return slice.duration > 0 ? std::clamp(static_cast<int>(std::ceil(slice.mean() * shades)), 0, shades) : 0;
    };
    std::array<std::string, shades + 1> paths;
    for (std::size_t first = 0, last = 0; first < series.slices().size(); first = last) {
        while (last < series.slices().size() && shade_of(last) == shade_of(first)) {
            ++last;
        }
        paths[shade_of(first)] += fmt::format("M{0:.0f} {1}H{2:.0f}v16H{0:.0f}z", x(first * series.slice_width()), top,
                                              x(std::min(last * series.slice_width(), series.end())));
    }
    std::string text = fmt::format("<path class='idle' d='M{0} {1}H{2}v16H{0}z'/>", x.first, top, x.last);
    for (int shade = 1; shade <= shades; ++shade) {
        text += fmt::format("<path class='bar' opacity='{}' d='{}'/>", 1.0 * shade / shades, paths[shade]);
    }
    return text;
}

}  // namespace

std::string histogram(const TableRow& table, int decimals) {
    if (table.classes.empty()) {
        return framed("Table " + table.name, "has no entries", "", chart_width, 1);
    }
    const std::vector<ClassRow> bars = bars_of(table.classes);
    double tallest = 1;
    for (const ClassRow& bar : bars) {
        tallest = std::max(tallest, static_cast<double>(bar.frequency));
    }
    const Axis x{0, static_cast<double>(bars.size()), chart_left, chart_right};
    const Axis y{0, tallest, chart_bottom, chart_top};
    std::string drawing = level_marks(y, 1);
    for (std::size_t i = 0; i < bars.size(); ++i) {
        drawing += fmt::format("<path class='bar' d='M{0:.1f} {1}V{2:.1f}H{3:.1f}V{1}z'><title>{4}: {5}</title></path>",
                               x(i) + 0.5, chart_bottom, y(bars[i].frequency), x(i + 1) - 0.5, range_of(bars[i]),
                               bars[i].frequency);
        const std::optional<double>& bound = bars[i].up_to;
        if (bound && i % (bars.size() / 8 + 1) == 0) {
            drawing += mark_below(x(i + 1), chart_bottom, *bound);
        }
    }
    return framed("Table " + table.name,
                  fmt::format("mean {}, deviation {}", fixed(table.mean, decimals), fixed(table.deviation, decimals)),
                  drawing);
}

std::string time_chart(std::string_view title, const Series& series, bool counts) {
    const Series::Slice whole = series.whole();
    if (!whole.is_known()) {
        return framed(title, "never had a value", "", chart_width, 1);
    }
    const double low = std::min(whole.least, 0.0);
    const Axis x{0, series.end(), chart_left, chart_right};
    const Axis y{low, whole.greatest > low ? whole.greatest : low + 1, chart_bottom, chart_top};
    std::string drawing = level_marks(y, counts ? 1 : 0) + marks_below(x, chart_bottom);
    for (std::size_t first = 0, last = 0; first < series.slices().size(); first = ++last) {
        while (last < series.slices().size() && series.slices()[last].is_known()) {
            ++last;
        }
        drawing += first < last ? stretch(series, first, last, x, y) : "";
    }
    return framed(title,
                  fmt::format("least {:.7g}, mean {:.4g}, peak {:.7g}", whole.least, whole.mean(), whole.greatest),
                  drawing);
}

std::string timeline(std::string_view title, const std::vector<TimelineRow>& rows, Time end) {
    if (rows.empty()) {
        return "";
    }
    constexpr double width = 2 * chart_width;
    constexpr std::size_t max_name_characters = 28;
    constexpr double name_character_width = 10;  // in print, where the letters are larger
    std::size_t longest = 0;
    for (const TimelineRow& row : rows) {
        longest = std::clamp(count_characters(row.name), longest, max_name_characters);
    }
    const Axis x{0, end, std::max(chart_left, name_character_width * longest + 10), width - 28};
    std::string drawing;
    double top = 4;
    for (const TimelineRow& row : rows) {
        drawing += fmt::format("<text x='{}' y='{}' text-anchor='end'>{}</text>", x.first - 6, top + 12,
                               escaped(abridged(row.name, max_name_characters)));
        drawing += busy_row(*row.series, x, top);
        top += 20;
    }
    return framed(title, "the stronger the colour, the more of the time", drawing + marks_below(x, top), width,
                  top + 24);
}

// ---- Of a study

namespace {

constexpr std::size_t max_curve_points = 50;
constexpr std::size_t max_response_charts = 6;

// Each curve has its own marker as well as its own colour, for a printer that has none.
struct Marker {
    std::string_view sign;
    std::string_view path;  // from the point
};
constexpr std::array<Marker, 6> markers{{{"●", "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"},
                                         {"■", "m-3-3h6v6h-6z"},
                                         {"▲", "m0-4l4 7h-8z"},
                                         {"◆", "m0-4l4 4l-4 4l-4-4z"},
                                         {"▼", "m0 4l4-7h-8z"},
                                         {"×", "m-3-3l6 6m0-6l-6 6"}}};

// At most `most` of the entries, evenly spaced from the first to the last.
template <class Map>
std::vector<const typename Map::value_type*> evenly(const Map& entries, std::size_t most) {
    std::vector<const typename Map::value_type*> kept;
    std::size_t index = 0;
    for (const auto& entry : entries) {
        if (entries.size() <= most || index++ == kept.size() * (entries.size() - 1) / (most - 1)) {
            kept.push_back(&entry);
        }
    }
    return kept;
}

// With a margin, so that no point lies on the frame.
Axis padded_axis(Spread spread, double first, double last) {
    const double margin = spread.high > spread.low ? (spread.high - spread.low) / 20 : 1 + std::abs(spread.low) / 20;
    return {spread.low - margin, spread.high + margin, first, last};
}

class ResponseCharts {
public:
    ResponseCharts(const StudyRecord& study, std::size_t measure, int decimals)
        : grid_(study.plan.grid), name_(study.findings.measures[measure]), decimals_(decimals) {
        order_.resize(grid_.factors().size());
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::stable_sort(order_, std::greater(),
                                 [&](std::size_t i) { return grid_.factors()[i].values.size(); });
        for (std::size_t scenario = 0; scenario < grid_.size(); ++scenario) {
            estimates_.push_back(study.findings.scenarios[scenario].estimates[measure]);
            file_under_its_values(scenario);
        }
    }

    [[nodiscard]] std::string html() const {
        std::string charts;
        for (const auto* chart : evenly(charts_, max_response_charts)) {
            charts += draw_chart(chart->first, chart->second);
        }
        const bool is_thinned = across().values.size() > max_curve_points || charts_.size() > max_response_charts ||
                                (order_.size() > 1 && factor(1).values.size() > markers.size());
        return wrapped("<div class='charts'>", charts, "</div>") +
               (is_thinned ? remark("The charts show only some scenarios, evenly spaced.") : "");
    }

private:
    using Curve = std::map<double, std::size_t>;  // scenarios
    using Chart = std::map<double, Curve>;

    [[nodiscard]] const Factor& factor(std::size_t rank) const { return grid_.factors()[order_[rank]]; }
    [[nodiscard]] const Factor& across() const { return factor(0); }

    void file_under_its_values(std::size_t scenario) {
        if (!std::isfinite(estimates_[scenario].mean)) {
            return;
        }
        const std::vector<double> values = grid_.values(scenario);
        std::vector<double> others;
        for (std::size_t rank = 2; rank < order_.size(); ++rank) {
            others.push_back(values[order_[rank]]);
        }
        charts_[others][order_.size() > 1 ? values[order_[1]] : 0][values[order_[0]]] = scenario;
    }

    // All charts have the same scales, so that they can be compared.
    [[nodiscard]] std::string draw_chart(const std::vector<double>& others, const Chart& chart) const {
        const auto [least, greatest] = std::ranges::minmax(across().values);
        const Axis x{least, greatest, chart_left + 16, chart_right - 16};
        const Axis y = padded_axis(spread_of(estimates_), chart_bottom, chart_top);
        const bool is_whole = std::ranges::all_of(across().values, [](double v) { return v == std::floor(v); });
        std::string drawing = level_marks(y) + marks_below(x, chart_bottom, is_whole ? 1 : 0) +
                              fmt::format("<text x='{}' y='{}' text-anchor='middle'>{}</text>", (x.first + x.last) / 2,
                                          chart_height + 10, escaped(abridged(across().name, 50)));
        std::string facts;
        for (std::size_t i = 0; i < others.size(); ++i) {
            facts += escaped(fmt::format("{}={} ", factor(i + 2).name, others[i]));
        }
        std::size_t hue = 0;
        for (const auto* curve : evenly(chart, markers.size())) {
            drawing += fmt::format("<g class='hue{}'>{}</g>", hue, draw_curve(curve->second, markers[hue], x, y));
            if (order_.size() > 1) {
                facts += fmt::format("<span class='key hue{}'>{} {}={}</span> ", hue, markers[hue].sign,
                                     escaped(abridged(factor(1).name, 30)), curve->first);
            }
            ++hue;
        }
        return framed(name_, facts, drawing, chart_width, chart_height + 14);
    }

    [[nodiscard]] std::string draw_curve(const Curve& curve, const Marker& marker, const Axis& x, const Axis& y) const {
        std::string line;
        std::string points;
        for (const auto* point : evenly(curve, max_curve_points)) {
            const Estimate& estimate = estimates_[point->second];
            const std::string centre = fmt::format("{:.1f} {:.1f}", x(point->first), y(estimate.mean));
            line += (line.empty() ? "M" : "L") + centre;
            const std::string whiskers = !std::isfinite(estimate.high - estimate.low)
                                             ? ""
                                             : fmt::format("M{0:.1f} {1:.1f}h8m-4 0V{2:.1f}m-4 0h8",
                                                           x(point->first) - 4, y(estimate.low), y(estimate.high));
            points +=
                fmt::format("<path class='point' d='{}M{}{}'><title>{}: {}</title></path>", whiskers, centre,
                            marker.path, escaped(grid_.describe(point->second)), with_margin(estimate, decimals_));
        }
        return fmt::format("<path class='curve' d='{}'/>{}", line, points);
    }

    const Grid& grid_;
    const std::string& name_;
    int decimals_;
    std::vector<std::size_t> order_;   // the factors, those with more values first
    std::vector<Estimate> estimates_;  // by scenario
    std::map<std::vector<double>, Chart> charts_;
};

}  // namespace

Spread spread_of(std::span<const Estimate> estimates) {
    Spread spread{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    for (const Estimate& estimate : estimates) {
        for (const double value : {estimate.low, estimate.mean, estimate.high}) {
            if (std::isfinite(value)) {
                spread = {std::min(spread.low, value), std::max(spread.high, value)};
            }
        }
    }
    return spread;
}

std::string with_margin(const Estimate& estimate, int decimals) {
    const double margin = std::max(estimate.high - estimate.mean, estimate.mean - estimate.low);
    const std::string mean = figures_of(estimate, decimals).front();
    return mean.empty() ? "No value" : std::isfinite(margin) ? mean + " ± " + figure(margin, decimals) : mean;
}

std::string interval_mark(const Estimate& estimate, Spread scale) {
    if (!std::isfinite(estimate.mean)) {
        return "";
    }
    const Axis x{scale.low, scale.high, 5, 155};
    const Spread own = spread_of({&estimate, 1});
    const bool shows_zero = scale.low <= 0 && 0 <= scale.high;
    return fmt::format(
        "<svg class='interval'>{}<path class='point' d='M{:.0f} 3v8m0-4H{:.0f}m0-4v8M{:.0f} 7{}'/></svg>",
        shows_zero ? fmt::format("<path class='zero' d='M{:.0f} 0v14'/>", x(0)) : "", x(own.low), x(own.high),
        x(estimate.mean), markers.front().path);
}

std::string response_curves(const StudyRecord& study, std::size_t measure, int decimals) {
    return study.plan.grid.size() > 1 ? ResponseCharts(study, measure, decimals).html() : "";
}

}  // namespace simrun::output
