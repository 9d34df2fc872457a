#include "analysis/study/warmup.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/study/private_files.hpp"
#include "analysis/study/statistics.hpp"
#include "analysis/study/study_error.hpp"
#include "engine/graph/command.hpp"
#include "session/session.hpp"

namespace simrun::analysis {
namespace {

constexpr Count pilot_count = 5;
constexpr std::size_t batch_count = 100;
constexpr std::size_t samples_in_batch = 5;

class NoOutput final : public Output {
public:
    void print(std::string_view /*line*/) override {}
    void report(const Result& /*result*/) override {}
    void diagnose(const Diagnostic& /*diagnostic*/, const SourceMap& /*sources*/) override {}
    [[nodiscard]] const std::set<Section>& sections() const override { return none_; }

private:
    std::set<Section> none_;
};

// Counts the transactions in the model, and those in queues, at even steps up to the horizon, and adds them up in
// batches. A closed model always holds the same number, and a model need have no queue, so neither would do alone.
class Census final : public Observer {
public:
    explicit Census(Time horizon) : step_(horizon / (batch_count * samples_in_batch)) {}

    std::vector<double> present = std::vector<double>(batch_count);
    std::vector<double> queueing = std::vector<double>(batch_count);

    // Where the clock ended, at the end of the last START.
    [[nodiscard]] Time end() const { return end_; }

    void cleared() override { was_cleared_ = true; }
    void run_begins(Run& /*run*/) override {
        if (std::exchange(was_cleared_, false)) {
            taken_ = 0;
            std::ranges::fill(present, 0);
            std::ranges::fill(queueing, 0);
        }
    }
    void run_ends(Run& run) override { end_ = run.now(); }

    [[nodiscard]] Time next_alarm() const override {
        return taken_ < batch_count * samples_in_batch ? (static_cast<double>(taken_) + 0.5) * step_ : end_of_time;
    }

    void alarm(Run& run) override {
        const std::size_t batch = taken_++ / samples_in_batch;
        for (BlockNumber block = 1; block <= run.block_count(); ++block) {
            present[batch] += static_cast<double>(run.counts(block).current());
        }
        for (const Queue* queue : run.entities.by_number<Queue>()) {
            queueing[batch] += static_cast<double>(queue->occupancy().content());
        }
        for (const nets::Place* place : run.net.places) {
            // A place that nothing reads only collects what is finished.
            const auto tokens = static_cast<double>(place->is_read() ? place->occupancy.content() : 0);
            present[batch] += tokens;
            queueing[batch] += place->capacity > 1 ? tokens : 0;
        }
    }

private:
    Time step_;
    Time end_ = 0;
    std::size_t taken_ = 0;
    bool was_cleared_ = false;
};

// The pilots that ran to their end.
std::vector<Census> run_pilots(const Program& model, Settings& settings, Time horizon) {
    std::vector<Census> pilots;
    for (Count pilot = 1; pilot <= pilot_count; ++pilot) {
        settings.random.replication = -pilot;
        NoOutput output;
        PrivateFiles files(*model.environment.files, "");
        Census census(horizon);
        Session session(model, settings, output, &files);
        session.observe(census);
        const Status status = session.perform_all();
        if (status != Status::done && settings.interrupt != nullptr && *settings.interrupt) {
            throw StudyInterrupted();
        }
        if (status == Status::done) {
            pilots.push_back(census);
        }
    }
    return pilots;
}

std::size_t batches_to_drop(const std::vector<Census>& pilots, std::vector<double> Census::*series) {
    std::vector<double> sums(batch_count);
    for (const Census& pilot : pilots) {
        std::ranges::transform(sums, pilot.*series, sums.begin(), std::plus());
    }
    return mser_truncation(sums);
}

}  // namespace

Warmup choose_warmup(const Program& model, Settings settings) {
    Time horizon = settings.until.value_or(end_of_time);
    if (!settings.until) {
        for (const Census& pilot : run_pilots(model, settings, end_of_time)) {
            horizon = std::min(horizon, pilot.end());
        }
    }
    const std::vector<Census> pilots = run_pilots(model, settings, horizon);
    if (pilots.empty()) {
        return {0, false};
    }
    const std::size_t dropped =
        std::max(batches_to_drop(pilots, &Census::present), batches_to_drop(pilots, &Census::queueing));
    return {std::min(horizon * static_cast<double>(dropped) / batch_count, horizon / 2), dropped < batch_count / 2,
            horizon / 2};
}

Time common_warmup(std::span<const Warmup> needs) {
    return std::min(std::ranges::max(needs, {}, &Warmup::time).time,
                    std::ranges::min(needs, {}, &Warmup::longest).longest);
}

std::optional<std::string> Period::shortfall(const Run& run) const {
    if (!warming_) {
        return std::nullopt;
    }
    return fmt::format("the run ended at time {:g}, before its warm-up of {:g} was over", run.now(), warmup_);
}

void Period::run_begins(Run& run) {
    // After a CLEAR the model warms up again.
    warming_ = warming_ || run.now() < warmup_;
}

void Period::alarm(Run& run) {
    run.reset();
    warming_ = false;
}

}  // namespace simrun::analysis
