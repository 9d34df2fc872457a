// The checks, one family to a file. Each stays silent where it cannot tell, because people stop reading warnings
// that are often false.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/graph/model.hpp"
#include "source/diagnostic.hpp"

namespace simrun::analysis {

// What the checks share: the model, what follows from its graph, and the findings so far.
class Inspection {
public:
    explicit Inspection(const Model& inspected)
        : model(inspected), means(inspected.outline.definitions), reach_(inspected.flow.reach()) {}

    const Model& model;
    Means means;

    [[nodiscard]] std::string_view text(Span span) const { return model.vocabulary.sources.text(span); }
    [[nodiscard]] bool is_reachable(BlockNumber block) const { return reach_[block] != FlowGraph::Reach::never; }

    // The same for all ways to write one entity of a kind. Empty if the entity is computed.
    std::string key_of(const Specifier& entity);

    // The same for a statement of a component in all its instances.
    using Origin = std::pair<std::string_view, std::uint32_t>;
    [[nodiscard]] Origin origin_of(Span span) const { return {model.vocabulary.sources.name(span.file), span.begin}; }

    // A finding in a component is kept for its first instance only.
    void warn(Code code, Span span, std::string message, std::string help, std::vector<Note> notes = {},
              std::optional<Fix> fix = {});
    Diagnostics take_findings() { return std::move(findings_); }

private:
    static constexpr std::size_t max_findings = 100;  // a user would not read more

    std::vector<FlowGraph::Reach> reach_;
    Diagnostics findings_;
    std::set<std::pair<Origin, std::string>> found_;
};

// Some searches take quadratic time in a huge model. A check gives up after this many steps, about a second's work.
class Effort {
public:
    bool spend(std::size_t steps = 1) { return (spent_ += steps) <= most; }

private:
    static constexpr std::size_t most = 10'000'000;
    std::size_t spent_ = 0;
};

// A * that was meant to multiply, and a name that is used once and is nearly another.
void check_spelling(Inspection& inspection);

// An entity that is taken and not given back, or made unavailable for ever.
void check_pairs(Inspection& inspection);

// Blocks that no transaction reaches, paths that lead nowhere, and runs that cannot end.
void check_routes(Inspection& inspection);

// A facility or storage that is given more work than it can do.
void check_loads(Inspection& inspection);

}  // namespace simrun::analysis
