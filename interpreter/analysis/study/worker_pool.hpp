// Shares tasks out among workers, and hands back what comes of them in the order of the tasks. So a study's sums are
// the same to the last bit however many workers there are, and whichever is quickest.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "analysis/study/task.hpp"

namespace simrun::analysis {

// A thread of this process, or another process.
struct Worker {
    std::function<std::vector<TaskResult>(const std::vector<Task>&)> perform;
    Count width = 1;  // how many tasks it can work on at once
};

struct Round {
    Count size = 0;
    // Calls to these two never overlap, but they come from any thread.
    std::function<Task(Count index)> task;
    std::function<void(TaskResult&)> take;
};

// If a worker or `take` throws, the others finish what they hold, and the exception is thrown on.
void perform_round(const std::vector<Worker>& workers, const Round& round);

}  // namespace simrun::analysis
