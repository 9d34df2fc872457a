// A study that is spread over several processes. Each translates the model itself; only tasks and observations travel.
#pragma once

#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "analysis/study/worker_pool.hpp"

namespace simrun::analysis {

// Ends a serving process, which has nothing of its own to print.
struct Dismissed : std::exception {};

// Process 0 leads, and the others serve it.
class Cluster {
public:
    virtual ~Cluster() = default;

    [[nodiscard]] virtual int size() const = 0;
    [[nodiscard]] virtual bool leads() const = 0;

    // The leader sends a request, and waits for the reply. Several threads may do so, each to its own process.
    virtual std::string ask(int process, const std::string& request) = 0;
    // Replies to the leader's requests, and in the end throws Dismissed.
    virtual void serve(const std::function<std::string(const std::string&)>& reply) = 0;
};

// A worker for each process that serves. Throws StudyError if one of them has another study in mind.
std::vector<Worker> enlist(Cluster& cluster, const std::string& fingerprint, Count width);

// Performs the leader's tasks with this process's own crew.
void serve_leader(Cluster& cluster, const std::string& fingerprint, const std::vector<Worker>& workers);

}  // namespace simrun::analysis
