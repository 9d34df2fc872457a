#include "output/html/study_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <vector>

#include "output/html/axes.hpp"
#include "output/html/markup.hpp"
#include "output/text/figures.hpp"

namespace simrun::output {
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
