#include "output/html/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "source/decimal.hpp"

namespace simrun::output {
namespace {

// A place that has room for one token and starts with it drives a source or a timer. It is always full and its
// transition always busy, though neither holds anything up.
bool is_timer(const NetPlan::Place& place) {
    return place.capacity.is_always(1) && place.tokens.is_always(1);
}

std::vector<PlaceRow> working_places(const Result& result, const NetPlan& net) {
    std::vector<PlaceRow> rows;
    for (std::size_t i = 0; i < result.places.size(); ++i) {
        if (!is_timer(net.places[i])) {
            rows.push_back(result.places[i]);
        }
    }
    return rows;
}

std::vector<TransitionRow> working_transitions(const Result& result, const NetPlan& net) {
    std::set<NameId> timers;
    for (const NetPlan::Place& place : net.places) {
        if (is_timer(place)) {
            timers.insert(place.label.name);
        }
    }
    std::vector<TransitionRow> rows;
    auto row = result.transitions.begin();
    for (const NetPlan::Reader& reader : net.readers) {
        if (reader.kind == 0 || row == result.transitions.end()) {
            continue;
        }
        if (!std::ranges::all_of(reader.inputs,
                                 [&](const WrittenName& input) { return timers.contains(input.name); })) {
            rows.push_back(*row);
        }
        ++row;
    }
    return rows;
}

void add_bottleneck(PageFrame& frame, const Result& result, const NetPlan& net) {
    std::string name;
    double highest = 0;
    const auto consider = [&](const auto& rows, const std::string& kind) {
        for (const auto& row : rows) {
            if (row.utilisation > highest) {
                highest = row.utilisation;
                name = kind + row.name;
            }
        }
    };
    consider(result.facilities, "Facility ");
    consider(result.storages, "Storage ");
    consider(working_transitions(result, net), "Transition ");
    if (!name.empty()) {
        frame.add_fact("Bottleneck", name, fixed(100 * highest, 1) + "% utilised");
    }
}

}  // namespace

void add_summary(PageFrame& frame, const Result& result, const NetPlan& net, int decimals) {
    const auto add_fullest = [&]<class Row>(std::string_view title, const std::vector<Row>& rows, const char* content,
                                            const char* time) {
        if (const auto row = std::ranges::max_element(rows, {}, &Row::average_content); row != rows.end()) {
            frame.add_fact(
                title, row->name,
                fmt::format("mean {} {}, at most {}, mean {} {}", content, fixed(row->average_content, decimals),
                            row->maximum, time, fixed(row->average_time, decimals)));
        }
    };
    add_bottleneck(frame, result, net);
    add_fullest("Longest queue", result.queues, "length", "wait");
    add_fullest("Fullest place", working_places(result, net), "content", "stay");
}

}  // namespace simrun::output
