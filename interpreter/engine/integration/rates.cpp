#include "engine/integration/rates.hpp"

#include <algorithm>
#include <boost/numeric/ublas/lu.hpp>
#include <cmath>
#include <numbers>

#include "engine/graph/operand.hpp"

namespace simrun::engine {
namespace {

// Sliding ends only when a share is clearly outside 0 to 1, or it would start again at once.
constexpr double share_margin = 1e-7;

template <class Mode, class Visit>
void for_each_signal(Mode& mode, Visit visit) {
    std::size_t index = 0;
    for (auto& kinks : mode) {
        for (auto& signal : kinks.signals) {
            visit(index++, signal);
        }
    }
}

}  // namespace

Levels moved(Levels levels, const Levels& rates, Time time) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
        levels[i] += rates[i] * time;
    }
    return levels;
}

double nudge(std::size_t index) {
    const double size = 1 + std::fmod(static_cast<double>(index + 1) * std::numbers::phi, 1.0);
    return index % 2 == 0 ? size : -size;
}

void Rates::begin(const std::vector<Equation*>& equations, Reading& now) {
    now.time = run_.now();
    now.levels.clear();
    equations_.clear();
    for (Equation* equation : equations) {
        if (equation->switched_on) {
            now.levels.push_back(equation->load(run_));
            equation->row = equations_.size();
            equations_.push_back(equation);
        }
    }
    Mode& mode = modes_.front();
    mode.resize(equations_.size());
    for (std::size_t i = 0; i < mode.size(); ++i) {
        std::swap(mode[i], equations_[i]->kinks);
    }
}

void Rates::end(const Reading& now) {
    for (std::size_t i = 0; i < equations_.size(); ++i) {
        equations_[i]->store(run_, now.levels[i]);
        std::swap(modes_.front()[i], equations_[i]->kinks);
    }
    equations_.clear();
}

void Rates::set(Time time, const Levels& levels) {
    run_.chains.set_clock(time);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        equations_[i]->store(run_, finite(levels[i]));
    }
}

// Without `marks`, the thresholds are left out.
void Rates::evaluate_in(Mode& mode, Kinks::Manner manner, Time time, const Levels& levels, Levels& rates,
                        std::vector<double>* marks) {
    // How often it is evaluated depends on the steps, and so would every later number of the stream.
    const ScopedValue no_draws(run_.random.forbidden_to, "a rate or a threshold");
    const ScopedValue no_kinks(run_.kinks, nullptr);
    set(time, levels);
    rates.resize(levels.size());
    if (marks != nullptr) {
        marks->clear();
    }
    run_.call_guard.note_progress();
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const Equation& equation = *equations_[i];
        Kinks& kinks = *(run_.kinks = &mode[i]);
        run_.active = equation.owner;
        kinks.begin(manner);
        rates[i] = equation.rate->number(run_);
        for (std::size_t each = 0; marks != nullptr && each < equation.thresholds.size(); ++each) {
            marks->push_back(equation.thresholds[each].level->number(run_));
        }
        kinks.end();
    }
    run_.active = nullptr;
}

void Rates::evaluate(Time time, const Levels& levels, Levels& rates) {
    evaluate_in(modes_.front(), Kinks::Manner::hold, time, levels, rates, nullptr);
    if (is_sliding()) {
        blend(time, levels, rates);
    }
}

void Rates::read(Reading& reading) {
    reading.signals.clear();
    for (Mode& mode : modes_) {
        Levels other_rates;
        std::vector<double> other_marks;
        const bool is_first = &mode == &modes_.front();
        evaluate_in(mode, Kinks::Manner::hold, reading.time, reading.levels, is_first ? reading.rates : other_rates,
                    is_first ? &reading.marks : &other_marks);
        for_each_signal(mode, [&](std::size_t, const Signal& signal) { reading.signals.push_back(signal.value); });
    }
    if (is_sliding()) {
        blend(reading.time, reading.levels, reading.rates);
        reading.signals.insert(reading.signals.end(), shares_.begin(), shares_.end());
    }
}

void Rates::choose_branches(Reading& reading) {
    modes_.resize(1);
    surfaces_.clear();
    evaluate_in(modes_.front(), Kinks::Manner::choose, reading.time, reading.levels, reading.rates, &reading.marks);
    list_signals();
    reading.signals.resize(signals_.size());
    std::ranges::transform(signals_, reading.signals.begin(), &Signal::value);
}

void Rates::list_signals() {
    signals_.clear();
    for (const Mode& mode : modes_) {
        for_each_signal(mode, [this](std::size_t, const Signal& signal) { signals_.push_back(signal); });
    }
    signals_.insert(signals_.end(), surfaces_.size(), {Signal::Kind::sign, 0, 0, -share_margin, 1 + share_margin});
}

// Beyond the signals of the first mode, the equation is one past the last.
Rates::Place Rates::place_of(std::size_t signal) const {
    Place place{0, signal};
    for (const Mode& mode = modes_.front();
         place.equation < mode.size() && place.position >= mode[place.equation].signals.size(); ++place.equation) {
        place.position -= mode[place.equation].signals.size();
    }
    return place;
}

const Equation& Rates::owner_of(std::size_t signal) const {
    const std::size_t equation = place_of(signal).equation;
    return *equations_[equation < equations_.size() ? equation : surfaces_.back().equation];
}

bool Rates::have_signals_moved() const {
    return is_sliding() || std::ranges::any_of(modes_.front(), &Kinks::has_moved);
}

// ---- Sliding

// How fast the value of each surface changes, if the levels move at these rates and the clock at this pace.
std::vector<double> Rates::drifts(Time time, const Levels& levels, double pace, const Levels& rates) {
    Time reach = std::max(1e-4 * time_scale, 1e-12 * time);
    if (pace == 0) {
        // Far enough for some level to move by more than its rounding.
        double fastest = 0;
        for (std::size_t i = 0; i < levels.size(); ++i) {
            fastest = std::max(fastest, ratio(std::abs(rates[i]), equations_[i]->scale));
        }
        reach = std::max(reach, ratio(1e-6, fastest));
    }
    std::vector<double> found(surfaces_.size());
    for (const Time shift : {-reach, reach}) {
        Levels unused;
        std::vector<double> marks;
        evaluate_in(modes_.front(), Kinks::Manner::hold, time + pace * shift, moved(levels, rates, shift), unused,
                    &marks);
        for (std::size_t k = 0; k < found.size(); ++k) {
            found[k] += modes_.front()[surfaces_[k].equation].signals[surfaces_[k].position].value / (2 * shift);
        }
    }
    return found;
}

// `rates` are those of the first mode. It adds the share of each other mode's difference that stops all drift.
void Rates::blend(Time time, const Levels& levels, Levels& rates) {
    namespace ublas = boost::numeric::ublas;
    const std::size_t count = surfaces_.size();
    const std::vector<double> by_clock = drifts(time, levels, 1, Levels(levels.size()));
    const std::vector<double> by_levels = drifts(time, levels, 0, rates);
    std::vector<Levels> differences(count);
    ublas::matrix<double> effects(count, count);
    ublas::vector<double> shares(count);
    for (std::size_t j = 0; j < count; ++j) {
        evaluate_in(modes_[j + 1], Kinks::Manner::hold, time, levels, differences[j], nullptr);
        differences[j] = moved(std::move(differences[j]), rates, -1);
        const std::vector<double> effect = drifts(time, levels, 0, differences[j]);
        for (std::size_t k = 0; k < count; ++k) {
            effects(k, j) = effect[k];
        }
        shares[j] = -by_clock[j] - by_levels[j];
    }
    ublas::permutation_matrix<std::size_t> pivots(count);
    if (ublas::lu_factorize(effects, pivots) != 0) {
        shares_.assign(count, -1);
        return;
    }
    ublas::lu_substitute(effects, pivots, shares);
    shares_.assign(shares.begin(), shares.end());
    for (std::size_t i = 0; i < rates.size(); ++i) {
        double size = std::abs(rates[i]);
        for (std::size_t j = 0; j < count; ++j) {
            rates[i] += shares[j] * differences[j][i];
            size += std::abs(shares[j] * differences[j][i]);
        }
        // What is left where the sides cancel is noise, which no step could follow.
        rates[i] = std::abs(rates[i]) <= 1e-7 * size ? 0 : rates[i];
    }
}

// One switch can be written many times and ways: Level>0 in one rate, Level/Area<=0 in another. For each signal, this
// is the ratio of its distances from its nearer bound at two nudged points, which is the same for all of them.
std::vector<double> Rates::fingerprints(Mode& mode, const Reading& at) {
    std::vector<double> found;
    for (const std::size_t offset : {std::size_t{0}, 2 * at.levels.size() + 1}) {
        Reading nudged = at;
        for (std::size_t i = 0; i < at.levels.size(); ++i) {
            nudged.levels[i] += (offset == 0 ? 1e-7 : 1e-6) * nudge(offset + i) * equations_[i]->scale;
        }
        evaluate_in(mode, Kinks::Manner::hold, at.time, nudged.levels, nudged.rates, &nudged.marks);
        for_each_signal(mode, [&](std::size_t index, const Signal& signal) {
            const double distance = std::min(std::abs(signal.value - signal.low), std::abs(signal.high - signal.value));
            if (offset == 0) {
                found.push_back(distance);
            } else {
                found[index] /= distance;
            }
        });
    }
    return found;
}

bool Rates::slide(Reading& reading, std::size_t signal) {
    const Place place = place_of(signal);
    if (place.equation == modes_.front().size()) {
        return false;
    }
    for (std::size_t i = 0; i < equations_.size(); ++i) {
        equations_[i]->scale = std::max(equations_[i]->scale, std::abs(reading.rates[i]) * time_scale);
    }
    const std::vector<double> prints = fingerprints(modes_.front(), reading);
    const double wanted = prints[signal];
    const auto is_same_switch = [wanted](double print) { return std::abs(print - wanted) <= 1e-4 * wanted; };
    if (!(std::abs(wanted - 1) > 1e-3)) {
        return false;  // it does not depend on the levels
    }

    Mode other = modes_.front();
    Reading unused;
    evaluate_in(other, Kinks::Manner::hold, reading.time, reading.levels, unused.rates, &unused.marks);
    for_each_signal(other, [&](std::size_t index, Signal& each) {
        each.value = is_same_switch(prints[index]) ? Signal::unbounded : each.value;
    });
    evaluate_in(other, Kinks::Manner::revise, reading.time, reading.levels, unused.rates, &unused.marks);
    modes_.push_back(std::move(other));
    surfaces_.push_back(place);
    for (Mode& mode : modes_) {
        const std::vector<double> own_prints = fingerprints(mode, reading);
        for_each_signal(mode, [&](std::size_t index, Signal& each) {
            if (is_same_switch(own_prints[index])) {
                each.low = -Signal::unbounded;
                each.high = Signal::unbounded;
            }
        });
    }
    read(reading);
    // Another switch that was reached in the same instant may now stand still. If not, it soon ends its branch again.
    std::size_t index = 0;
    for (Mode& mode : modes_) {
        for_each_signal(mode, [&](std::size_t, Signal& each) {
            const double value = reading.signals[index++];
            each.low = value <= each.low ? std::nextafter(2 * value - each.low, -Signal::unbounded) : each.low;
            each.high = value >= each.high ? std::nextafter(2 * value - each.high, Signal::unbounded) : each.high;
        });
    }
    list_signals();
    const auto is_within = [](double margin) {
        return [margin](double share) { return share > -margin && share < 1 + margin; };
    };
    return std::ranges::all_of(shares_, is_within(share_margin)) && is_within(1e-9)(shares_.back());
}

}  // namespace simrun::engine
