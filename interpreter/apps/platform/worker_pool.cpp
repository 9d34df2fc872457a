#include "apps/platform/worker_pool.hpp"

#include <fmt/format.h>
#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <list>
#include <map>
#include <mutex>
#include <system_error>

#include "analysis/study/study_error.hpp"
#include "apps/platform/process.hpp"

namespace simrun::apps {
namespace {

// Small tasks go out in batches that take about this long, so that workers seldom wait for the lock.
constexpr std::chrono::milliseconds batch_time{2};
constexpr Count largest_batch = 64;
// How far the workers may get ahead of one slow task. It bounds the memory.
constexpr std::size_t waiting_batches_per_worker = 16;

// Invariant: the tasks below `taken_` are done with, and those from there to `given_` are under way or waiting.
class Dispatcher {
public:
    Dispatcher(const Round& round, std::size_t workers)
        : round_(round), most_waiting_(workers * waiting_batches_per_worker) {}

    void run(const Worker& worker) {
        try {
            keep_busy(worker);
        } catch (...) {
            abandon(std::current_exception());
        }
    }

    void abandon(const std::exception_ptr& error) {
        const std::lock_guard lock(mutex_);
        error_ = error_ ? error_ : error;
        has_space_.notify_all();
    }

    void throw_any_error() const {
        if (error_) {
            std::rethrow_exception(error_);
        }
    }

private:
    void keep_busy(const Worker& worker) {
        Count batch = 1;
        std::unique_lock lock(mutex_);
        for (;;) {
            has_space_.wait(lock, [this] { return error_ || waiting_.size() < most_waiting_; });
            if (error_ || given_ == round_.size) {
                return;
            }
            const Count first = given_;
            std::vector<Task> tasks;
            while (given_ < std::min(round_.size, first + batch * worker.width)) {
                tasks.push_back(round_.task(given_++));
            }
            lock.unlock();
            const auto start = std::chrono::steady_clock::now();
            std::vector<TaskResult> seen = worker.perform(tasks);
            const auto elapsed = std::chrono::steady_clock::now() - start;
            batch = elapsed < batch_time ? std::min(2 * batch, largest_batch) : std::max<Count>(batch / 2, 1);
            lock.lock();
            waiting_.emplace(first, std::move(seen));
            hand_back();
        }
    }

    void hand_back() {
        while (auto next = waiting_.extract(taken_)) {
            for (TaskResult& seen : next.mapped()) {
                round_.take(seen);
                ++taken_;
            }
            has_space_.notify_all();
        }
    }

    const Round& round_;
    std::size_t most_waiting_;
    std::mutex mutex_;
    std::condition_variable has_space_;
    Count given_ = 0;
    Count taken_ = 0;
    std::map<Count, std::vector<TaskResult>> waiting_;  // by first task
    std::exception_ptr error_;
};

// A std::thread would get too small a stack on macOS, and under `ulimit -s unlimited` as on many clusters.
class WorkerThread {
public:
    WorkerThread(Dispatcher& dispatcher, const Worker& worker) : dispatcher_(dispatcher), worker_(worker) {
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, full_stack_bytes);
        const int error = pthread_create(&thread_, &attributes, work, this);
        pthread_attr_destroy(&attributes);
        if (error != 0) {
            throw std::system_error(error, std::generic_category());
        }
    }

    WorkerThread(const WorkerThread&) = delete;
    WorkerThread& operator=(const WorkerThread&) = delete;
    ~WorkerThread() { pthread_join(thread_, nullptr); }

private:
    static void* work(void* self) {
        const auto& thread = *static_cast<WorkerThread*>(self);
        thread.dispatcher_.run(thread.worker_);
        return nullptr;
    }

    Dispatcher& dispatcher_;
    const Worker& worker_;
    pthread_t thread_{};
};

}  // namespace

void WorkerPool::perform(const Round& round) {
    Dispatcher dispatcher(round, workers_.size());
    std::list<WorkerThread> threads;
    try {
        for (std::size_t worker = 1; worker < workers_.size() && static_cast<Count>(worker) < round.size; ++worker) {
            threads.emplace_back(dispatcher, workers_[worker]);
        }
    } catch (const std::system_error& error) {
        dispatcher.abandon(std::make_exception_ptr(
            StudyError(fmt::format("cannot start {} threads: {}; lower --jobs", workers_.size(), error.what()),
                       StudyError::Cause::limit)));
    }
    dispatcher.run(workers_.front());
    threads.clear();
    dispatcher.throw_any_error();
}

}  // namespace simrun::apps
