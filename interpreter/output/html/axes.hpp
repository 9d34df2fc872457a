// The frame, scales and marks that all charts share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "namespaces.hpp"

namespace simrun::output {

inline constexpr double chart_width = 520;
inline constexpr double chart_height = 200;
inline constexpr double chart_left = 64;
inline constexpr double chart_right = chart_width - 28;
inline constexpr double chart_top = 10;
inline constexpr double chart_bottom = chart_height - 24;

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

std::string mark_below(double x, double y, double value);
std::string marks_below(const Axis& x, double y, double least_step = 0);
std::string level_marks(const Axis& y, double least_step = 0);

// An HTML figure. The title is plain text, and `facts` is HTML.
std::string framed(std::string_view title, std::string_view facts, std::string_view drawing, double width = chart_width,
                   double height = chart_height);

}  // namespace simrun::output
