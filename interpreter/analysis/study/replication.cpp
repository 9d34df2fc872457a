#include "analysis/study/replication.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "analysis/study/empty_means.hpp"
#include "analysis/study/private_files.hpp"
#include "analysis/study/study_error.hpp"
#include "analysis/study/variants.hpp"
#include "analysis/study/warmup.hpp"
#include "engine/run.hpp"
#include "session/session.hpp"
#include "session/sheets.hpp"
#include "source/text.hpp"

namespace simrun::analysis {
namespace {

Settings settings_of(const Plan& plan, const Task& task) {
    Settings settings = plan.settings;
    settings.random.replication = task.replication;
    settings.overrides = plan.overrides_of(task.scenario);
    return settings;
}

// A queue that grows without bound ends near its greatest length, and above its mean. A stable one seldom does.
template <class Row>
bool looks_growing(const Row& queue) {
    constexpr Count least_length = 5;
    const auto length = static_cast<double>(queue.content);
    return queue.content >= least_length && length >= 0.75 * static_cast<double>(queue.maximum) &&
           length > 1.1 * queue.average_content;
}

// "queues.LINE.", to go before the key of a column.
std::string row_prefix(const Sheet& sheet, const std::vector<Datum>& row) {
    std::string prefix(sheet.key);
    for (std::size_t column = 0; column < sheet.key_columns; ++column) {
        prefix += '.';
        if (const auto* number = std::get_if<double>(&row[column])) {
            prefix += fmt::to_string(*number);
        } else {
            const auto* text = std::get_if<std::string>(&row[column]);
            prefix += text != nullptr ? *text : "lowest";
        }
    }
    return prefix += '.';
}

void add_statistics(TaskResult& seen, Result result, const std::set<Section>& sections) {
    set_empty_means_to_nan(result);
    seen.names = {"run.start_time", "run.end_time"};
    seen.values = {result.start_time, result.end_time};
    for (const Sheet& sheet : sheets_of(result)) {
        if (!sections.contains(sheet.section)) {
            continue;
        }
        for (const std::vector<Datum>& row : sheet.rows) {
            const std::string prefix = row_prefix(sheet, row);
            for (std::size_t place = 0; place < row.size(); ++place) {
                const Column& column = sheet.columns[place];
                // A report leaves out the empty classes at each end of a table, which a study can count as 0.
                if (column.is_statistic || column.key == "frequency") {
                    std::string& name = seen.names.emplace_back();
                    name.reserve(prefix.size() + column.key.size());
                    name.append(prefix).append(column.key);
                    const auto* number = std::get_if<double>(&row[place]);
                    seen.values.push_back(number != nullptr ? *number : std::numeric_limits<double>::quiet_NaN());
                }
            }
        }
    }
}

Failure failure_of(const std::string& cause, const std::string& measure = {}) {
    return {as_valid_utf8(cause), "", measure};
}

// The model that a scenario runs on, and the measures as they are translated for it.
struct Subject {
    const Program& model;
    const std::vector<Measure>& measures;
};

// A session that prints nothing. It measures at each report, and keeps the last.
class Replication final : Output {
public:
    Replication(const Subject& subject, const Plan& plan, const Task& task, PrivateFiles& files)
        : plan_(plan),
          measures_(subject.measures),
          files_(files),
          period_(task.warmup),
          session_(subject.model, settings_of(plan, task), *this, &files_) {
        session_.observe(period_);
    }

    TaskResult perform() && {
        const Status status = perform_commands();
        session_.close();
        if (status != Status::done) {
            seen_ = {.failure = std::move(failure_)};
        } else if (!has_reported_) {
            report(session_.snapshot(plan_.sections));
        }
        seen_.warnings = std::move(warnings_);
        seen_.inputs = files_.inputs();
        seen_.copy_folders = files_.copy_folders();
        seen_.has_lost_data = files_.has_lost_data();
        return std::move(seen_);
    }

    // Whether the run draws a random number. Drawing a value is made an error, and the streams of TRANSFER and of ties
    // are compared before and after.
    bool draws() && {
        Run& run = session_.run();
        std::vector<std::pair<RandomStream*, RandomStream>> held;
        for (const EntityNumber number : {run.settings.transfer_stream, std::max(run.settings.tie_stream, 1)}) {
            held.emplace_back(&run.random.for_choices(number), run.random.for_choices(number));
        }
        run.random.forbidden_to = "this run";
        return perform_commands() != Status::done || std::ranges::any_of(held, [](auto& stream) {
                   return RandomStream(*stream.first).uniform() != stream.second.uniform();
               });
    }

private:
    Status perform_commands() {
        const Status status = session_.perform_all();
        // Running out of memory ends the study. It is not a result of this replication, so the journal must not keep
        // it.
        if (status != Status::done && plan_.settings.interrupt != nullptr && *plan_.settings.interrupt) {
            throw StudyInterrupted();
        }
        return status;
    }

    void print(std::string_view /*line*/) override {}
    [[nodiscard]] const std::set<Section>& sections() const override { return plan_.sections; }

    void report(const Result& result) override {
        has_reported_ = true;
        seen_ = {};
        if (const std::optional<std::string> shortfall = period_.shortfall(session_.run())) {
            seen_.failure = failure_of(*shortfall);
            return;
        }
        for (const QueueRow& queue : result.queues) {
            if (looks_growing(queue)) {
                seen_.growing_queues.push_back(queue.name);
            }
        }
        for (const PlaceRow& place : result.places) {
            if (!place.capacity && looks_growing(place) && place.content < place.entries) {
                seen_.growing_queues.push_back(place.name);
            }
        }
        if (plan_.measures.empty()) {
            add_statistics(seen_, result, plan_.sections);
        } else {
            evaluate_measures();
        }
    }

    double value_of(const Measure& measure) {
        Run& run = session_.run();
        run.entities.missing.clear();
        const bool is_empty = hangs_on_an_empty_mean(run, measure);
        const Value value = is_empty ? Value::integer(0) : peek(run, measure.probe);
        for (const auto& [kind, name] : run.entities.missing) {
            seen_.unused.insert(
                as_valid_utf8(fmt::format("{} reads a {} that was never used ({})", measure.text, kind, name)));
        }
        if (!value.is_number()) {
            fail("its value is not a number");
        }
        return is_empty ? std::numeric_limits<double>::quiet_NaN() : value.number();
    }

    void evaluate_measures() {
        for (const Measure& measure : measures_) {
            try {
                seen_.values.push_back(value_of(measure));
            } catch (const RunError& error) {
                if (error.code() == Code::interrupted) {
                    throw StudyInterrupted();
                }
                seen_ = {.failure = failure_of(fmt::format("cannot measure {}: {}", measure.text, error.what()),
                                               measure.text)};
                return;
            }
        }
    }

    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override {
        if (diagnostic.severity < Severity::error) {
            warnings_.push_back(render(diagnostic, sources));
        } else if (failure_.diagnostic.empty()) {
            failure_ = {as_valid_utf8(diagnostic.message), render(diagnostic, sources), "",
                        diagnostic.severity == Severity::limit};
        }
    }

    const Plan& plan_;
    const std::vector<Measure>& measures_;
    PrivateFiles& files_;
    Period period_;
    Session session_;
    TaskResult seen_;
    Failure failure_;
    std::vector<std::string> warnings_;
    bool has_reported_ = false;
};

TaskResult replicate(const Subject& subject, const Plan& plan, const Task& task) {
    PrivateFiles files(*subject.model.environment.files,
                       plan.grid.factors().empty() ? fmt::format("r{}", task.replication)
                                                   : fmt::format("s{}-r{}", task.scenario + 1, task.replication),
                       subject.model.environment.encoding);
    return Replication(subject, plan, task, files).perform();
}

// A run that draws nothing is the same with any numbers. Those of xoshiro are fine enough to tell streams apart.
bool draws_random_numbers(const Subject& subject, Plan plan, const Task& task) {
    plan.settings.random.generator = Generator::xoshiro;
    PrivateFiles files(*subject.model.environment.files, "");
    return Replication(subject, plan, task, files).draws();
}

}  // namespace

TaskResult perform_task(const Program& model, const Plan& plan, const Task& task) {
    const std::shared_ptr<const Variant> variant = variant_for(model, plan, task.scenario);
    const Subject subject =
        variant != nullptr ? Subject{variant->model, variant->measures} : Subject{model, plan.measures};
    if (task.replication == Task::pilots) {
        const Warmup warmup = choose_warmup(subject.model, settings_of(plan, task));
        return {.values = {warmup.time, warmup.has_settled ? 1.0 : 0.0, warmup.longest}};
    }
    if (task.replication == Task::draw_check) {
        return {.values = {draws_random_numbers(subject, plan, task) ? 1.0 : 0.0}};
    }
    return replicate(subject, plan, task);
}

}  // namespace simrun::analysis
