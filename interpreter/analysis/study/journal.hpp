// A record of a study's observations, in their order, from which a study that was killed can go on.
// It is a heading, and then a line for each task: a checksum, a space and the observation.
// One that was begun in version 1 has that version's heading and lines first, and then goes on in the same way.
#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/study/task.hpp"
#include "engine/graph/model.hpp"
#include "source/files.hpp"

namespace simrun::analysis {

// A checksum of all that a study's results depend on: the model's texts, and `options` for the rest.
std::string fingerprint_of(const Model& model, const std::string& options);

// Where a journal is kept: in a file, or in memory. Every failure is a std::system_error.
class JournalStorage {
public:
    virtual ~JournalStorage() = default;

    // What is stored, from its beginning. It is read before anything is changed.
    virtual std::istream& contents() = 0;
    virtual void append(std::string_view bytes) = 0;
    virtual void cut_to(std::uint64_t size) = 0;
};

// Throws StudyError.
[[noreturn]] void refuse_journal(const std::string& name, const std::string& cause);

// Every failure is a StudyError.
class Journal {
public:
    // Begins a journal if the storage is empty. One that belongs to another study is refused, and left as it is.
    Journal(std::string name, JournalStorage& storage, const std::string& fingerprint, const Files& model_files);

    // The next observation that an earlier attempt recorded. Once there are no more, record() may be called.
    // Those of version 1 are given only up to the first that `still_holds` rejects.
    std::optional<TaskResult> recall(const std::function<bool(const TaskResult&)>& still_holds);
    void record(const TaskResult& seen);

private:
    // Nothing at the end of the file. A last line that was cut short, because the program was killed, is removed.
    std::optional<std::string> next_line();
    [[nodiscard]] TaskResult unsealed(const std::string& line) const;
    void append(const std::string& line);
    void check_inputs(const TaskResult& seen);
    [[noreturn]] void refuse(const std::string& cause) const;

    std::string name_;
    const Files& model_files_;
    JournalStorage& storage_;
    std::string heading_;
    bool has_more_ = true;  // to recall
    bool is_in_first_version_ = false;
    bool skips_first_version_ = false;
    std::size_t whole_bytes_ = 0;
    Count whole_lines_ = 0;
    std::map<std::string, std::uint64_t> inputs_;  // as they are now
};

}  // namespace simrun::analysis
