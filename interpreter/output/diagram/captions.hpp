// What the figures of a diagram say: each part's statement, and its counts if there has been a run.
#pragma once

#include <string>

#include "output/diagram/figure.hpp"
#include "output/diagram/levels.hpp"
#include "session/result.hpp"

namespace simrun::output {

// The text on one line. Inside an instance it has the caller's name for each port, and the argument for each parameter.
std::string wording(const Model& model, Span span);

class Captions {
public:
    // The result may be null. All three must outlive it. Live captions have no result, and leave room for an animation.
    Captions(const Model& model, const Structure& structure, const Result* result, bool are_live = false)
        : model_(model), structure_(structure), result_(result), are_live_(are_live) {}

    // Only a connector has a target.
    [[nodiscard]] Figure figure(const Level::Node& node) const;
    [[nodiscard]] const WrittenStatement& statement(const Level::Node& node) const;
    // What stands by an arrow: the number of an input or an output, or the share of a branch.
    [[nodiscard]] std::string label(const Level::Node& from, const Level::Node& to, const Structure::Link& link) const;

private:
    [[nodiscard]] Figure block(const Structure::Part& part, const std::string& name) const;
    [[nodiscard]] Figure place(const Structure::Part& part, const std::string& name) const;
    [[nodiscard]] Figure transition(const Structure::Part& part, const std::string& name) const;
    [[nodiscard]] Figure part(const Structure::Part& part, bool is_outside) const;
    [[nodiscard]] Figure instance(const Structure::Instance& instance) const;
    [[nodiscard]] Figure pile(const Level::Node& node) const;
    [[nodiscard]] Figure connector(const Level::Node& node) const;
    [[nodiscard]] std::string share(const Structure::Part& from, const Structure::Part& to) const;

    [[nodiscard]] std::string tooltip(const WrittenStatement& statement) const;
    [[nodiscard]] Count content(const Structure::Part& part) const;
    // A net has no rows until the first START.
    [[nodiscard]] bool has_net_counts() const { return result_ != nullptr && !result_->places.empty(); }

    const Model& model_;
    const Structure& structure_;
    const Result* result_;
    bool are_live_;
};

}  // namespace simrun::output
