#include "apps/web/module/breakpoint_list.hpp"

#include <utility>

#include "apps/web/module/loaded_model.hpp"

namespace simrun::apps {

BreakpointList::BreakpointList(const Program& model, Session& session) : model_(model), session_(session) {
    session.breakpoints().on_failure = [this](const Breakpoint& breakpoint, const RunError& error) {
        faults_.push_back({{"id", breakpoint.number}, {"kind", "failed"}, {"text", error.what()}});
    };
}

void BreakpointList::set(const Json& list) {
    if (list == list_) {
        return;
    }
    list_ = list;
    faults_.clear();
    parts_.clear();
    session_.breakpoints().remove_if([](const Breakpoint& each) { return each.number != 0; });
    for (const Json& each : list) {
        const Count id = each.at("id");
        if (each.at("kind") == "line") {
            add_on_line(id, each.at("file"), each.at("line"));
        } else if (each.at("kind") == "condition") {
            add_on_condition(id, each.at("text"));
        } else if (const Time time = each.at("time"); time > session_.run().now() || session_.moves() == 0) {
            session_.breakpoints().add({.time = time, .number = id});
        }
    }
}

// A line of a component stands for all its instances.
void BreakpointList::add_on_line(Count id, const std::string& file, std::size_t line) {
    const SourceMap& sources = model_.vocabulary.sources;
    const auto is_there = [&](Span span) {
        return sources.name(span.file) == file && sources.position(span).line == line;
    };
    bool has_target = false;
    for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
        if (is_there(model_.block(block).span)) {
            session_.breakpoints().add({.block = block, .number = id});
            has_target = true;
        }
    }
    const auto add_parts = [&](const auto& parts) {
        for (const auto& part : parts) {
            if (part.label.name != no_name && is_there(part.label.span)) {
                parts_[model_.vocabulary.symbols.text(part.label.name)] = id;
                has_target = true;
            }
        }
    };
    add_parts(model_.net.readers);
    add_parts(model_.net.events);
    if (!has_target) {
        faults_.push_back({{"id", id}, {"kind", "idle"}, {"text", ""}});
    }
}

void BreakpointList::add_on_condition(Count id, const std::string& text) {
    const std::string origin = "(condition)";
    // It is tried apart first, since the session would put an error among the run's own messages.
    if (MessageList messages; !probe(model_, session_.vocabulary(), origin, text, messages).is_given()) {
        const Json& message = messages.messages.at(0);
        const std::string help = message.at("help");
        faults_.push_back({{"id", id},
                           {"kind", "wrong"},
                           {"text", message.at("text").get<std::string>() + (help.empty() ? "" : "; " + help)}});
        return;
    }
    Breakpoint breakpoint{.condition = session_.probe(origin, text), .number = id};
    try {
        // One that is true already has not become true.
        breakpoint.was_true = session_.moves() > 0 && peek(session_.run(), breakpoint.condition).number() != 0;
    } catch (const RunError&) {
        breakpoint.was_true = false;
    }
    session_.breakpoints().add(std::move(breakpoint));
}

bool BreakpointList::pauses_before(Run& /*run*/, const Next& next) {
    const Entity* part = parts_.empty() || passed_ == session_.moves() ? nullptr : session_.next_in_net().part;
    if (part == nullptr || !parts_.contains(part->name())) {
        return false;
    }
    part_hit_ = parts_.at(part->name());
    pass();
    session_.breakpoints().note_other_pause(next);
    return true;
}

Json BreakpointList::take_hits() {
    Json ids = Json::array();
    for (const Breakpoint& hit : session_.breakpoints().hits()) {
        if (hit.number != 0) {
            ids.push_back(hit.number);
        }
    }
    if (part_hit_ != 0) {
        ids.push_back(std::exchange(part_hit_, 0));
    }
    return ids;
}

}  // namespace simrun::apps
