#include "output/diagram/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "output/html/markup.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

constexpr double gap_beside_bar = 5;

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

// `narrowing` gives the share of the shape's width that is left at a distance from its middle.
template <class Narrowing>
double width_for(const std::vector<Figure::Line>& lines, Narrowing narrowing) {
    double width = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const double reach = std::abs(middle_of_line(i, lines.size())) + 5;
        width = std::max(width, character_width * count_characters(lines[i].text) / narrowing(reach));
    }
    return width;
}

double width_for(const std::vector<Figure::Line>& lines) {
    return width_for(lines, [](double /*reach*/) { return 1; });
}

double diameter_for(const std::vector<Figure::Line>& lines) {
    double diameter = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        diameter = std::max(diameter, std::hypot(character_width * count_characters(lines[i].text),
                                                 2 * std::abs(middle_of_line(i, lines.size())) + 10));
    }
    return diameter;
}

std::string drawn_lines(const std::vector<Figure::Line>& lines) {
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        text += fmt::format("<text{} y='{}'>{}</text>",
                            lines[i].style.empty() ? "" : fmt::format(" class='{}'", lines[i].style),
                            middle_of_line(i, lines.size()) + 4, escaped(lines[i].text));
    }
    return text;
}

}  // namespace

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
