#include "output/diagram/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "output/html/markup.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

std::string box_path(double x, double y) {
    return fmt::format("M{0} {1}H{2}V{3}H{0}z", -x, -y, x, y);
}

std::string ellipse_path(double x, double y) {
    return fmt::format("M{0} 0A{1} {2} 0 0 1 {1} 0A{1} {2} 0 0 1 {0} 0z", -x, x, y);
}

// The bytes of the first line, which ends after a comma or an operator if one is near its end.
std::size_t first_line_size(std::string_view text, std::size_t length) {
    std::string_view rest = text;
    for (std::size_t count = 0; count < length && !rest.empty(); ++count) {
        take_character(rest);
    }
    const std::size_t size = text.size() - rest.size();
    const std::size_t last_break = text.substr(0, size).find_last_of(", +-#/&|(");
    return rest.empty() || last_break == std::string_view::npos || last_break < size / 3 ? size : last_break + 1;
}

double middle_of_line(std::size_t index, std::size_t count) {
    return (index - (count - 1.0) / 2) * line_height;
}

double width_of(const Figure::Line& line) {
    return character_width * std::max<std::size_t>(count_characters(line.text), line.room);
}

// `narrowing` gives the share of the shape's width that is left at a distance from its middle.
template <class Narrowing>
double width_for(const std::vector<Figure::Line>& lines, Narrowing narrowing) {
    double width = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const double reach = std::abs(middle_of_line(i, lines.size())) + 5;
        width = std::max(width, width_of(lines[i]) / narrowing(reach));
    }
    return width;
}

double width_for(const std::vector<Figure::Line>& lines) {
    return width_for(lines, [](double /*reach*/) { return 1; });
}

double diameter_for(const std::vector<Figure::Line>& lines) {
    double diameter = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        diameter =
            std::max(diameter, std::hypot(width_of(lines[i]), 2 * std::abs(middle_of_line(i, lines.size())) + 10));
    }
    return diameter;
}

std::string drawn_lines(const std::vector<Figure::Line>& lines) {
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        text += fmt::format("<text{} y='{}'>{}</text>",
                            lines[i].style.empty() ? "" : fmt::format(" class='{}'", lines[i].style),
                            baseline(i, lines.size()), escaped(lines[i].text));
    }
    return text;
}

}  // namespace

double baseline(std::size_t index, std::size_t count) {
    return middle_of_line(index, count) + 4;
}

Shape shape_of(BlockShape shape) {
    using Body = Shape::Body;
    switch (shape) {
    case BlockShape::box:
        return {Body::box};
    case BlockShape::arch:
        return {Body::arch};
    case BlockShape::oval:
        return {Body::oval};
    case BlockShape::diamond:
        return {Body::diamond};
    case BlockShape::rounded:
        return {Body::rounded};
    case BlockShape::widening:
        return {Body::widening};
    case BlockShape::narrowing:
        return {Body::narrowing};
    case BlockShape::triangle_up:
        return {Body::box, "m0 12h26l-13-24z"};
    case BlockShape::triangle_down:
        return {Body::box, "m0-12h26l-13 24z"};
    case BlockShape::double_triangle_up:
        return {Body::box, "m0 12h26l-13-24zm7-4h12l-6-11z"};
    case BlockShape::double_triangle_down:
        return {Body::box, "m0-12h26l-13 24zm7 4h12l-6 11z"};
    case BlockShape::circle_low:
        return {Body::box, "m0 10a12 12 0 0 1 24 0a12 12 0 0 1-24 0z"};
    case BlockShape::circle_high:
        return {Body::box, "m0-10a12 12 0 0 1 24 0a12 12 0 0 1-24 0z"};
    case BlockShape::dome:
        return {Body::box, "m0 12a13 18 0 0 1 26 0z"};
    case BlockShape::bowl:
        return {Body::box, "m0-12a13 18 0 0 0 26 0z"};
    case BlockShape::square_low:
        return {Body::box, "m0 2h22v20h-22z"};
    case BlockShape::square_high:
        return {Body::box, "m0-22h22v20h-22z"};
    case BlockShape::square:
        return {Body::box, "m0-10h20v20h-20z"};
    case BlockShape::histogram:
        return {Body::box, "m0 14v-12h8v-14h8v20h8v6z"};
    }
    return {};
}

std::string outline_path(const Shape& shape, double width, double height) {
    const double x = width / 2;
    const double y = height / 2;
    constexpr double slant = 14;
    switch (shape.body) {
    case Shape::Body::arch:
        return fmt::format("M{} {}V-4A{} {} 0 0 1 {} -4V{}z", -x, y, x, y - 4, x, y);
    case Shape::Body::oval:
    case Shape::Body::connector:
    case Shape::Body::circle:
        return ellipse_path(x, y);
    case Shape::Body::rings:
        return ellipse_path(x, y) + ellipse_path(x - 3, y - 3);
    case Shape::Body::bar:
        return box_path(bar_width / 2, bar_height / 2);
    case Shape::Body::frame:
        return box_path(x, y) + box_path(x - 3, y - 3);
    case Shape::Body::pile:
        return box_path(x, y) + box_path(x - 3, y - 3) + box_path(x - 6, y - 6);
    case Shape::Body::diamond:
        return fmt::format("M{} 0L0 {}L{} 0L0 {}z", -x, -y, x, y);
    case Shape::Body::rounded:
        return fmt::format("M{0} {2}H{1}A{4} {3} 0 0 1 {1} {3}H{0}A{4} {3} 0 0 1 {0} {2}z", slant - x, x - slant, -y, y,
                           slant);
    case Shape::Body::widening:
        return fmt::format("M{} {}H{}L{} {}H{}z", slant - x, -y, x - slant, x, y, -x);
    case Shape::Body::narrowing:
        return fmt::format("M{} {}H{}L{} {}H{}z", -x, -y, x, x - slant, y, slant - x);
    default:
        return box_path(x, y) + (shape.badge.empty() ? "" : fmt::format("M{} 0{}", x, shape.badge));
    }
}

std::string_view graphviz_shape(const Shape& shape) {
    switch (shape.body) {
    case Shape::Body::arch:
        return "house";
    case Shape::Body::oval:
    case Shape::Body::circle:
    case Shape::Body::connector:
    case Shape::Body::rings:
        return "ellipse";
    case Shape::Body::diamond:
        return "diamond";
    case Shape::Body::widening:
        return "trapezium";
    case Shape::Body::narrowing:
        return "invtrapezium";
    default:
        return "box";
    }
}

void Figure::add_wrapped(std::string_view text, std::size_t length, std::size_t most) {
    for (; !text.empty() && most > 1; --most) {
        const std::size_t size = first_line_size(text, length);
        lines.push_back({std::string(text.substr(0, size))});
        text.remove_prefix(size);
    }
    if (!text.empty()) {
        lines.push_back({abridged(text, length)});
    }
}

void Figure::fit_to_text() {
    const double text_height = line_height * std::max(lines.size(), aside.size());
    const auto pointed = [&](double reach) { return 1 - 2 * reach / height; };
    const auto curved = [&](double reach) { return std::sqrt(1 - std::pow(2 * reach / height, 2)); };
    constexpr double least_width = 120;
    switch (shape.body) {
    case Shape::Body::connector:
        width = height = std::max(diameter_for(lines) + 4, 28.0);
        break;
    case Shape::Body::circle:
    case Shape::Body::rings:
        width = height = std::max(diameter_for(lines) + 12, 60.0);
        break;
    case Shape::Body::bar:
        height = std::max(text_height, 2 * line_height);
        width = bar_width + 2 * (gap_beside_bar + std::max(width_for(lines), width_for(aside)));
        break;
    case Shape::Body::diamond:
        height = std::max(2 * text_height, 70.0);
        width = std::max(width_for(lines, pointed) + 16, least_width);
        break;
    case Shape::Body::oval:
    case Shape::Body::arch:
        height = text_height + 22;
        width = std::max(width_for(lines, curved) + 16, least_width);
        break;
    case Shape::Body::frame:
    case Shape::Body::pile:
        height = text_height + 24;
        width = std::max(width_for(lines) + 28, least_width);
        break;
    default:
        height = text_height + 8;
        width = std::max(width_for(lines) + (shape.body == Shape::Body::box ? 16 : 32), least_width);
    }
    width = std::ceil(width);
    height = std::ceil(height);
}

std::string Figure::svg(double x, double y) const {
    const std::string words =
        !is_bar() ? drawn_lines(lines)
                  : fmt::format(
                        "<text class='letter' y='4'>{0}</text><g class='left' transform='translate(-{1})'>{2}</g>"
                        "<g class='right' transform='translate({1})'>{3}</g>",
                        letter, bar_width / 2 + gap_beside_bar, drawn_lines(lines), drawn_lines(aside));
    const std::string id_attribute = id.empty() ? "" : " id='" + id + "'";
    const std::string text =
        fmt::format("<g class='{}'{} transform='translate({:.1f} {:.1f})'><title>{}</title><path d='{}'/>{}</g>", style,
                    id_attribute, x, y, escaped(tooltip), outline_path(shape, width, height), words);
    return target.empty() ? text + "\n" : fmt::format("<a href='#{}'>{}</a>\n", target, text);
}

}  // namespace simrun::output
