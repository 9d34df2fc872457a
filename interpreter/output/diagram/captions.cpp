#include "output/diagram/captions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "output/html/markup.hpp"
#include "source/printable.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

// Wider figures would make a diagram too wide to print.
constexpr std::size_t max_line_characters = 24;
constexpr std::size_t max_tooltip_characters = 400;

// Copies a stretch of the source, and replaces the words that mean something else in its instance.
class Rewording {
public:
    Rewording(const Model& model, FileId file) : sources_(model.vocabulary.sources), outline_(model.outline) {
        if (const SourceMap::Instance* instance = sources_.instance(file)) {
            own_prefix_ = instance->name + ".";
        }
    }

    std::string copy(Span rest) {
        std::string text;
        if (const auto found = outline_.substitutions.find(rest.file); found != outline_.substitutions.end()) {
            const std::vector<Substitution>& all = found->second;
            auto next =
                std::ranges::lower_bound(all, rest.begin, {}, [](const Substitution& each) { return each.word.begin; });
            for (; next != all.end() && next->word.end <= rest.end; ++next) {
                text += sources_.text(Span{rest.file, rest.begin, next->word.begin});
                text += replacement(*next);
                rest.begin = next->word.end;
            }
        }
        return text.append(sources_.text(rest));
    }

private:
    // An argument that uses its own caller's parameter twice doubles at each level, so beyond this the names stay.
    static constexpr int max_arguments = 200;

    std::string replacement(const Substitution& substitution) {
        if (substitution.argument && ++arguments_ <= max_arguments) {
            const std::string value = copy(*substitution.argument);
            return substitution.needs_parentheses ? "(" + value + ")" : value;
        }
        const std::string_view written = sources_.text(substitution.word);
        return substitution.name == own_prefix_ + to_upper(written) ? std::string(written) : substitution.name;
    }

    const SourceMap& sources_;
    const Outline& outline_;
    std::string own_prefix_;
    int arguments_ = 0;
};

const BlockInfo& info_of(const Model& model, const Structure::Part& block) {
    return model.flow[static_cast<BlockNumber>(block.row + 1)];
}

std::string token_dots(Count tokens) {
    constexpr Count most_dots = 4;
    std::string dots;
    for (Count dot = 0; dot < tokens && dot < most_dots; ++dot) {
        dots += "●";
    }
    return tokens > most_dots ? fmt::format("{} ●", tokens) : dots;
}

std::string state_style(Count entries, Count content) {
    return content > 0 ? " holds" : entries == 0 ? " unused" : "";
}

// The end of a path says more than its start.
std::string abridged_name(std::string_view name) {
    std::string lead;
    while (abridged(name, max_line_characters) != name && name.find('.') != std::string_view::npos) {
        name.remove_prefix(name.find('.') + 1);
        lead = "…";
    }
    return lead + abridged(name, max_line_characters);
}

// Every figure gets a line for its counts. A place gets two more, for a row of numbered tokens.
void leave_room_for_animation(Figure& figure) {
    constexpr std::size_t room_in_block = 11;
    constexpr std::size_t room_for_count = 6;
    constexpr std::size_t room_for_tokens = 10;
    std::vector<Figure::Line>& lines = figure.lines;
    if (lines.back().style == "count") {
        lines.back().room = room_in_block;
        return;
    }
    if (figure.shape.body == Shape::Body::circle || figure.shape.body == Shape::Body::rings) {
        if (lines.front().style != "tokens") {
            lines.insert(lines.begin(), {"", "tokens"});
        }
        lines.front().room = room_for_tokens;
        std::rotate(lines.begin(), lines.begin() + 1, lines.end());
        lines.push_back({});
    }
    (figure.is_bar() ? figure.aside : lines).push_back({"", "count", room_for_count});
}

}  // namespace

std::string wording(const Model& model, Span span) {
    return with_single_spaces(printable(Rewording(model, span.file).copy(span)));
}

Figure Captions::figure(const Level::Node& node) const {
    using Kind = Level::Node::Kind;
    Figure figure = node.is_part()            ? part(structure_.parts[node.index], node.kind == Kind::outside_part)
                    : node.is_connector()     ? connector(node)
                    : node.kind == Kind::pile ? pile(node)
                                              : instance(structure_.instances[node.index]);
    if (are_live_ && !node.is_connector()) {
        leave_room_for_animation(figure);
    }
    figure.fit_to_text();
    return figure;
}

const WrittenStatement& Captions::statement(const Level::Node& node) const {
    return node.is_part() || node.is_connector() ? *structure_.parts[node.index].statement
                                                 : *structure_.instances[node.index].statement;
}

Figure Captions::part(const Structure::Part& part, bool is_outside) const {
    const std::string name = abridged_name(is_outside ? part.statement->full_label : part.statement->label);
    Figure figure = part.kind == Structure::Part::Kind::block   ? block(part, name)
                    : part.kind == Structure::Part::Kind::place ? place(part, name)
                                                                : transition(part, name);
    figure.style += is_outside ? " outside" : "";
    return figure;
}

Figure Captions::block(const Structure::Part& part, const std::string& name) const {
    const std::string verb(part.statement->verb);
    Figure figure{.shape = shape_of(info_of(model_, part).shape),
                  .style = "block",
                  .tooltip = fmt::format("Block {}, {}", part.row + 1, tooltip(*part.statement))};
    const std::string heading = name.empty() ? verb : name + ": " + verb;
    if (abridged(heading, max_line_characters) == heading) {
        figure.lines = {{heading, "verb"}};
    } else {
        figure.lines = {{name + ":", "verb"}, {verb, "verb"}};
    }
    figure.add_wrapped(wording(model_, part.statement->operands), max_line_characters, 3);
    figure.lines.back().text += part.computes ? " → ?" : "";
    if (result_ == nullptr) {
        figure.lines.push_back({fmt::format("#{}", part.row + 1), "count"});
        return figure;
    }
    const BlockRow& row = result_->blocks[part.row];
    const std::string here = row.current == 0 ? "" : fmt::format(", {} here", row.current);
    figure.lines.push_back({fmt::format("{} in{}", row.entries, here), "count"});
    figure.style += state_style(row.entries, row.current);
    return figure;
}

Figure Captions::place(const Structure::Part& part, const std::string& name) const {
    const NetPlan::Place& plan = model_.net.places[part.row];
    const std::string capacity = wording(model_, plan.capacity_span);
    const bool is_queue = !capacity.empty() && capacity != "1";
    Figure figure{.shape = {is_queue ? Shape::Body::rings : Shape::Body::circle},
                  .style = "place",
                  .tooltip = "Place, " + tooltip(*part.statement)};
    const Count tokens = has_net_counts() ? content(part) : plan.tokens.known();
    if (tokens > 0) {
        figure.lines.push_back({token_dots(tokens), "tokens"});
    }
    // A path is broken at its last dot, or the circle would be huge.
    const std::size_t last_dot = name.rfind('.');
    if (last_dot != std::string::npos) {
        figure.lines.push_back({name.substr(0, last_dot + 1), "verb"});
    }
    figure.lines.push_back({last_dot == std::string::npos ? name : name.substr(last_dot + 1), "verb"});
    if (is_queue) {
        figure.lines.push_back({"cap. " + abridged(capacity, 8)});
    }
    if (has_net_counts()) {
        const PlaceRow& row = result_->places[part.row];
        figure.lines.push_back({fmt::format("{} in", row.entries), "count"});
        figure.style += state_style(row.entries, row.content);
    }
    return figure;
}

Figure Captions::transition(const Structure::Part& part, const std::string& name) const {
    Figure figure{.shape = {Shape::Body::bar},
                  .lines = {{name, "verb"}},
                  .letter = std::string(1, part.reader->kind),
                  .style = "transition",
                  .tooltip = "Transition, " + tooltip(*part.statement)};
    figure.add_wrapped(wording(model_, part.reader->delay_span), 16, 2);
    if (has_net_counts()) {
        const TransitionRow& row = result_->transitions[part.row];
        figure.aside.push_back({fmt::format("{} fired", row.fired), "count"});
        if (row.interrupted > 0) {
            figure.aside.push_back({fmt::format("{} cut short", row.interrupted), "count"});
        }
        if (row.utilisation > 0) {
            figure.aside.push_back({fmt::format("{:.1f}% busy", 100 * row.utilisation), "count"});
        }
        figure.style += state_style(row.starts, row.busy ? 1 : 0);
    }
    return figure;
}

Figure Captions::instance(const Structure::Instance& instance) const {
    Figure figure{.shape = {Shape::Body::frame},
                  .lines = {{abridged_name(instance.statement->label), "verb"}},
                  .style = "instance",
                  .tooltip = "Instance, " + tooltip(*instance.statement)};
    figure.lines.push_back({abridged(instance.component(), max_line_characters)});
    Count inside = 0;
    for (std::size_t part = instance.first; part < instance.last; ++part) {
        inside += content(structure_.parts[part]);
    }
    if (inside > 0) {
        figure.lines.push_back({fmt::format("{} here", inside), "count"});
        figure.style += " holds";
    }
    return figure;
}

Figure Captions::pile(const Level::Node& node) const {
    const Structure::Instance& first = structure_.instances[node.index];
    return {.shape = {Shape::Body::pile},
            .lines = {{fmt::format("{} more", node.count), "verb"}, {abridged(first.component(), max_line_characters)}},
            .style = "instance",
            .tooltip = fmt::format("{} instances from {} on, and what joins them", node.count, first.name)};
}

Figure Captions::connector(const Level::Node& node) const {
    const Structure::Part& block = structure_.parts[node.index];
    const bool is_exit = node.kind == Level::Node::Kind::exit;
    Figure figure{.shape = {Shape::Body::connector},
                  .lines = {{std::to_string(block.row + 1)}},
                  .style = "connector",
                  .tooltip = fmt::format("To block {}, {}", block.row + 1, tooltip(*block.statement))};
    (is_exit ? figure.target : figure.id) = fmt::format("block-{}", block.row + 1);
    return figure;
}

std::string Captions::label(const Level::Node& from, const Level::Node& to, const Structure::Link& link) const {
    if (from.is_part() && (to.is_part() || to.is_connector())) {
        return link.label + share(structure_.parts[from.index], structure_.parts[to.index]);
    }
    // A number belongs to the transition, so it goes when that is folded away.
    const Level::Node& seen = from.is_part() ? from : to;
    const bool keeps_number = seen.is_part() && structure_.parts[seen.index].kind == Structure::Part::Kind::transition;
    return keeps_number && from.count == 1 && to.count == 1 ? link.label : "";
}

// The share that took one branch of a decision, where the entry counts can tell: it is the only way into its block.
std::string Captions::share(const Structure::Part& from, const Structure::Part& to) const {
    if (result_ == nullptr || structure_.has_computed_jump || from.ways_out < 2 || to.ways_in != 1 ||
        info_of(model_, from).shape != BlockShape::diamond) {
        return "";
    }
    const BlockRow& decision = result_->blocks[from.row];
    const Count left = decision.entries - decision.current;
    const Count arrived = result_->blocks[to.row].entries;
    // RESET counts those already in a block as entries, which can make more arrive than left.
    return left == 0 || arrived > left ? "" : fmt::format("{:.1f}%", 100.0 * arrived / left);
}

std::string Captions::tooltip(const WrittenStatement& statement) const {
    const SourceMap& sources = model_.vocabulary.sources;
    const std::string& file = sources.name(statement.span.file);
    return fmt::format("line {}{}: {}{} {}", sources.position(statement.span).line,
                       file == sources.name(0) ? "" : " of " + file,
                       statement.label.empty() ? "" : statement.full_label + " ", statement.verb,
                       abridged(wording(model_, statement.operands), max_tooltip_characters));
}

Count Captions::content(const Structure::Part& part) const {
    if (part.kind == Structure::Part::Kind::place && has_net_counts()) {
        return result_->places[part.row].content;
    }
    return part.kind == Structure::Part::Kind::block && result_ != nullptr ? result_->blocks[part.row].current : 0;
}

}  // namespace simrun::output
