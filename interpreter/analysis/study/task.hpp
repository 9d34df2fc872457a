// One piece of a study's work, and its result. Both are plain data, so they can cross a network or go in a file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/kernel/types.hpp"

namespace simrun::analysis {

struct Task {
    // In place of a replication's number: run the pilots that choose the scenario's warm-up.
    static constexpr Count pilots = 0;
    // Or find out whether the scenario draws any random number.
    static constexpr Count draw_check = -1;

    std::size_t scenario = 0;
    Count replication = pilots;
    Time warmup = 0;

    [[nodiscard]] bool is_replication() const { return replication > pilots; }
};

// Why a replication has no values.
struct Failure {
    std::string cause;
    std::string diagnostic;    // the whole message, if it has a place in the model
    std::string measure = {};  // the one that could not be evaluated, if the run itself ended well
    bool is_limit = false;
};

struct TaskResult {
    // NaN for a value that is not a number. Pilots give the three fields of a Warmup, and a check for draws 1 or 0.
    std::vector<double> values = {};
    // Of the values, if they are the report's statistics: another replication may have used other entities.
    std::vector<std::string> names = {};
    std::vector<std::string> growing_queues = {};
    std::vector<std::string> warnings = {};
    std::map<std::string, std::uint64_t> inputs = {};  // the files that were read, with their checksums
    std::optional<Failure> failure = {};
    std::set<std::string> unused = {};        // a sentence for each entity that a measure read and the run never used
    std::set<std::string> copy_folders = {};  // in each it has left one copy of a file
    bool has_lost_data = false;
};

// Each is one line of JSON that keeps every bit of every number. Decoding throws StudyError.
std::string encode(const std::vector<Task>& tasks);
std::string encode(const std::vector<TaskResult>& results);
std::string encode(const TaskResult& result);
std::vector<Task> decode_tasks(const std::string& text);
std::vector<TaskResult> decode_results(const std::string& text);
TaskResult decode_result(const std::string& text);

// Tells whether a text has changed by accident. It is no defence against forgery.
std::uint64_t checksum(std::string_view bytes);

}  // namespace simrun::analysis
