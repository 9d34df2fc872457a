// Any text as the journal from which a study goes on.
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "analysis/study/conduct.hpp"
#include "analysis/study/study_error.hpp"
#include "analysis/study/task.hpp"
#include "apps/platform/journal_file.hpp"
#include "apps/platform/memory_files.hpp"
#include "fuzz/target.hpp"

namespace simrun::analysis {
namespace {

class NoListener final : public StudyListener {
    void round_begins(Count /*tasks*/) override {}
    void task_done(const Task& /*task*/, const TaskResult& /*seen*/, bool /*is_recalled*/) override {}
};

// No fuzzer would guess a checksum, so a line that opens with '[' is given a right one.
std::string with_checksums(const std::string& text) {
    std::string journal;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        journal += line.starts_with('[') ? fmt::format("{:016x} {}", checksum(line), line) : line;
        journal += lines.eof() ? "" : "\n";
    }
    return journal;
}

// Each bit of `kind` turns on one way of using the records.
Plan plan_of_kind(std::size_t kind) {
    Plan plan;
    plan.grid.add({"Rate", "RATE", {1, 2}});
    plan.confidence = 0.95;
    plan.first_replications = 2;
    plan.most_replications = 4;
    plan.chooses_warmup = (kind & 1) != 0;
    if ((kind & 2) != 0) {
        plan.measures.resize(2);
        plan.measures[0].text = "X1";
        plan.measures[1].text = "X2";
        if ((kind & 4) != 0) {
            plan.goal = Goal{.constraints = {{.text = "X2<5", .measure = 1, .bound = 5}}};
        }
    }
    if ((kind & 8) != 0) {
        plan.precision = 0.1;
    }
    return plan;
}

// Stands in for the runs that the journal lacks.
OneWorker worker_for(const Plan& plan) {
    return OneWorker([&plan](const Task& task) {
        TaskResult seen{.values = {static_cast<double>(task.replication), 1}};
        if (plan.measures.empty() && task.replication != Task::pilots) {
            seen.names = {"queue.LINE.max", "queue.LINE.entries"};
        }
        return seen;
    });
}

bool completes(const Plan& plan, const std::string& path) {
    apps::MemoryFiles files;
    files.contents["data.txt"] = "";
    NoListener listener;
    try {
        apps::JournalFile file(path);
        OneWorker worker = worker_for(plan);
        Journal journal(path, file, "fingerprint", files);
        conduct_study(plan, worker, &journal, listener);
        return true;
    } catch (const StudyError&) {
        return false;
    } catch (const FileError&) {
        return false;
    }
}

}  // namespace
}  // namespace simrun::analysis

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace simrun;
    using namespace simrun::analysis;
    const std::string path = std::filesystem::temp_directory_path() / fmt::format("simrun-fuzz-{}", ::getpid());
    std::ofstream(path, std::ios::binary) << with_checksums(std::string(fuzz::as_text(data, size)));
    const Plan plan = plan_of_kind(size);
    if (completes(plan, path)) {
        fuzz::require(completes(plan, path), "the journal of a finished study can be read again");
    }
    std::filesystem::remove(path);
    return 0;
}
