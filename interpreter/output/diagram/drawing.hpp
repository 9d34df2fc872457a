// The levels of a diagram, with a place for every figure.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "output/diagram/captions.hpp"
#include "output/diagram/graphviz.hpp"
#include "output/diagram/segment.hpp"

namespace simrun::output {

// What a diagram is drawn for. The defaults suit paper.
struct Medium {
    bool is_live = false;   // its figures leave room for counts and tokens that change
    double row_gap = 0.36;  // in inches
    double figure_gap = 0.25;
    Cutting cutting = {};
};

class Drawing {
public:
    // An instance's box leads to its level. With `links_lines`, any other figure leads to its line in the listing.
    // The result may be null. Throws LayoutError.
    Drawing(const Model& model, const Result* result, bool links_lines, LayoutEngine& engine,
            const Medium& medium = {});
    Drawing(const Drawing&) = delete;
    Drawing& operator=(const Drawing&) = delete;

    [[nodiscard]] const Structure& structure() const { return structure_; }
    // By instance, for those that are drawn. So they are in text order, and the model's own level is first.
    [[nodiscard]] const std::map<std::size_t, std::vector<Segment>>& levels() const { return segments_; }
    // What a figure of one of its segments stands for.
    [[nodiscard]] const Level::Node& node_of(const Figure& figure) const { return nodes_[&figure - figures_.data()]; }
    [[nodiscard]] const WrittenStatement& statement_of(const Figure& figure) const {
        return captions_.statement(node_of(figure));
    }

private:
    void add_figures(const Level& level, const SourceMap* listed);
    [[nodiscard]] std::string request_for(const std::vector<Level>& levels) const;
    bool find_rising_arcs(const Layout& layout);
    [[nodiscard]] std::string request(const Level& level) const;
    void add_segments(const Level& level, const Layout& layout);

    Medium medium_;
    Structure structure_;
    Captions captions_;
    std::vector<Figure> figures_;              // of all levels; the index is the name in Graphviz
    std::vector<Level::Node> nodes_;           // by figure
    std::map<std::size_t, int> first_figure_;  // by instance
    std::set<Level::Ends> rising_;             // by figures
    std::map<std::size_t, std::vector<Segment>> segments_;
};

std::string instance_anchor(std::size_t instance);

}  // namespace simrun::output
