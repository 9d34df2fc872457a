// simrun-mpi: the same program, with a study's replications spread over the ranks of an MPI job.
// It is a program of its own so that simrun never loads MPI.
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <mutex>
#include <sstream>
#include <string>
#include <thread>

#include "analysis/study/cluster.hpp"
#include "apps/cli/application.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace {

// A failed call ends the whole job, which is MPI's default.
class MpiCluster final : public simrun::apps::Cluster {
public:
    MpiCluster() {
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
    }

    [[nodiscard]] int size() const override { return size_; }
    [[nodiscard]] bool leads() const override { return rank_ == leader; }

    std::string ask(int process, const std::string& request) override {
        send(process, request);
        return receive(process);
    }

    void serve(const std::function<std::string(const std::string&)>& reply) override {
        for (std::string request = receive(leader); !request.empty(); request = receive(leader)) {
            send(leader, reply(request));
        }
        throw simrun::apps::Dismissed();
    }

    // An empty request is a dismissal.
    void dismiss_others() {
        for (int process = leader + 1; process < size_; ++process) {
            send(process, "");
        }
    }

    // Waits for the leader's first word. It has no work to give after --help, a mistake or a single run.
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

// The leader has already shown the model's warnings, so this rank's messages are kept back unless it fails.
void serve_quietly(const simrun::apps::Language& language, int argc, char** argv, MpiCluster& cluster) {
    std::ios::sync_with_stdio(false);  // a later first call would replace the buffer
    const std::ostringstream messages;
    std::streambuf* const screen = std::cerr.rdbuf(messages.rdbuf());
    try {
        const int code = simrun::apps::run_application(language, argc, argv, &cluster);
        std::cerr.rdbuf(screen);
        std::cerr << messages.str();
        MPI_Abort(MPI_COMM_WORLD, code);
    } catch (const simrun::apps::Dismissed&) {
        std::cerr.rdbuf(screen);
    }
}

}  // namespace

int main(int argc, char** argv) {
    int threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &threading);
    if (threading < MPI_THREAD_SERIALIZED) {
        std::cerr << "simrun: this MPI library does not allow threads\n";
        MPI_Abort(MPI_COMM_WORLD, 2);
    }
    const simrun::apps::Language language = simrun::stdlib::standard_language();

    MpiCluster cluster;
    int code = 0;
    if (cluster.leads()) {
        code = simrun::apps::run_application(language, argc, argv, &cluster);
        cluster.dismiss_others();
    } else if (cluster.is_needed()) {
        serve_quietly(language, argc, argv, cluster);
    }
    MPI_Finalize();
    return code;
}
