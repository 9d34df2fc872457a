#include "engine/nets/sharing.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <map>
#include <utility>

#include "engine/graph/traced_error.hpp"
#include "engine/nets/tokens.hpp"

namespace simrun::engine::nets {
namespace {

using Candidates = std::vector<Sharing::Candidate>;

Count departures_from(const Place& place) {
    return place.occupancy.entries() - place.occupancy.content();
}

// While it lives, a transition sees only those of its shared inputs that it is chosen for.
class ChosenInputs {
public:
    explicit ChosenInputs(Transition& transition) : transition_(transition) {
        for (Place*& input : transition.inputs) {
            seen_.push_back({input, departures_from(*input)});
            if (input->sharing != nullptr && input->reader != &transition) {
                input = &input->sharing->empty_twin();
            }
        }
    }
    ChosenInputs(const ChosenInputs&) = delete;
    ChosenInputs& operator=(const ChosenInputs&) = delete;

    ~ChosenInputs() {
        for (std::size_t index = 0; index < seen_.size(); ++index) {
            Place& place = *seen_[index].place;
            transition_.inputs[index] = &place;
            if (place.sharing != nullptr && departures_from(place) != seen_[index].departures) {
                place.sharing->start_afresh();
            }
        }
    }

private:
    struct Input {
        Place* place;
        Count departures;
    };

    Transition& transition_;
    boost::container::small_vector<Input, 2> seen_;
};

// Any kind of transition, or a TAKE, that has a shared input.
class SharingRule final : public Rule {
public:
    // There is a list of candidates for each input, which is null unless that is shared.
    SharingRule(std::shared_ptr<const Rule> own, std::vector<std::shared_ptr<const Candidates>> candidates)
        : own_(std::move(own)), candidates_(std::move(candidates)) {}

    bool act(Run& run, Transition& transition) const override {
        bool has_chosen = false;
        for (std::size_t index = 0; index < candidates_.size(); ++index) {
            if (candidates_[index] != nullptr) {
                Place& place = *transition.inputs[index];
                if (place.sharing == nullptr) {
                    place.sharing = std::make_shared<Sharing>(run, place, *candidates_[index]);
                }
                has_chosen = place.sharing->choose(run) || has_chosen;
            }
        }
        const ChosenInputs inputs(transition);
        return own_->act(run, transition) || has_chosen;
    }

    void finish(Run& run, Transition& transition) const override {
        const ChosenInputs inputs(transition);
        own_->finish(run, transition);
    }

private:
    std::shared_ptr<const Rule> own_;
    std::vector<std::shared_ptr<const Candidates>> candidates_;
};

Count chosen_way(Run& run, const NetPlan::Choice& choice) {
    const Count way = truncated(held_whole_part(run.kinks, choice.value->number(run)));
    if (way < 0 || std::cmp_greater(way, choice.implementations.size())) {
        TracedError error(
            RunError(fmt::format("the choice is {}, but must be 0 to {}", way, choice.implementations.size()),
                     "it is the number of a component in the list, and 0 makes the token wait"));
        error.passes_through(choice.span, "in the choice of " + choice.instance);
        throw TracedError(error);
    }
    return way;
}

}  // namespace

std::set<const NetPlan::Choice*> share_places(NetPlan& plan) {
    std::set<const NetPlan::Choice*> asked;
    std::map<NameId, std::shared_ptr<Candidates>> by_place;
    for (std::size_t position = 0; position < plan.readers.size(); ++position) {
        const NetPlan::Reader& reader = plan.readers[position];
        for (const WrittenName& input : reader.inputs) {
            Candidates& candidates = *by_place.try_emplace(input.name, std::make_shared<Candidates>()).first->second;
            if (!candidates.empty()) {
                asked.insert(reader.choice_against(plan.readers[candidates.back().position]));
            }
            candidates.push_back({position, reader.ways});
        }
    }
    for (NetPlan::Reader& reader : plan.readers) {
        std::vector<std::shared_ptr<const Candidates>> lists;
        for (const WrittenName& input : reader.inputs) {
            const std::shared_ptr<Candidates>& candidates = by_place.at(input.name);
            lists.push_back(candidates->size() > 1 ? candidates : nullptr);
        }
        if (std::ranges::any_of(lists, [](const auto& list) { return list != nullptr; })) {
            reader.rule = std::make_shared<SharingRule>(reader.rule, std::move(lists));
        }
    }
    return asked;
}

Sharing::Sharing(Run& run, Place& place, std::span<const Candidate> candidates)
    : place_(place), candidates_(candidates), first_(*run.net.readers[candidates.front().position]) {
    watcher_.ready_set = first_.ready_set;
    watcher_.position = first_.position;
}

// Implementations may have choices of their own. The candidates of one way follow one another.
std::size_t Sharing::evaluate(Run& run) const {
    std::span<const Candidate> left = candidates_;
    for (std::size_t depth = 0; left.size() > 1; ++depth) {
        if (left.front().ways[depth] != left.back().ways[depth]) {
            const auto way_of = [depth](const Candidate& each) { return each.ways[depth].number; };
            const Count way = chosen_way(run, *left.front().ways[depth].choice);
            left = {std::ranges::lower_bound(left, way, {}, way_of), std::ranges::upper_bound(left, way, {}, way_of)};
        }
    }
    return left.empty() ? 0 : static_cast<std::size_t>(left.data() - candidates_.data()) + 1;
}

bool Sharing::choose(Run& run) {
    watcher_.ready = false;
    if (place_.empty() || place_.claimed != nullptr || (watcher_.asleep && token_ == &place_.front())) {
        return false;
    }
    run.active = &place_.front();
    const auto choice = [this](Run& in) { return static_cast<double>(evaluate(in)); };
    const double found = noting_reads(run, [&] { return choice(run); });
    if (found == 0) {
        run.chains.retry.depend_on(place_);  // with no reader, nothing else would notice a new front token
    }
    can_change_ = run.chains.retry.has_reads();
    const auto chosen = static_cast<std::size_t>(watch_condition(run, watcher_, choice, found));
    Transition* const reader = chosen > 0 ? run.net.readers[candidates_[chosen - 1].position] : nullptr;
    if (reader != nullptr && (reader != place_.reader || token_ != &place_.front())) {
        reader->wake();
    }
    place_.reader = reader;
    token_ = &place_.front();
    return true;
}

void Sharing::start_afresh() {
    watcher_.forget();
    token_ = nullptr;
    place_.reader = &first_;
    if (!place_.empty()) {
        first_.make_ready();
    }
}

bool Sharing::is_final() const {
    return place_.claimed != nullptr || (token_ != nullptr && !can_change_);
}

}  // namespace simrun::engine::nets
