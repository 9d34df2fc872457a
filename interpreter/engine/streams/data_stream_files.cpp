#include "engine/streams/data_stream_files.hpp"

#include <algorithm>
#include <new>
#include <string_view>
#include <utility>

#include "engine/kernel/run_error.hpp"

namespace simrun::engine {
namespace {

// About 1 GB of short lines.
constexpr std::size_t max_stream_lines = 20'000'000;

// Each save allows this many lines to be written, so the work grows with the number of saves and not with its square.
constexpr std::size_t credit_for_a_save = 64;
// Replacing a file and checking its contents cost as much as this many lines, however short it is.
constexpr std::size_t cost_of_a_write = 2000;
// Someone may be watching the log of a slow or paced run.
constexpr double longest_delay_seconds = 1;

StreamLines lines_of_file(std::string_view text) {
    StreamLines lines;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        check_line_count(lines.size() + 1);
        lines.insert(lines.size(), std::string(line));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

}  // namespace

void check_line_count(std::size_t count) {
    if (count > max_stream_lines) {
        throw RunError(fmt::format("a data stream cannot have more than {} lines", max_stream_lines),
                       "this limit is fixed; check the line that SEEK is given, or use several files",
                       Code::fixed_limit);
    }
}

DataStreamFiles::File& DataStreamFiles::file_behind(const std::string& name) {
    auto known = by_name_.find(name);
    if (known == by_name_.end()) {
        const auto [file, is_new] = by_identity_.emplace(host_.identify_file(name), files_.size());
        if (is_new) {
            files_.emplace_back();
        }
        known = by_name_.emplace(name, file->second).first;
    }
    return files_[known->second];
}

bool DataStreamFiles::are_one_file(const std::string& one, const std::string& other) {
    return one == other || (!one.empty() && !other.empty() && &file_behind(one) == &file_behind(other));
}

void DataStreamFiles::check_writable(const std::string& name) {
    if (!std::exchange(file_named(name).is_checked, true)) {
        host_.check_writable(name);
    }
}

// Two names with one identity may or may not be one file, so one is written to the disk before the other is used.
DataStreamFiles::File& DataStreamFiles::file_named(const std::string& name) {
    File& file = file_behind(name);
    if (file.name != name) {
        catch_up(file);
        file = {name, file.saves};
    }
    return file;
}

const DataStreamFiles::Contents* DataStreamFiles::load(const std::string& name) {
    File& file = file_named(name);
    if (!file.contents) {
        if (const std::optional<FileText> found = host_.read_file(name)) {
            file.contents = {lines_of_file(found->text), found->exists, file.saves};
        }
    }
    return file.contents ? &*file.contents : nullptr;
}

bool DataStreamFiles::save(const std::string& name, const StreamLines& lines) {
    File& file = file_named(name);
    const bool is_first = !file.written_at;
    credit_ += credit_for_a_save;
    if (!is_first && cost_of_a_write + lines.size() > credit_ &&
        host_.wall_seconds() - *file.written_at < longest_delay_seconds) {
        file.is_behind = true;
    } else if (!write(file, lines)) {
        return false;
    }
    ++file.saves;
    // A model that writes many files once each must not keep them all in memory.
    file.contents = is_first ? std::nullopt : std::optional(Contents{lines, true, file.saves});
    return true;
}

bool DataStreamFiles::write(File& file, const StreamLines& lines) {
    credit_ -= std::min(credit_, cost_of_a_write + lines.size());
    if (!host_.write_file(file.name, lines.joined("\r\n"))) {
        return false;
    }
    file.written_at = host_.wall_seconds();
    file.is_behind = false;
    return true;
}

void DataStreamFiles::catch_up() {
    for (File& file : files_) {
        catch_up(file);
    }
}

// The CLOSE was long ago, so a failure can neither take its exit nor be a run-time error.
void DataStreamFiles::catch_up(File& file) {
    if (!std::exchange(file.is_behind, false) || !file.contents) {
        return;
    }
    try {
        if (write(file, file.contents->lines)) {
            return;
        }
    } catch (const RunError& error) {
        host_.warn(Code::data_lost, error.what(), error.help());
    } catch (const std::bad_alloc&) {
        host_.warn(Code::data_lost, "there is too little memory to save " + file.name, {});
    }
    host_.note_lost_data();
}

}  // namespace simrun::engine
