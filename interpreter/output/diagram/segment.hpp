// Figures that arrows join into one piece, once they have their places. It is drawn on its own, so that a page can set
// as many side by side as fit.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "output/diagram/figure.hpp"
#include "output/diagram/graphviz.hpp"

namespace simrun::output {

struct Box {
    double left;
    double top;
    double right;
    double bottom;

    static Box around(Layout::Point centre, double width, double height);
    [[nodiscard]] double width() const { return right - left; }
    [[nodiscard]] double height() const { return bottom - top; }
    [[nodiscard]] bool meets(const Box& other) const;
    void include(const Box& other);
};

class Segment {
public:
    struct Spot {
        const Figure* figure;
        Layout::Point centre;
    };
    struct Arrow {
        std::size_t from;  // spots
        std::size_t to;
        Layout::Route route;
        std::string label;
        bool is_dashed = false;
        Layout::Point label_anchor = {};  // the middle of its baseline, which the segment chooses

        // Points all along it.
        [[nodiscard]] std::vector<Layout::Point> track() const;
        // As SVG paths.
        [[nodiscard]] std::string way() const;
        [[nodiscard]] std::string head() const;
    };

    // The figures must outlive it.
    Segment(std::vector<Spot> spots, std::vector<Arrow> arrows);

    [[nodiscard]] const Box& bounds() const { return bounds_; }
    [[nodiscard]] const std::vector<Spot>& spots() const { return spots_; }
    [[nodiscard]] const std::vector<Arrow>& arrows() const { return arrows_; }
    // All that lies in this part of it, as the content of an <svg>.
    [[nodiscard]] std::string svg(const Box& part) const;
    // From top to bottom. No figure or label lies in two, so a printed page may end after any. There is only one if it
    // all fits on a sheet.
    [[nodiscard]] std::vector<Box> bands() const;

private:
    struct Mark {
        Box bounds;
        std::string svg;
    };

    void lead_to_bar(std::size_t spot, int side);
    void lead_from_body(Arrow& arrow) const;
    void add_label(Arrow& arrow, const std::vector<Layout::Point>& track);
    [[nodiscard]] int clashes(const Box& label) const;

    std::vector<Spot> spots_;
    std::vector<Arrow> arrows_;
    std::vector<std::vector<Layout::Point>> tracks_;  // by arrow: points all along it
    std::vector<Mark> lines_;                         // by arrow
    std::vector<Mark> solids_;                        // by spot, and then the labels
    Box bounds_{};
};

}  // namespace simrun::output
