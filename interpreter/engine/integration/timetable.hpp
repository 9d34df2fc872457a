// The work that is done ahead of the clock. A track is a system of equations, or a condition that waits for one. It
// plans its next step as if nothing were going to happen, and listens to all that it read. So an event costs only the
// tracks that it disturbs.
//
// A track may follow others, its leaders. They plan first, and its step ends when theirs do, at the latest.
#pragma once

#include <array>
#include <boost/intrusive/list.hpp>
#include <boost/intrusive/set.hpp>
#include <vector>

#include "engine/run.hpp"

namespace simrun::engine {

class Timetable;

class Track {
public:
    // Leaders have a lower rank than their followers. User variables come first, in up to so many ranks.
    static constexpr int last_rank_of_variables = 5;
    static constexpr int rank_of_parameters = 6;
    static constexpr int rank_of_conditions = 7;

    explicit Track(Timetable& timetable) : timetable_(timetable) {}
    Track(const Track&) = delete;
    Track& operator=(const Track&) = delete;
    virtual ~Track() = default;

    // Each of these two leaves it with a new place in the timetable, or with none. `goal` is the time of the next
    // event.
    virtual void plan(Time goal) = 0;
    virtual void arrive() = 0;

    [[nodiscard]] Time due() const { return due_; }

    // From now on, a change to one of these disturbs it, and nothing else does.
    void listen_to(const std::vector<Entity*>& entities, const std::vector<ListenerList*>& leaders);

    int rank = 0;

protected:
    Timetable& timetable_;
    bool is_disturbed_ = false;

private:
    friend class Timetable;
    using Unlinks = boost::intrusive::link_mode<boost::intrusive::auto_unlink>;

    struct Link final : Listener {
        Track* track = nullptr;
        void hear_change(Time now) override;
    };

    Time due_ = end_of_time;
    std::vector<Link> links_;
    boost::intrusive::list_member_hook<Unlinks> in_line_;
    boost::intrusive::set_member_hook<Unlinks> under_way_;
};

// Invariant: a track is in one place at most.
class Timetable {
public:
    // When the clock last came to its goal.
    Time last_event = -1;

    // It is to plan.
    void enqueue(Track& track);
    // It is to plan again, but not before recall().
    void put_aside(Track& track);
    void recall();
    // Its step ends then.
    void schedule(Track& track, Time due);
    static void remove(Track& track);

    // Of those that are to plan, the first of the lowest rank. Null if there is none.
    Track* first_in_line();
    // Null if no step is under way.
    Track* first_due() { return under_way_.empty() ? nullptr : &*under_way_.begin(); }

private:
    struct DueOf {
        using type = Time;
        Time operator()(const Track& track) const { return track.due(); }
    };
    using Uncounted = boost::intrusive::constant_time_size<false>;
    using Line =
        boost::intrusive::list<Track, boost::intrusive::member_hook<Track, decltype(Track::in_line_), &Track::in_line_>,
                               Uncounted>;

    std::array<Line, Track::rank_of_conditions + 1> lines_;
    Line aside_;
    boost::intrusive::multiset<Track,
                               boost::intrusive::member_hook<Track, decltype(Track::under_way_), &Track::under_way_>,
                               boost::intrusive::key_of_value<DueOf>, Uncounted>
        under_way_;
};

}  // namespace simrun::engine
