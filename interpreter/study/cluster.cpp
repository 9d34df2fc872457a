#include "study/cluster.hpp"

#include <fmt/core.h>

#include <utility>

#include "study/study_error.hpp"

namespace simrun {
namespace {

constexpr const char* fingerprint_request = "fingerprint";

}  // namespace

std::vector<Worker> enlist(Cluster& cluster, const std::string& fingerprint, Count width) {
    std::vector<Worker> crew;
    for (int process = 1; process < cluster.size(); ++process) {
        if (cluster.ask(process, fingerprint_request) != fingerprint) {
            throw StudyError(fmt::format("rank {} has another model, other options or another simrun", process));
        }
        const auto perform = [&cluster, process](const std::vector<Task>& tasks) {
            return decode_results(cluster.ask(process, encode(tasks)));
        };
        crew.push_back({perform, width});
    }
    return crew;
}

void serve_leader(Cluster& cluster, const std::string& fingerprint, const std::vector<Worker>& crew) {
    cluster.serve([&](const std::string& request) {
        if (request == fingerprint_request) {
            return fingerprint;
        }
        const std::vector<Task> tasks = decode_tasks(request);
        std::vector<TaskResult> all;
        perform_round(crew, {static_cast<Count>(tasks.size()), [&](Count index) { return tasks[index]; },
                             [&](TaskResult& seen) { all.push_back(std::move(seen)); }});
        return encode(all);
    });
}

}  // namespace simrun
