// A table: a histogram with its mean and standard deviation.
#pragma once

#include <cstddef>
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

    ExpressionPtr argument;  // what TABULATE records, if anything
    Queue* queue = nullptr;  // the queue that feeds a QTABLE

    // The first class ends at `first_limit`, and the last has no end. An upper limit belongs to its class.
    void define(double first_limit, double width, Count classes);
    void record(double value, Count weight);

    [[nodiscard]] Count count() const { return count_; }
    [[nodiscard]] double mean() const { return ratio(sum_, static_cast<double>(count_)); }
    // Gives a note if GPSS World's value is wrong within this many decimals.
    [[nodiscard]] double deviation(const WorldFaults& faults, int decimals) const;
    [[nodiscard]] const std::vector<Count>& frequencies() const { return frequencies_; }
    [[nodiscard]] double upper_limit(std::size_t index) const {
        return first_limit_ + static_cast<double>(index) * width_;
    }

    void reset(Time /*now*/) { clear(); }
    void clear();

private:
    double first_limit_ = 0;
    double width_ = 1;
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
