#include "output/html/recorder.hpp"

#include <type_traits>
#include <utility>

#include "engine/kernel/run_error.hpp"
#include "engine/run.hpp"

namespace simrun::output {
namespace {

double level_of(const Queue& queue) {
    return queue.occupancy().content();
}
double level_of(const Storage& storage) {
    return storage.in_use();
}
double level_of(const Facility& facility) {
    return facility.is_owned() ? 1 : 0;
}
double level_of(const nets::Place& place) {
    return place.occupancy.content();
}
double level_of(const nets::Transition& transition) {
    return transition.is_busy() ? 1 : 0;
}

// Entities come in order of creation, so the new ones are the last.
template <class T>
void add_new_tracks(Run& run, std::vector<Recorder::Track<T>>& tracks) {
    std::size_t seen = 0;
    run.entities.for_each([&]<class Kind>([[maybe_unused]] const Kind& entity) {
        if constexpr (std::is_same_v<Kind, T>) {
            ++seen;
            if (seen > tracks.size() && seen <= max_tracks) {
                tracks.push_back({&entity});
            }
        }
    });
}

template <class T>
void record_levels(Run& run, std::vector<Recorder::Track<T>>& tracks) {
    if (tracks.size() < max_tracks) {
        add_new_tracks(run, tracks);
    }
    for (auto& track : tracks) {
        track.series.step(run.now(), level_of(*track.entity));
    }
}

// An expression that fails, as a mean does before its first value, leaves a gap and does not stop the run.
double plotted_value(Run& run, Recorder::Plot& plot) {
    const ScopedValue no_transaction(run.active, nullptr);
    try {
        return peek(run, plot.expression).number();
    } catch (const RunError& error) {
        if (plot.failure.empty()) {
            plot.failure = error.what();
        }
        return Series::unknown;
    }
}

}  // namespace

void Recorder::add_plot(std::string text, Operand expression) {
    plots_.push_back({std::move(text), std::move(expression)});
}

void Recorder::run_begins(Run& /*run*/) {
    if (std::exchange(was_cleared_, false)) {
        queues_.clear();
        storages_.clear();
        facilities_.clear();
        places_.clear();
        transitions_.clear();
        for (Plot& plot : plots_) {
            plot.series = Series(Series::unknown);
            plot.failure.clear();
        }
    }
}

void Recorder::run_ends(Run& run) {
    instant_ends(run);
    end_ = run.now();
    const auto extend = [&](auto& tracks) {
        for (auto& track : tracks) {
            track.series.extend(end_);
        }
    };
    extend(queues_);
    extend(storages_);
    extend(facilities_);
    extend(places_);
    extend(transitions_);
    extend(plots_);
}

void Recorder::instant_ends(Run& run) {
    record_levels(run, queues_);
    record_levels(run, storages_);
    record_levels(run, facilities_);
    record_levels(run, places_);
    record_levels(run, transitions_);
    for (Plot& plot : plots_) {
        plot.series.extend(run.now());
        plot.series.step(run.now(), plotted_value(run, plot));
    }
}

void Recorder::integrated(Run& run) {
    for (Plot& plot : plots_) {
        plot.series.slide(run.now(), plotted_value(run, plot));
    }
}

}  // namespace simrun::output
