#include "analysis/study/cluster.hpp"

#include <fmt/core.h>

#include <utility>

#include "analysis/study/study_error.hpp"

namespace simrun::analysis {
namespace {

constexpr const char* fingerprint_request = "fingerprint";

}  // namespace

std::vector<Worker> enlist(Cluster& cluster, const std::string& fingerprint, Count width) {
    std::vector<Worker> workers;
    for (int process = 1; process < cluster.size(); ++process) {
        if (cluster.ask(process, fingerprint_request) != fingerprint) {
            throw StudyError(fmt::format("rank {} has another model, other options or another simrun", process));
        }
        const auto perform = [&cluster, process](const std::vector<Task>& tasks) {
            return decode_results(cluster.ask(process, encode(tasks)));
        };
        workers.push_back({perform, width});
    }
    return workers;
}

void serve_leader(Cluster& cluster, const std::string& fingerprint, const std::vector<Worker>& workers) {
    cluster.serve([&](const std::string& request) {
        if (request == fingerprint_request) {
            return fingerprint;
        }
        const std::vector<Task> tasks = decode_tasks(request);
        std::vector<TaskResult> all;
        perform_round(workers, {static_cast<Count>(tasks.size()), [&](Count index) { return tasks[index]; },
                                [&](TaskResult& seen) { all.push_back(std::move(seen)); }});
        return encode(all);
    });
}

}  // namespace simrun::analysis
