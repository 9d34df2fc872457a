#include "output/diagram/segment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace simrun::output {
namespace {

constexpr double head_length = 7;

double distance(Layout::Point a, Layout::Point b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

Layout::Point between(Layout::Point a, Layout::Point b, double share) {
    return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
}

bool meets_diamond(const Box& box, const Box& diamond) {
    const double x = std::midpoint(diamond.left, diamond.right);
    const double y = std::midpoint(diamond.top, diamond.bottom);
    return std::abs(std::clamp(x, box.left, box.right) - x) / diamond.width() +
               std::abs(std::clamp(y, box.top, box.bottom) - y) / diamond.height() <
           0.5;
}

std::string drawn_arrow(const Segment::Arrow& arrow) {
    return fmt::format("<path class='way{}' d='{}'/><path class='head' d='{}'/>\n", arrow.is_dashed ? " dashed" : "",
                       arrow.way(), arrow.head());
}

}  // namespace

// A point every few units, by de Casteljau's construction.
std::vector<Layout::Point> Segment::Arrow::track() const {
    std::vector<Layout::Point> points{route.front()};
    for (std::size_t i = 0; i + 3 < route.size(); i += 3) {
        const Layout::Point* p = &route[i];
        const int steps =
            static_cast<int>((distance(p[0], p[1]) + distance(p[1], p[2]) + distance(p[2], p[3])) / 4) + 1;
        for (int step = 1; step <= steps; ++step) {
            const double t = 1.0 * step / steps;
            const Layout::Point middle = between(p[1], p[2], t);
            points.push_back(
                between(between(between(p[0], p[1], t), middle, t), between(middle, between(p[2], p[3], t), t), t));
        }
    }
    return points;
}

std::string Segment::Arrow::way() const {
    std::string line;
    for (std::size_t i = 0; i < route.size(); ++i) {
        line += fmt::format("{}{:.1f} {:.1f}", "MC "[std::min<std::size_t>(i, 2)], route[i].x, route[i].y);
    }
    return line;
}

// Graphviz ends a route where the head begins.
std::string Segment::Arrow::head() const {
    const std::vector<Layout::Point> points = track();
    const Layout::Point end = points.back();
    const auto before = std::find_if(points.rbegin(), points.rend() - 1,
                                     [&](Layout::Point point) { return distance(point, end) > 0.5; });
    const double angle = std::atan2(end.y - before->y, end.x - before->x);
    const double x = std::cos(angle);
    const double y = std::sin(angle);
    return fmt::format("M{:.1f} {:.1f}l{:.1f} {:.1f} {:.1f} {:.1f}z", end.x + head_length * x, end.y + head_length * y,
                       -head_length * x - 3 * y, -head_length * y + 3 * x, 6 * y, -6 * x);
}

Box Box::around(Layout::Point centre, double width, double height) {
    return {centre.x - width / 2, centre.y - height / 2, centre.x + width / 2, centre.y + height / 2};
}

bool Box::meets(const Box& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
}

void Box::include(const Box& other) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
}

Segment::Segment(std::vector<Spot> spots, std::vector<Arrow> arrows)
    : spots_(std::move(spots)), arrows_(std::move(arrows)) {
    for (std::size_t i = 0; i < spots_.size(); ++i) {
        const auto& [figure, centre] = spots_[i];
        solids_.push_back(
            {Box::around(centre, figure->reserved_width(), figure->height), figure->svg(centre.x, centre.y)});
        if (figure->is_bar()) {
            lead_to_bar(i, -1);
            lead_to_bar(i, 1);
        }
    }
    bounds_ = solids_.front().bounds;
    for (Arrow& arrow : arrows_) {
        lead_from_body(arrow);
        const std::vector<Layout::Point>& track = tracks_.emplace_back(arrow.track());
        Box reach = Box::around(track.back(), 2 * head_length, 2 * head_length);
        for (const Layout::Point& point : track) {
            reach.include(Box::around(point, 2, 2));
        }
        lines_.push_back({reach, drawn_arrow(arrow)});
        bounds_.include(reach);
    }
    for (std::size_t i = 0; i < arrows_.size(); ++i) {
        add_label(arrows_[i], tracks_[i]);
    }
    for (const Mark& solid : solids_) {
        bounds_.include(solid.bounds);
    }
    constexpr double margin = 4;
    bounds_ = {std::floor(bounds_.left - margin), std::floor(bounds_.top - margin), std::ceil(bounds_.right + margin),
               std::ceil(bounds_.bottom + margin)};
}

// Graphviz brings all the arcs on one side of a transition to one point, at the edge of its space. This spreads them
// along the bar. The side is -1 for above, and 1 for below.
void Segment::lead_to_bar(std::size_t spot, int side) {
    const Layout::Point centre = spots_[spot].centre;
    std::vector<Arrow*> arcs;
    for (Arrow& arrow : arrows_) {
        const Layout::Point end = arrow.to == spot ? arrow.route.back() : arrow.route.front();
        if ((arrow.to == spot || arrow.from == spot) && side * (end.y - centre.y) > 0) {
            arcs.push_back(&arrow);
        }
    }
    const auto turn_those_leaving = [&] {
        for (Arrow* arc : arcs) {
            if (arc->from == spot) {
                std::ranges::reverse(arc->route);
            }
        }
    };
    turn_those_leaving();
    std::ranges::stable_sort(arcs, {}, [](const Arrow* arc) {
        const std::vector<Layout::Point> track = arc->track();
        constexpr std::size_t steps_back = 12;
        return track[track.size() - std::min(track.size(), steps_back)].x;
    });
    for (std::size_t i = 0; i < arcs.size(); ++i) {
        Layout::Route& route = arcs[i]->route;
        const Layout::Point end{centre.x + bar_width * ((i + 0.5) / arcs.size() - 0.5),
                                centre.y + side * (bar_height / 2 + (arcs[i]->to == spot ? head_length : 0))};
        // Arcs to and from one place come on the same line, so they move apart all the way.
        const bool has_twin = std::ranges::any_of(
            arcs, [&](const Arrow* arc) { return arc->from == arcs[i]->to && arc->to == arcs[i]->from; });
        const double shift = end.x - route.back().x;
        std::for_each(has_twin ? route.begin() : route.end() - 2, route.end(),
                      [&](Layout::Point& point) { point.x += shift; });
        route.insert(route.end(), {route.back(), end, end});
    }
    turn_those_leaving();
}

// Graphviz starts an arrow at the edge of the space kept for a badge, which may be off the block.
void Segment::lead_from_body(Arrow& arrow) const {
    const auto& [figure, centre] = spots_[arrow.from];
    const Layout::Point start = arrow.route.front();
    if (const double reach = std::abs(start.x - centre.x); !figure->shape.badge.empty() && reach > figure->width / 2) {
        const Layout::Point edge = between(centre, start, figure->width / 2 / reach);
        arrow.route.insert(arrow.route.begin(), {edge, edge, start});
    }
}

// Beside the arrow, at the first place where it touches nothing, starting from the end that it tells about.
void Segment::add_label(Arrow& arrow, const std::vector<Layout::Point>& track) {
    if (arrow.label.empty()) {
        return;
    }
    constexpr std::size_t places_to_try = 40;
    const double width = character_width * arrow.label.size() + 4;
    const double height = line_height - 1;
    // On the side away from the other arrows of its figure, it is plain which arrow is meant.
    const bool is_at_head = spots_[arrow.to].figure->is_bar();
    const double offset =
        is_at_head ? track.back().x - spots_[arrow.to].centre.x : track.front().x - spots_[arrow.from].centre.x;
    const int outwards = offset > 2 ? 1 : -1;
    Layout::Point best;
    int fewest = std::numeric_limits<int>::max();
    for (std::size_t i = 0; i < std::min(track.size(), places_to_try) && fewest > 0; ++i) {
        const Layout::Point on = track[is_at_head ? track.size() - 1 - i : i];
        for (const auto& [x, y] : {std::pair(1, 0), {1, -1}, {1, 1}, {-1, 0}, {-1, -1}, {-1, 1}, {0, -1}, {0, 1}}) {
            const Layout::Point centre{on.x + outwards * x * (width / 2 + 3), on.y + y * (height / 2 + 3)};
            if (const int count = clashes(Box::around(centre, width, height)); count < fewest) {
                fewest = count;
                best = centre;
            }
        }
    }
    arrow.label_anchor = {best.x, best.y + 4};
    solids_.push_back(
        {Box::around(best, width, height), fmt::format("<text class='count' x='{:.0f}' y='{:.0f}'>{}</text>\n",
                                                       arrow.label_anchor.x, arrow.label_anchor.y, arrow.label)});
}

int Segment::clashes(const Box& label) const {
    constexpr int cost_of_covering = 100;
    int count = 0;
    for (std::size_t i = 0; i < solids_.size(); ++i) {
        const bool is_diamond = i < spots_.size() && spots_[i].figure->shape.body == Shape::Body::diamond;
        const Box& solid = solids_[i].bounds;
        count += (is_diamond ? meets_diamond(label, solid) : solid.meets(label)) ? cost_of_covering : 0;
    }
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        if (lines_[i].bounds.meets(label)) {
            count += std::ranges::count_if(tracks_[i],
                                           [&](Layout::Point point) { return Box::around(point, 4, 4).meets(label); });
        }
    }
    return count;
}

std::string Segment::svg(const Box& part) const {
    std::string text;
    for (const std::vector<Mark>* marks : {&lines_, &solids_}) {
        for (const Mark& mark : *marks) {
            text += mark.bounds.meets(part) ? mark.svg : "";
        }
    }
    return text;
}

std::vector<Box> Segment::bands() const {
    constexpr double sheet_height = 950;
    if (bounds_.height() <= sheet_height) {
        return {bounds_};
    }
    // An arrow is drawn again in each band that it crosses, so a very tall segment gets taller bands.
    constexpr int most_bands = 60;
    const double least_height = std::max(200.0, bounds_.height() / most_bands);
    std::vector<Box> taken;
    taken.reserve(solids_.size());
    for (const Mark& solid : solids_) {
        taken.push_back(solid.bounds);
    }
    std::ranges::sort(taken, {}, &Box::top);
    std::vector<Box> bands{bounds_};
    double lowest = bounds_.top;
    for (const Box& next : taken) {
        const double cut = std::ceil(lowest) + 1;
        if (cut + 1 < next.top && cut - bands.back().top > least_height && bounds_.bottom - cut > least_height) {
            bands.back().bottom = cut;
            bands.push_back({bounds_.left, cut, bounds_.right, bounds_.bottom});
        }
        lowest = std::max(lowest, next.bottom);
    }
    return bands;
}

}  // namespace simrun::output
