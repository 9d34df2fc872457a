#include "engine/integration/timetable.hpp"

#include <algorithm>

namespace simrun::engine {

void Track::listen_to(const std::vector<Entity*>& entities, const std::vector<ListenerList*>& leaders) {
    links_.clear();
    links_.reserve(entities.size() + leaders.size());  // a link must not move
    const auto new_link = [this]() -> Link& {
        Link& link = links_.emplace_back();
        link.track = this;
        return link;
    };
    for (Entity* entity : entities) {
        entity->add_listener(new_link());
    }
    for (ListenerList* followers : leaders) {
        followers->push_back(new_link());
    }
}

void Track::Link::hear_change(Time /*now*/) {
    if (!std::exchange(track->is_disturbed_, true)) {
        track->timetable_.enqueue(*track);
    }
}

void Timetable::enqueue(Track& track) {
    remove(track);
    lines_[track.rank].push_back(track);
}

void Timetable::put_aside(Track& track) {
    remove(track);
    aside_.push_back(track);
}

void Timetable::recall() {
    while (!aside_.empty()) {
        enqueue(aside_.front());
    }
}

void Timetable::schedule(Track& track, Time due) {
    remove(track);
    track.due_ = due;
    under_way_.insert(track);
}

void Timetable::remove(Track& track) {
    track.in_line_.unlink();
    track.under_way_.unlink();
    track.due_ = end_of_time;
}

Track* Timetable::first_in_line() {
    const auto line = std::ranges::find_if_not(lines_, &Line::empty);
    return line != lines_.end() ? &line->front() : nullptr;
}

}  // namespace simrun::engine
