// simrun-mpi: the same program, with a study's replications spread over the ranks of an MPI job.
// It is a program of its own so that simrun never loads MPI.
#include <fmt/format.h>
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <functional>
#include <iostream>
#include <mutex>
#include <sstream>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "analysis/study/study_error.hpp"
#include "apps/cli/application.hpp"
#include "apps/cli/bounds.hpp"
#include "apps/options/options.hpp"
#include "apps/platform/worker_pool.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::apps {
namespace {

// Ends a serving process, which has nothing of its own to print.
struct NoMoreWork : std::exception {};

// Process 0 leads, and the others serve it. Each translates the model itself; only tasks and their results travel.
// A failed call ends the whole job, which is MPI's default.
class MpiCluster {
public:
    MpiCluster() {
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
    }

    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] bool leads() const { return rank_ == leader; }

    // The leader sends a request, and waits for the reply. Several threads may do so, each to its own process.
    std::string ask(int process, const std::string& request) {
        send(process, request);
        return receive(process);
    }

    // Replies to the leader's requests, and in the end throws NoMoreWork.
    void serve(const std::function<std::string(const std::string&)>& reply) {
        for (std::string request = receive(leader); !request.empty(); request = receive(leader)) {
            send(leader, reply(request));
        }
        throw NoMoreWork();
    }

    // An empty request tells a process to end.
    void end_others() {
        for (int process = leader + 1; process < size_; ++process) {
            send(process, "");
        }
    }

    // Waits for the leader's first message. The leader has no work to give after --help, an error or a single run.
    bool is_needed() {
        if (await(leader) > 0) {
            return true;
        }
        receive(leader);
        return false;
    }

private:
    static constexpr int leader = 0;
    static constexpr int tag = 0;

    void send(int process, const std::string& message) {
        const std::lock_guard lock(mutex_);
        MPI_Send(message.data(), static_cast<int>(message.size()), MPI_CHAR, process, tag, MPI_COMM_WORLD);
    }

    std::string receive(int process) {
        std::string message(await(process), '\0');
        const std::lock_guard lock(mutex_);
        MPI_Recv(message.data(), static_cast<int>(message.size()), MPI_CHAR, process, tag, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
        return message;
    }

    // Gives the length of the next message. MPI's own wait spins, and would take a core from the replications.
    int await(int process) {
        using std::chrono::microseconds;
        for (microseconds pause{10};; pause = std::min(pause + pause / 8, microseconds{5000})) {
            int has_come = 0;
            int length = 0;
            MPI_Status status;
            std::unique_lock lock(mutex_);
            MPI_Iprobe(process, tag, MPI_COMM_WORLD, &has_come, &status);
            if (has_come != 0) {
                MPI_Get_count(&status, MPI_CHAR, &length);
                return length;
            }
            lock.unlock();
            std::this_thread::sleep_for(pause);
        }
    }

    int rank_ = 0;
    int size_ = 1;
    std::mutex mutex_;  // one thread at a time may call MPI
};

constexpr const char* fingerprint_request = "fingerprint";

// Adds a worker for each process that serves.
void add_ranks(MpiCluster& cluster, std::vector<Worker>& workers, const std::string& fingerprint) {
    const auto width = static_cast<Count>(workers.size());
    for (int process = 1; process < cluster.size(); ++process) {
        if (cluster.ask(process, fingerprint_request) != fingerprint) {
            throw StudyError(fmt::format("rank {} has another model, other options or another simrun", process));
        }
        const auto perform = [&cluster, process](const std::vector<Task>& tasks) {
            return decode_results(cluster.ask(process, encode(tasks)));
        };
        workers.push_back({perform, width});
    }
}

// Performs the leader's tasks with this process's own workers.
void serve_leader(MpiCluster& cluster, const std::vector<Worker>& workers, const std::string& fingerprint) {
    WorkerPool pool(workers);
    cluster.serve([&](const std::string& request) {
        if (request == fingerprint_request) {
            return fingerprint;
        }
        const std::vector<Task> tasks = decode_tasks(request);
        std::vector<TaskResult> all;
        pool.perform({static_cast<Count>(tasks.size()), [&](Count index) { return tasks[index]; },
                      [&](TaskResult& seen) { all.push_back(std::move(seen)); }});
        return encode(all);
    });
}

int run_on(MpiCluster& cluster, const Language& language, int argc, char** argv) {
    return run_application(language, argc, argv, [&cluster](Options& options) {
        options.study.jobs = options.study.jobs.value_or(1);  // it is usual to start a process for each core
        options.study.add_remote_workers = [&cluster](std::vector<Worker>& workers, const std::string& fingerprint) {
            if (cluster.leads()) {
                add_ranks(cluster, workers, fingerprint);
            } else {
                serve_leader(cluster, workers, fingerprint);
            }
        };
        options.bounds.helper_threads = cluster.size() - 1;
        // The other ranks leave it to the leader to notice the time, unless a replication keeps it waiting.
        if (options.bounds.seconds && !cluster.leads()) {
            *options.bounds.seconds += Bounds::patience.count();
        }
    });
}

// The leader has already shown the model's warnings, so this rank's messages are kept back unless it fails.
void serve_quietly(const Language& language, int argc, char** argv, MpiCluster& cluster) {
    std::ios::sync_with_stdio(false);  // a later first call would replace the buffer
    const std::ostringstream messages;
    std::streambuf* const screen = std::cerr.rdbuf(messages.rdbuf());
    try {
        const int code = run_on(cluster, language, argc, argv);
        std::cerr.rdbuf(screen);
        std::cerr << messages.str();
        MPI_Abort(MPI_COMM_WORLD, code);
    } catch (const NoMoreWork&) {
        std::cerr.rdbuf(screen);
    }
}

}  // namespace
}  // namespace simrun::apps

int main(int argc, char** argv) {
    using namespace simrun::apps;
    int threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &threading);
    if (threading < MPI_THREAD_SERIALIZED) {
        std::cerr << "simrun: this MPI library does not allow threads\n";
        MPI_Abort(MPI_COMM_WORLD, 2);
    }
    const Language language = simrun::stdlib::standard_language();

    MpiCluster cluster;
    int code = 0;
    if (cluster.leads()) {
        code = run_on(cluster, language, argc, argv);
        cluster.end_others();
    } else if (cluster.is_needed()) {
        serve_quietly(language, argc, argv, cluster);
    }
    MPI_Finalize();
    return code;
}
