// A table: a histogram with its mean and standard deviation.
#pragma once

#include <algorithm>
#include <limits>
#include <string_view>
#include <vector>

#include "engine/entities/occupancy.hpp"
#include "engine/graph/expression.hpp"
#include "engine/kernel/entity.hpp"
#include "engine/kernel/world_faults.hpp"

namespace simrun::engine {

class Queue;

class Table : public Entity {
public:
    static constexpr std::string_view kind = "table";
    static constexpr std::string_view defined_by = "TABLE";
    // 80 MB of counters.
    static constexpr Count max_classes = 10'000'000;
    using Entity::Entity;

    TrailedPtr argument;     // what TABULATE records, if anything
    Queue* queue = nullptr;  // the queue that feeds a QTABLE

    // The first class ends at `first_limit`, and the last has no end. An upper limit belongs to its class.
    void define(double first_limit, double width, Count classes);
    [[gnu::always_inline]] void record(double value, Count weight) {
        const double squares = sum_of_squares_ + value * value * static_cast<double>(weight);
        if (!(squares <= std::numeric_limits<double>::max())) {
            fail_too_large(value);
        }
        if (count_ == 0) [[unlikely]] {
            first_ = value;
        }
        const double shifted = (value - first_) * static_cast<double>(weight);
        shifted_sum_ += shifted;
        shifted_squares_ += shifted * (value - first_);
        frequencies_[class_of(value)] += weight;
        count_ += weight;
        sum_ += value * static_cast<double>(weight);
        sum_of_squares_ = squares;
    }

    [[nodiscard]] Count count() const { return count_; }
    [[nodiscard]] double mean() const { return ratio(sum_, static_cast<double>(count_)); }
    // Gives a note if GPSS World's value is wrong within this many decimals.
    [[nodiscard]] double deviation(const WorldFaults& faults, int decimals) const;
    [[nodiscard]] const std::vector<Count>& frequencies() const { return frequencies_; }
    [[nodiscard]] double upper_limit(Count index) const { return first_limit_ + static_cast<double>(index) * width_; }

    void reset(Time /*now*/) { clear(); }
    void clear();

private:
    // The limits as printed decide. The division is wrong by one at a limit, or if it rounds across one.
    [[nodiscard, gnu::always_inline]] Count class_of(double value) const {
        const double estimate = (value - first_limit_) / width_ + 1;
        const auto index = static_cast<Count>(std::min(std::max(0.0, estimate), last_class_));
        if (value <= upper_limit(index - 1)) [[unlikely]] {
            return std::max<Count>(index - 1, 0);
        }
        return index + static_cast<Count>(value > upper_limit(index) && static_cast<double>(index) < last_class_);
    }
    [[noreturn, gnu::noinline]] void fail_too_large(double value) const;

    double first_limit_ = 0;
    double width_ = 1;
    double last_class_ = 0;
    Count count_ = 0;
    double sum_ = 0;
    double sum_of_squares_ = 0;
    // The same sums of the distances from the first value. They do not cancel, as those of large values do.
    double first_ = 0;
    double shifted_sum_ = 0;
    double shifted_squares_ = 0;
    std::vector<Count> frequencies_;
};

}  // namespace simrun::engine
