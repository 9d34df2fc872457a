#include "engine/nets/net.hpp"

#include "engine/nets/net_parts.hpp"
#include "engine/nets/sharing.hpp"
#include "engine/run.hpp"

namespace simrun::engine::nets {

void Place::add_sorted(Run& run, Transaction& token) {
    const ScopedValue for_the_token(run.active, &token);
    sorted_.emplace(key->number(run), &token);
}

void Place::clear() {
    booked = 0;
    claimed = nullptr;
    occupancy = {};
    delayed.clear();
    blocked_writers.clear();
    queued_.clear();
    sorted_.clear();
    if (sharing != nullptr) {
        sharing->start_afresh();
    }
}

void Transition::clear() {
    forget();
    for (Arc& output : outputs) {
        output.booked = output.blocked = false;
    }
    source = nullptr;
    choice = nullptr;
    occupancy = {};
    firing = fired = interrupted = 0;
}

void Event::clear() {
    forget();
    scheduled = runs = cancelled = pending = 0;
    check_held = false;
}

void Agenda::withdraw_firing(Transition& transition) {
    transition.firing = 0;
    ++withdrawn_;
    drop_withdrawn();
}

Count Agenda::add_notice(Notice notice, Time due, bool with_ticket) {
    ++serial_;
    const Count ticket = with_ticket ? ++last_ticket_ : -serial_;
    push({due, serial_, nullptr, ticket});
    notices_.emplace(ticket, std::move(notice));
    return ticket;
}

Event* Agenda::withdraw_notice(Count ticket) {
    const auto found = notices_.find(ticket);
    if (ticket < 1 || found == notices_.end()) {
        return nullptr;
    }
    Event* const event = found->second.event;
    notices_.erase(found);
    ++withdrawn_;
    drop_withdrawn();
    return event;
}

Agenda::Notice Agenda::take_notice(const Entry& entry) {
    const auto found = notices_.find(entry.ticket);
    Notice notice = std::move(found->second);
    notices_.erase(found);
    return notice;
}

bool Agenda::is_withdrawn(const Entry& entry) const {
    return entry.transition != nullptr ? entry.transition->firing != entry.serial : !notices_.contains(entry.ticket);
}

void Agenda::drop_withdrawn() {
    if (withdrawn_ > heap_.size() / 2) {
        std::erase_if(heap_, [this](const Entry& entry) { return is_withdrawn(entry); });
        std::make_heap(heap_.begin(), heap_.end(), Later());
        withdrawn_ = 0;
    }
    for (; withdrawn_ > 0 && is_withdrawn(heap_.front()); --withdrawn_) {
        pop();
    }
}

}  // namespace simrun::engine::nets
