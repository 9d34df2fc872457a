#include "output/html/recorder.hpp"

#include <algorithm>
#include <utility>

#include "engine/kernel/run_error.hpp"
#include "engine/run.hpp"

namespace simrun::output {
namespace {

template <class T>
const Occupancy& occupancy_of(const T& entity) {
    if constexpr (requires { entity.occupancy(); }) {
        return entity.occupancy();
    } else {
        return entity.occupancy;
    }
}

template <class T>
void start_listening(Recorder::TrackOf<T>& track, Time now) {
    track.begin_at(now);
    track.entity->add_listener(track);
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
void Recorder::for_each_kind(Visitor visit) {
    visit(queues_);
    visit(storages_);
    visit(facilities_);
    visit(places_);
    visit(transitions_);
}

template <class Visitor>
void Recorder::for_each_track(Visitor visit) {
    for_each_kind([&](auto& tracks) { std::ranges::for_each(tracks, visit); });
}

template <class Visitor>
void Recorder::for_each_series(Visitor visit) {
    for_each_track([&](Track& track) { visit(track.series); });
    for (Plot& plot : plots_) {
        visit(plot.series);
    }
    visit(unused_);
}

// Entities come in order of creation, so the new ones are the last.
void Recorder::attach_tracks() {
    for_each_kind([this]<class T>(Tracks<T>& tracks) {
        const NumberMap<T>& all = heard_->entities.all<T>();
        for (auto next = all.begin() + tracks.size(); next != all.end() && tracks.size() < max_tracks; ++next) {
            start_listening(tracks.emplace_back(**next, occupancy_of(**next), unused_), heard_->now());
        }
    });
}

void Recorder::listen(Run& run) {
    if (std::exchange(heard_, &run) != nullptr) {
        return;
    }
    unused_.step(run.now(), 0);
    for_each_track([&run](auto& track) { start_listening(track, run.now()); });
    attach_tracks();
    run.entities.roster.add_listener(*this);
}

void Recorder::stop_listening() {
    heard_ = nullptr;
    unlink();
    for_each_track([](Track& track) { track.unlink(); });
}

void Recorder::catch_up(Time now) {
    end_ = now;
    if (heard_ != nullptr) {
        for_each_track([now](Track& track) { track.catch_up(now); });
    }
    for_each_series([now](Series& series) { series.extend(now); });
}

void Recorder::break_off(Time now) {
    catch_up(now);
    stop_listening();
    for_each_series([now](Series& series) { series.step(now, Series::unknown); });
}

void Recorder::forget() {
    stop_listening();
    for_each_kind([](auto& tracks) { tracks.clear(); });
    for_each_series([this](Series& series) { series = Series(Series::unknown, size_); });
    for (Plot& plot : plots_) {
        plot.failure.clear();
    }
}

void Recorder::run_begins(Run& run) {
    if (std::exchange(was_cleared_, false)) {
        forget();
    }
    listen(run);
}

void Recorder::run_ends(Run& run) {
    listen(run);
    for_each_track([&run](Track& track) { track.end_at(run.now()); });
    instant_ends(run);
    catch_up(run.now());
    stop_listening();
}

void Recorder::instant_ends(Run& run) {
    for (Plot& plot : plots_) {
        plot.series.step(run.now(), plotted_value(run, plot));
        plot.series.extend(run.now());
    }
}

void Recorder::integrated(Run& run) {
    for (Plot& plot : plots_) {
        plot.series.slide(run.now(), plotted_value(run, plot));
    }
}

}  // namespace simrun::output
