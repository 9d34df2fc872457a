// Shares a study's tasks out among workers, with a thread for each.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "analysis/study/workers.hpp"

namespace simrun::apps {

// It does the work itself, or has another process do it.
struct Worker {
    std::function<std::vector<TaskResult>(const std::vector<Task>&)> perform;
    Count width = 1;  // how many tasks it can work on at once
};

class WorkerPool final : public Workers {
public:
    explicit WorkerPool(std::vector<Worker> workers) : workers_(std::move(workers)) {}

    // After an exception, the other workers first finish the tasks that they hold.
    void perform(const Round& round) override;

private:
    std::vector<Worker> workers_;
};

}  // namespace simrun::apps
