// Records contents, busy facilities and transitions, and chosen expressions as they stand at the end of each instant.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/graph/operand.hpp"
#include "engine/scheduler/observer.hpp"
#include "output/html/series.hpp"

namespace simrun::output {

// Of each kind, the first to be used. Each is looked at in every instant, and takes about 10 kB of the page.
inline constexpr std::size_t max_tracks = 32;

class Recorder final : public Observer {
public:
    template <class T>
    struct Track {
        const T* entity;
        Series series;
    };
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
    // Leaves a gap in every series, up to the next instant of which it is told.
    void break_off(Time now);
    void forget();

    void run_begins(Run& run) override;
    void run_ends(Run& run) override;
    // The charts stay until there is a new run to take their place.
    void cleared() override { was_cleared_ = true; }
    [[nodiscard]] Detail detail(const Run& /*run*/) const override { return Detail::instants; }
    void instant_ends(Run& run) override;
    void integrated(Run& run) override;

    [[nodiscard]] const std::vector<Track<Queue>>& queues() const { return queues_; }
    [[nodiscard]] const std::vector<Track<Storage>>& storages() const { return storages_; }
    [[nodiscard]] const std::vector<Track<Facility>>& facilities() const { return facilities_; }
    [[nodiscard]] const std::vector<Track<nets::Place>>& places() const { return places_; }
    [[nodiscard]] const std::vector<Track<nets::Transition>>& transitions() const { return transitions_; }
    [[nodiscard]] const std::vector<Plot>& plots() const { return plots_; }
    // The time up to which it has recorded.
    [[nodiscard]] Time end() const { return end_; }

private:
    template <class Visitor>
    void for_each_series(Visitor visit);

    SeriesSize size_;
    Series unused_{Series::unknown, size_};  // the past of an entity that is new: 0, with the same gaps as the rest
    std::vector<Track<Queue>> queues_;
    std::vector<Track<Storage>> storages_;
    std::vector<Track<Facility>> facilities_;
    std::vector<Track<nets::Place>> places_;
    std::vector<Track<nets::Transition>> transitions_;
    std::vector<Plot> plots_;
    Time end_ = 0;
    bool was_cleared_ = false;
};

}  // namespace simrun::output
