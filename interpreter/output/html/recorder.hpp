// Records contents, busy facilities and transitions, and chosen expressions as they stand at the end of each instant.
// It listens to the entities, so only a plotted expression makes the scheduler stop at each instant.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "engine/graph/operand.hpp"
#include "engine/scheduler/observer.hpp"
#include "output/html/series.hpp"

namespace simrun::output {

// Of each kind, the first to be used. Each takes about 10 kB of the page.
inline constexpr std::size_t max_tracks = 32;

// The content of one entity over time. A level that lasts for no time is left out.
class Track : public Listener {
public:
    Track(const Occupancy& occupancy, Series past) : series(std::move(past)), occupancy_(occupancy) {}

    void hear_change(Time now) final {
        catch_up(now);
        level_ = occupancy_.content();
    }
    // Gives the series the last level, if its instant is over.
    void catch_up(Time now) {
        if (now > changed_at_) {
            series.step(std::exchange(changed_at_, now), static_cast<double>(level_));
        }
    }
    void begin_at(Time now) {
        changed_at_ = now;
        level_ = occupancy_.content();
    }
    void end_at(Time now) {
        hear_change(now);
        series.step(now, static_cast<double>(level_));
    }

    Series series;

private:
    const Occupancy& occupancy_;
    Time changed_at_ = 0;
    Count level_ = 0;
};

class Recorder final : public Observer, Listener {
public:
    template <class T>
    struct TrackOf final : Track {
        TrackOf(T& its_entity, const Occupancy& occupancy, Series past)
            : Track(occupancy, std::move(past)), entity(&its_entity) {}

        T* entity;
    };
    template <class T>
    using Tracks = std::deque<TrackOf<T>>;

    struct Plot {
        std::string text;
        Operand expression;
        Series series;
        std::string failure = {};  // why it first had no value
    };

    explicit Recorder(SeriesSize size = {}) : size_(size) {}

    void add_plot(std::string text, Operand expression);
    void remove_plots_but(const std::vector<std::string>& texts);
    // Brings every series up to `now`.
    void catch_up(Time now);
    // Leaves a gap in every series, until listen() is called again.
    void break_off(Time now);
    // Records from now on, until the run ends. The run must outlive that.
    void listen(Run& run);
    void forget();

    void run_begins(Run& run) override;
    void run_ends(Run& run) override;
    // The charts stay until there is a new run to take their place.
    void cleared() override { was_cleared_ = true; }
    [[nodiscard]] Detail detail(const Run& /*run*/) const override {
        return plots_.empty() ? Detail::runs : Detail::instants;
    }
    void instant_ends(Run& run) override;
    void integrated(Run& run) override;

    [[nodiscard]] const Tracks<Queue>& queues() const { return queues_; }
    [[nodiscard]] const Tracks<Storage>& storages() const { return storages_; }
    [[nodiscard]] const Tracks<Facility>& facilities() const { return facilities_; }
    [[nodiscard]] const Tracks<nets::Place>& places() const { return places_; }
    [[nodiscard]] const Tracks<nets::Transition>& transitions() const { return transitions_; }
    [[nodiscard]] const std::vector<Plot>& plots() const { return plots_; }
    // The time up to which it has recorded.
    [[nodiscard]] Time end() const { return end_; }

private:
    // Of the roster: there is a new entity.
    void hear_change(Time /*now*/) override { attach_tracks(); }
    void attach_tracks();
    void stop_listening();
    template <class Visitor>
    void for_each_kind(Visitor visit);
    template <class Visitor>
    void for_each_track(Visitor visit);
    template <class Visitor>
    void for_each_series(Visitor visit);

    SeriesSize size_;
    Run* heard_ = nullptr;
    Series unused_{Series::unknown, size_};  // the past of an entity that is new: 0, with the same gaps as the rest
    Tracks<Queue> queues_;
    Tracks<Storage> storages_;
    Tracks<Facility> facilities_;
    Tracks<nets::Place> places_;
    Tracks<nets::Transition> transitions_;
    std::vector<Plot> plots_;
    Time end_ = 0;
    bool was_cleared_ = false;
};

}  // namespace simrun::output
