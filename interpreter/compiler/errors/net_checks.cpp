// The errors in a net that no single statement shows.
#include <fmt/format.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <string>
#include <utility>
#include <vector>

#include "compiler/context.hpp"
#include "engine/nets/net_plan.hpp"

namespace simrun::compiler {
namespace {

class NetChecker {
public:
    explicit NetChecker(Context& context) : context_(context), plan_(context.net) {}

    void check() {
        define_all(plan_.places, "place", places_);
        define_all(plan_.readers, "transition", transitions_);
        define_all(plan_.events, "event", events_);
        define_all(plan_.gauges, "watch", gauges_);
        for (const NetPlan::Reader& reader : plan_.readers) {
            check_places(reader.inputs);
            check_places(reader.outputs);
            claim_inputs(reader);
        }
        check_operator_inputs();
        check_sites();
    }

private:
    using Spans = boost::unordered_flat_map<NameId, Span>;

    [[nodiscard]] const std::string& text(const WrittenName& written) const {
        return context_.symbols().text(written.name);
    }
    [[nodiscard]] std::size_t line(Span span) const { return context_.vocabulary.sources.position(span).line; }

    void error(Span span, std::string message, std::string help = {}, Code code = Code::net_error) {
        context_.error(span, std::move(message), std::move(help), code);
    }

    template <class Part>
    void define_all(const std::vector<Part>& parts, std::string_view noun, Spans& defined) {
        for (const Part& part : parts) {
            if (part.label.name == no_name) {
                continue;
            }
            if (const auto [first, added] = defined.emplace(part.label.name, part.label.span); !added) {
                error(part.label.span,
                      fmt::format("{} {} is defined twice; first on line {}", noun, text(part.label),
                                  line(first->second)),
                      "rename one of the two", Code::duplicate_name);
            }
        }
    }

    void check_places(const std::vector<WrittenName>& list) {
        boost::unordered_flat_set<NameId> seen;
        for (const WrittenName& place : list) {
            if (place.name == no_name || context_.damaged.contains(place.name)) {
                continue;
            }
            if (!places_.contains(place.name)) {
                error(place.span, fmt::format("{0} is not a place; define it with \"{0} PLACE\"", text(place)),
                      context_.help_for(text(place)));
            } else if (list.size() > 1 && !seen.insert(place.name).second) {
                error(place.span, fmt::format("place {} is in this list twice", text(place)));
            }
        }
    }

    void claim_inputs(const NetPlan::Reader& reader) {
        for (const WrittenName& input : reader.inputs) {
            // Readers are in text order, so one that has an alternative in the last has one in all before that.
            const NetPlan::Reader*& last = readers_.emplace(input.name, &reader).first->second;
            const NetPlan::Reader& first = *last;
            if (reader.choice_against(first) != nullptr) {
                last = &reader;
            } else if (&first != &reader && places_.contains(input.name)) {
                error(input.span,
                      fmt::format("place {} is already read by {} (line {}); share it through an X transition",
                                  text(input), first.label.name == no_name ? first.verb : text(first.label),
                                  line(first.label.span)));
            }
        }
    }

    void check_operator_inputs() {
        for (const WrittenName& input : plan_.operator_inputs) {
            if (input.name == no_name || context_.damaged.contains(input.name)) {
                continue;
            }
            if (places_.contains(input.name) == events_.contains(input.name)) {
                error(input.span, fmt::format("{} must be either a place or an event", text(input)),
                      "an operator can only add a token or schedule an event");
            } else if (text(input) == "HALT") {
                error(input.span, "an operator's HALT ends the run, so it cannot name an input");
            }
        }
    }

    void check_sites() {
        for (const WrittenName& site : context_.sites) {
            const bool is_place = places_.contains(site.name);
            const BlockNumber block = context_.symbols().labelled_block(site.name);
            if (block != no_block && context_.flow[block].shape == BlockShape::diamond) {
                context_.warn(site.span, fmt::format("a transaction that waits at {} is not yet in it", text(site)),
                              "name the block before it; if need be, put an ADVANCE 0 there");
            }
            if (context_.damaged.contains(site.name) || block != no_block) {
                continue;
            }
            if (is_place && transitions_.contains(site.name)) {
                error(site.span, fmt::format("{} is both a place and a transition", text(site)),
                      "rename one of the two");
            } else if (!is_place && !transitions_.contains(site.name)) {
                error(site.span, fmt::format("no block, place or transition is named {}", text(site)),
                      "put this name in front of the ADVANCE, PLACE or TRANSITION where the transactions are",
                      Code::undefined_name);
            }
        }
    }

    Context& context_;
    const NetPlan& plan_;
    Spans places_;
    Spans transitions_;
    Spans events_;
    Spans gauges_;
    boost::unordered_flat_map<NameId, const NetPlan::Reader*> readers_;  // by place
};

}  // namespace

void check_net(Context& context) {
    NetChecker(context).check();
}

}  // namespace simrun::compiler
