#include "analysis/study/journal.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <system_error>
#include <utility>

#include "analysis/study/study_error.hpp"
#include "analysis/study/task.hpp"
#include "source/path.hpp"

namespace simrun::analysis {
namespace {

constexpr std::string_view journal_title = "simrun-journal ";
constexpr int journal_version = 2;

std::string heading_of(int version, const std::string& fingerprint) {
    return fmt::format("{}{} {}\n", journal_title, version, fingerprint);
}

std::string seal_of(std::string_view text) {
    return fmt::format("{:016x}", checksum(text));
}

}  // namespace

std::string fingerprint_of(const Model& model, const std::string& options) {
    SourceMap sources = model.vocabulary.sources;
    const FileId last = sources.add("options", options);
    std::string seals;
    for (FileId file = 0; file <= last; ++file) {
        seals += seal_of(sources.text(file));
    }
    return seal_of(seals);
}

void refuse_journal(const std::string& name, const std::string& cause) {
    throw StudyError(fmt::format("cannot use the journal {}: {}", name, cause));
}

Journal::Journal(std::string name, JournalStorage& storage, const std::string& fingerprint, const Files& model_files)
    : name_(std::move(name)),
      model_files_(model_files),
      storage_(storage),
      heading_(heading_of(journal_version, fingerprint)) {
    std::string found(heading_.size(), '\0');
    found.resize(storage_.contents().read(found.data(), static_cast<std::streamsize>(found.size())).gcount());
    is_in_first_version_ = found == heading_of(1, fingerprint);
    if (!is_in_first_version_ && !heading_.starts_with(found)) {
        refuse(found.starts_with(journal_title)
                   ? "it is for another model, other options or a newer format; remove it, or name another"
                   : "the file exists, and is not a journal");
    }
    if (found.size() < heading_.size()) {
        has_more_ = false;
        append(heading_.substr(found.size()));
    }
    whole_bytes_ = heading_.size();
    whole_lines_ = 1;
}

std::optional<TaskResult> Journal::recall(const std::function<bool(const TaskResult&)>& still_holds) {
    while (const std::optional<std::string> line = next_line()) {
        if (is_in_first_version_ && *line + '\n' == heading_) {
            is_in_first_version_ = false;
            continue;
        }
        TaskResult seen = unsealed(*line);
        skips_first_version_ = is_in_first_version_ && (skips_first_version_ || !still_holds(seen));
        if (!skips_first_version_) {
            check_inputs(seen);
            return seen;
        }
    }
    return std::nullopt;
}

TaskResult Journal::unsealed(const std::string& line) const {
    const std::size_t space = line.find(' ');
    const std::string record = line.substr(space + 1);
    if (line.substr(0, space) != seal_of(record)) {
        refuse(fmt::format("line {} is damaged; remove it and all that follow, to go on from there", whole_lines_));
    }
    return decode_result(record);
}

void Journal::record(const TaskResult& seen) {
    if (std::exchange(is_in_first_version_, false)) {
        append(heading_);
    }
    const std::string record = encode(seen);
    append(fmt::format("{} {}\n", seal_of(record), record));
}

std::optional<std::string> Journal::next_line() {
    if (!has_more_) {
        return std::nullopt;
    }
    std::string line;
    if (std::getline(storage_.contents(), line).good()) {
        whole_bytes_ += line.size() + 1;
        ++whole_lines_;
        return line;
    }
    if (storage_.contents().bad()) {
        refuse("it cannot be read");
    }
    try {
        storage_.cut_to(whole_bytes_);
    } catch (const std::system_error& error) {
        refuse(error.code().message());
    }
    has_more_ = false;
    return std::nullopt;
}

void Journal::append(const std::string& line) {
    try {
        storage_.append(line);
    } catch (const std::system_error& error) {
        refuse(error.code().message());
    }
}

// The data that a model reads are part of it, but are known only once it has run.
void Journal::check_inputs(const TaskResult& seen) {
    for (const auto& [name, then] : seen.inputs) {
        if (!inputs_.contains(name)) {
            const std::filesystem::path path = path_of(name);
            inputs_[name] = checksum(
                model_files_.read(model_files_.locate(path.parent_path(), path.filename().string())).value_or(""));
        }
        if (inputs_[name] != then) {
            refuse(fmt::format("the model reads {}, which has changed since", name));
        }
    }
}

void Journal::refuse(const std::string& cause) const {
    refuse_journal(name_, cause);
}

}  // namespace simrun::analysis
