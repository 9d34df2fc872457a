// Who performs a study's tasks: this thread alone, or the threads and machines that the application provides.
#pragma once

#include <functional>
#include <utility>

#include "analysis/study/task.hpp"

namespace simrun::analysis {

// Tasks that do not depend on each other.
struct Round {
    Count size = 0;
    // Calls to these two never overlap, but they may come from any thread.
    std::function<Task(Count index)> task;
    std::function<void(TaskResult&)> take;
};

class Workers {
public:
    virtual ~Workers() = default;

    // Gives the results to `take` in the order of the tasks. So a study's sums are the same to the last bit, however
    // many workers there are. An exception from a task or from `take` is rethrown.
    virtual void perform(const Round& round) = 0;
};

// Performs the tasks one after another, on the caller's thread.
class OneWorker final : public Workers {
public:
    explicit OneWorker(std::function<TaskResult(const Task&)> perform) : perform_(std::move(perform)) {}

    void perform(const Round& round) override {
        for (Count index = 0; index < round.size; ++index) {
            TaskResult result = perform_(round.task(index));
            round.take(result);
        }
    }

private:
    std::function<TaskResult(const Task&)> perform_;
};

}  // namespace simrun::analysis
