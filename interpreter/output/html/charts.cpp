#include "output/html/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "output/html/axes.hpp"
#include "output/html/markup.hpp"
#include "source/decimal.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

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
    for (std::size_t first = 0, last = 0; first < Series::slice_count; first = last) {
        while (last < Series::slice_count && shade_of(last) == shade_of(first)) {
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
    for (std::size_t first = 0, last = 0; first < Series::slice_count; first = ++last) {
        while (last < Series::slice_count && series.slices()[last].is_known()) {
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

}  // namespace simrun::output
