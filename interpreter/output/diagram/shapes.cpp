#include "output/diagram/shapes.hpp"

#include <fmt/format.h>

#include <map>

namespace simrun::output {
namespace {

std::string box_path(double x, double y) {
    return fmt::format("M{0} {1}H{2}V{3}H{0}z", -x, -y, x, y);
}

std::string ellipse_path(double x, double y) {
    return fmt::format("M{0} 0A{1} {2} 0 0 1 {1} 0A{1} {2} 0 0 1 {0} 0z", -x, x, y);
}

}  // namespace

Shape shape_of(std::string_view verb) {
    using enum Shape::Body;
    static const std::map<std::string_view, Shape> shapes{
        {"GENERATE", {arch}},
        {"TERMINATE", {oval}},
        {"SEIZE", {box, "m0 12h26l-13-24z"}},
        {"RELEASE", {box, "m0-12h26l-13 24z"}},
        {"PREEMPT", {box, "m0 12h26l-13-24zm7-4h12l-6-11z"}},
        {"RETURN", {box, "m0-12h26l-13 24zm7 4h12l-6 11z"}},
        {"QUEUE", {box, "m0 10a12 12 0 0 1 24 0a12 12 0 0 1-24 0z"}},
        {"DEPART", {box, "m0-10a12 12 0 0 1 24 0a12 12 0 0 1-24 0z"}},
        {"ENTER", {box, "m0 12a13 18 0 0 1 26 0z"}},
        {"LEAVE", {box, "m0-12a13 18 0 0 0 26 0z"}},
        {"LINK", {box, "m0 2h22v20h-22z"}},
        {"UNLINK", {box, "m0-22h22v20h-22z"}},
        {"LOGIC", {box, "m0-10h20v20h-20z"}},
        {"TABULATE", {box, "m0 14v-12h8v-14h8v20h8v6z"}},
        {"TEST", {diamond}},
        {"GATE", {diamond}},
        {"TRANSFER", {diamond}},
        {"LOOP", {diamond}},
        {"ASSIGN", {rounded}},
        {"SAVEVALUE", {rounded}},
        {"MSAVEVALUE", {rounded}},
        {"SPLIT", {widening}},
        {"ASSEMBLE", {narrowing}},
        {"GATHER", {narrowing}},
    };
    const auto found = shapes.find(verb);
    return found == shapes.end() ? Shape{} : found->second;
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

}  // namespace simrun::output
