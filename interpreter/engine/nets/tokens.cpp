#include "engine/nets/tokens.hpp"

#include "engine/integration/continuum.hpp"

namespace simrun::engine::nets {

Transaction& deposit_new_token(Run& run, Place& place) {
    Transaction& token = run.transactions.create(0, no_block, run.now());
    deposit(run, place, token);
    return token;
}

void admit_delayed(Run& run, Place& place) {
    while (!place.delayed.empty() && place.room() > 0) {
        Transaction& waiter = place.delayed.pop_front();
        run.admit(waiter, waiter.next_block);
        deposit_from_block(run, place, waiter);
    }
}

double watch_in_time(Run& run, Watcher& watcher, std::function<double(Run&)> condition, double outcome) {
    return run.continuum->lookouts.post({std::move(condition), run.active, outcome}, &watcher);
}

Count schedule_event(Run& run, Event& event, Time delay, Value argument, bool with_ticket) {
    if (delay < 0) {
        fail_negative_delay(event, delay);
    }
    if (run.net.agenda.notice_count() == run.settings.max_event_notices) {
        throw RunError(fmt::format("more than {} pending event notices", run.settings.max_event_notices),
                       "this limit is fixed; look for a service that schedules more than one successor",
                       Code::fixed_limit);
    }
    const Count ticket = run.net.agenda.add_notice({&event, std::move(argument)}, run.now() + delay, with_ticket);
    ++event.scheduled;
    ++event.pending;
    run.chains.changed(event);
    return ticket;
}

void fail_negative_delay(const Entity& entity, Time delay) {
    throw RunError(fmt::format("delay of {} is negative: {:g}", entity.name(), delay),
                   "note that Normal() can give a negative number");
}

}  // namespace simrun::engine::nets
