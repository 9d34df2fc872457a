#include "output/html/recorder.hpp"

#include <algorithm>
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
void add_new_tracks(Run& run, std::vector<Recorder::Track<T>>& tracks, const Series& past) {
    std::size_t seen = 0;
    run.entities.for_each([&]<class Kind>([[maybe_unused]] const Kind& entity) {
        if constexpr (std::is_same_v<Kind, T>) {
            ++seen;
            if (seen > tracks.size() && seen <= max_tracks) {
                tracks.push_back({&entity, past});
            }
        }
    });
}

template <class T>
void record_levels(Run& run, std::vector<Recorder::Track<T>>& tracks, const Series& past) {
    if (tracks.size() < max_tracks) {
        add_new_tracks(run, tracks, past);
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
    plots_.push_back({std::move(text), std::move(expression), Series(Series::unknown, size_)});
}

void Recorder::remove_plots_but(const std::vector<std::string>& texts) {
    std::erase_if(plots_, [&](const Plot& plot) { return std::ranges::find(texts, plot.text) == texts.end(); });
}

template <class Visitor>
void Recorder::for_each_series(Visitor visit) {
    const auto visit_all = [&](auto& tracks) {
        for (auto& track : tracks) {
            visit(track.series);
        }
    };
    visit_all(queues_);
    visit_all(storages_);
    visit_all(facilities_);
    visit_all(places_);
    visit_all(transitions_);
    visit_all(plots_);
    visit(unused_);
}

void Recorder::catch_up(Time now) {
    end_ = now;
    for_each_series([now](Series& series) { series.extend(now); });
}

void Recorder::break_off(Time now) {
    for_each_series([now](Series& series) { series.step(now, Series::unknown); });
}

void Recorder::forget() {
    queues_.clear();
    storages_.clear();
    facilities_.clear();
    places_.clear();
    transitions_.clear();
    for_each_series([this](Series& series) { series = Series(Series::unknown, size_); });
    for (Plot& plot : plots_) {
        plot.failure.clear();
    }
}

void Recorder::run_begins(Run& run) {
    if (std::exchange(was_cleared_, false)) {
        forget();
    }
    unused_.step(run.now(), 0);
}

void Recorder::run_ends(Run& run) {
    instant_ends(run);
    catch_up(run.now());
}

void Recorder::instant_ends(Run& run) {
    record_levels(run, queues_, unused_);
    record_levels(run, storages_, unused_);
    record_levels(run, facilities_, unused_);
    record_levels(run, places_, unused_);
    record_levels(run, transitions_, unused_);
    unused_.step(run.now(), 0);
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
