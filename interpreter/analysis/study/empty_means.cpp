#include "analysis/study/empty_means.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <regex>

#include "engine/run.hpp"

namespace simrun::analysis {
namespace {

void set_nan_if(bool is_empty, double& mean) {
    mean = is_empty ? std::numeric_limits<double>::quiet_NaN() : mean;
}

template <class Row>
void set_empty_times_to_nan(std::vector<Row>& rows, std::int64_t Row::*observations) {
    for (Row& row : rows) {
        set_nan_if(row.*observations == 0, row.average_time);
    }
}

// Nothing if it fails, or is not a number.
std::optional<double> try_to_peek(Run& run, const Operand& probe) {
    try {
        const Value value = peek(run, probe);
        return value.is_number() ? std::optional(value.number()) : std::nullopt;
    } catch (const RunError& error) {
        if (error.code() == Code::interrupted) {
            throw;
        }
        return std::nullopt;
    }
}

}  // namespace

void set_empty_means_to_nan(Result& result) {
    set_empty_times_to_nan(result.facilities, &FacilityRow::entries);
    set_empty_times_to_nan(result.queues, &QueueRow::entries);
    set_empty_times_to_nan(result.user_chains, &UserChainRow::entries);
    set_empty_times_to_nan(result.places, &PlaceRow::entries);
    set_empty_times_to_nan(result.transitions, &TransitionRow::starts);
    for (QueueRow& queue : result.queues) {
        set_nan_if(queue.entries == queue.zero_entries, queue.average_nonzero_time);
    }
    for (TableRow& table : result.tables) {
        Count observations = 0;
        for (const ClassRow& row : table.classes) {
            observations += row.frequency;
        }
        set_nan_if(observations == 0, table.mean);
        set_nan_if(observations < 2, table.deviation);
    }
}

bool is_mean_of_observations(std::string_view statistic) {
    const std::string_view field = statistic.substr(statistic.rfind('.') + 1);
    return field == "average_time" || field == "average_nonzero_time" || field == "mean" || field == "deviation";
}

bool may_read_a_mean(const std::string& expression) {
    static const std::regex sna(R"(\b(TB|TD|QT|QX|FT|ST|CT|EPT|ETT|V|FN)[$*#0-9])", std::regex::icase);
    return std::regex_search(expression, sna);
}

// Trying a very large and a very small value also finds a comparison that depends on the mean.
bool hangs_on_an_empty_mean(Run& run, const Measure& measure) {
    const std::optional<double> plain = try_to_peek(run, measure.probe);
    return std::ranges::any_of(std::array{1e15, -1e15}, [&](double stand_in) {
        const ScopedValue standing_in(run.empty_mean, stand_in);
        return try_to_peek(run, measure.probe) != plain;
    });
}

}  // namespace simrun::analysis
