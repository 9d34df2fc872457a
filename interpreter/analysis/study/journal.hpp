// A file of a study's observations, in their order, from which a study that was killed can go on.
// It is a heading, and then a line for each task: a checksum, a blank and the observation.
// One that was begun in version 1 has that version's heading and lines first, and then goes on in the same way.
#pragma once

#include <cstdint>
#include <fstream>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "analysis/study/task.hpp"
#include "engine/graph/model.hpp"
#include "system/open_file.hpp"

namespace simrun::analysis {

// Sums up all that a study's results depend on: the model's texts, and `options` for the rest.
std::string fingerprint_of(const Model& model, const std::string& options);

// Every failure is a StudyError.
class Journal {
public:
    // Makes the file if there is none. One that belongs to another study is refused, and left as it is.
    Journal(std::string path, const std::string& fingerprint, const Files& model_files);

    // The next observation that an earlier attempt recorded. Once there are no more, record() may be called.
    // Those of version 1 are given only up to the first that `still_holds` rejects.
    std::optional<TaskResult> recall(const std::function<bool(const TaskResult&)>& still_holds);
    void record(const TaskResult& seen);

private:
    [[nodiscard]] OpenFile open_alone() const;
    // Nothing at the end of the file. A last line that a kill has cut short is removed.
    std::optional<std::string> next_line();
    [[nodiscard]] TaskResult unsealed(const std::string& line) const;
    void append(const std::string& line);
    void check_inputs(const TaskResult& seen);
    [[noreturn]] void refuse(const std::string& cause) const;

    std::string path_;
    const Files& model_files_;
    OpenFile file_;  // for appending; it holds the lock
    std::string heading_;
    std::ifstream earlier_;
    bool is_in_first_version_ = false;
    bool skips_first_version_ = false;
    std::size_t whole_bytes_ = 0;
    Count whole_lines_ = 0;
    std::map<std::string, std::uint64_t> inputs_;  // as they are now
};

}  // namespace simrun::analysis
