#include "engine/streams/data_streams.hpp"

#include <algorithm>
#include <utility>

#include "engine/kernel/run_error.hpp"
#include "engine/streams/stream_lines.hpp"

namespace simrun::engine {
namespace {

constexpr std::size_t max_name_length = 200;

std::string up_to_first_unprintable(const std::string& line) {
    const auto unprintable = [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte == 127; };
    return {line.begin(), std::find_if(line.begin(), line.end(), unprintable)};
}

LineViews views_of(const StreamLines& lines) {
    LineViews views(lines.size());
    for (std::size_t index = 0; index < views.size(); ++index) {
        views[index] = lines.at(index);
    }
    return views;
}

const char* meaning(StreamError error) {
    switch (error) {
    case StreamError::name_too_long:
        return "the file's name is too long";
    case StreamError::unreadable:
        return "the file cannot be read";
    case StreamError::unwritable:
        return "the file cannot be written";
    default:
        return "it is not open";
    }
}

}  // namespace

StreamError DataStreams::report(EntityNumber stream, StreamError error) const {
    if (errors_stop_) {
        fail("error {} on data stream {}: {}", static_cast<int>(error), stream, meaning(error));
    }
    return error;
}

DataStreams::Stream* DataStreams::find(EntityNumber stream, StreamError if_closed) {
    const auto found = open_.find(stream);
    if (found == open_.end()) {
        static_cast<void>(report(stream, if_closed));
        return nullptr;
    }
    return &found->second;
}

DataStreams::Stream* DataStreams::find_to_write(EntityNumber stream, bool has_exit) {
    Stream* open = find(stream, StreamError::write_while_closed);
    if (open != nullptr) {
        if (!open->written && !open->file.empty()) {
            files_.check_writable(open->file);
        }
        open->written = true;
    } else if (!has_exit) {
        host_.warn(Code::stream_block_ignored,
                   fmt::format("what is written to data stream {} is lost, because it is not open", stream),
                   "OPEN the stream first, and give OPEN and WRITE the same stream number");
        host_.note_lost_data();
    }
    return open;
}

void DataStreams::meet_second_open(EntityNumber stream, const std::string& file) {
    const std::string& held = open_.at(stream).file;
    if (files_.are_one_file(held, file)) {
        return;
    }
    const std::string message =
        fmt::format(R"(data stream {} is still open on "{}", so it cannot be opened on "{}")", stream, held, file);
    const std::string help = "CLOSE it first, or give this OPEN another stream number";
    if (!as_world_) {
        throw RunError(message, help, Code::stream_already_open);
    }
    host_.warn(Code::stream_block_ignored, message, help);
}

StreamError DataStreams::open(EntityNumber stream, const std::string& file, bool has_exit) {
    const bool is_blank = file.find_first_not_of(' ') == std::string::npos;
    if (open_.contains(stream)) {
        meet_second_open(stream, is_blank ? "" : file);
        return StreamError::none;
    }
    unopened_.erase(stream);
    if (is_blank) {
        open_[stream] = {};
        return StreamError::none;
    }
    const bool is_too_long = file.size() > max_name_length;
    if (const DataStreamFiles::Contents* contents = is_too_long ? nullptr : files_.load(file)) {
        open_.emplace(stream, Stream{file, contents->lines, contents->exists, contents->saves, contents->lines});
        return StreamError::none;
    }
    const StreamError error = report(stream, is_too_long ? StreamError::name_too_long : StreamError::unreadable);
    if (!has_exit) {
        unopened_[stream] = file;
        if (is_too_long) {
            host_.warn(Code::data_file_unreadable,
                       fmt::format("the name of a file cannot be longer than {} bytes", max_name_length), {});
        }
    }
    return error;
}

void DataStreams::meet_missing_file(const std::string& file, WorldFaults& faults) {
    if (!faults.are_kept()) {
        const std::optional<std::string> closest = host_.closest_file(file);
        throw RunError(fmt::format("there is no file {} to read", file),
                       closest ? fmt::format("did you mean {}?", *closest) : "put it in the same folder as the model",
                       Code::data_file_missing);
    }
    faults.meet(WorldFaults::Cause::missing_file, [&]() -> WorldFault {
        return {fmt::format("GPSS World takes the missing file {} for the end of the data", file),
                "reading it is a run-time error"};
    });
}

std::optional<std::string> DataStreams::read(EntityNumber stream, WorldFaults& faults) {
    Stream* open = find(stream, StreamError::read_while_closed);
    if (open == nullptr) {
        if (unopened_.contains(stream) && !faults.are_kept()) {
            throw RunError(fmt::format("{} cannot be read, because its OPEN failed", unopened_[stream]),
                           "fix the file, or give OPEN a block to go to", Code::read_after_failed_open);
        }
        return std::nullopt;
    }
    if (!open->exists && !open->written) {
        meet_missing_file(open->file, faults);
    }
    if (open->position >= open->lines.size()) {
        return std::nullopt;
    }
    open->is_log = false;
    return open->lines.at(open->position++);
}

StreamError DataStreams::insert(EntityNumber stream, const std::string& line, bool has_exit) {
    Stream* open = find_to_write(stream, has_exit);
    if (open == nullptr) {
        return StreamError::write_while_closed;
    }
    check_line_count(open->lines.size() + 1);
    open->position = std::min(open->position, open->lines.size());
    open->lines.insert(open->position++, up_to_first_unprintable(line));
    return StreamError::none;
}

StreamError DataStreams::replace(EntityNumber stream, const std::string& line, bool has_exit) {
    Stream* open = find_to_write(stream, has_exit);
    if (open == nullptr) {
        return StreamError::write_while_closed;
    }
    check_line_count(open->position + 1);
    StreamLines& lines = open->lines;
    if (open->position < lines.size()) {
        open->is_log = false;
        lines.replace(open->position++, up_to_first_unprintable(line));
        return StreamError::none;
    }
    while (lines.size() < open->position) {
        lines.insert(lines.size(), {});
    }
    lines.insert(open->position++, up_to_first_unprintable(line));
    return StreamError::none;
}

Count DataStreams::seek(EntityNumber stream, Count line) {
    Stream* open = find(stream, StreamError::seek_while_closed);
    return open == nullptr ? 0 : static_cast<Count>(std::exchange(open->position, std::max<Count>(line, 1) - 1)) + 1;
}

// Another stream may have saved the file since this one was opened. If both only added lines, the file gets them all.
// Nothing if saving this stream would undo the other's work.
std::optional<StreamLines> DataStreams::with_lines_of_others(const Stream& stream) {
    if (files_.saves_of(stream.file) == stream.saves) {
        return stream.lines;
    }
    const DataStreamFiles::Contents* saved = as_world_ ? nullptr : files_.load(stream.file);
    const LineViews old = views_of(stream.lines_at_open);
    const auto theirs = saved != nullptr ? added_lines(old, views_of(saved->lines)) : std::nullopt;
    const auto own = added_lines(old, views_of(stream.lines));
    if (!theirs || !own) {
        return std::nullopt;
    }
    StreamLines all = saved->lines;
    std::size_t position = 0;
    for (std::size_t gap = 0; gap < own->size(); ++gap, ++position) {
        position += (*theirs)[gap].size();
        for (const std::string_view line : (*own)[gap]) {
            check_line_count(all.size() + 1);
            all.insert(position++, std::string(line));
        }
    }
    return all;
}

StreamError DataStreams::close(EntityNumber stream, bool has_exit) {
    const auto entry = open_.extract(stream);
    if (entry.empty()) {
        const StreamError error = report(stream, StreamError::close_while_closed);
        if (!has_exit) {
            host_.warn(Code::stream_block_ignored,
                       fmt::format("data stream {} cannot be closed, because it is not open", stream), {});
        }
        return error;
    }
    const Stream& closed = entry.mapped();
    if (!closed.written || closed.file.empty()) {
        return StreamError::none;
    }
    const std::optional<StreamLines> merged = with_lines_of_others(closed);
    if (!merged) {
        host_.warn(
            Code::data_lost,
            fmt::format("closing data stream {} undoes what another stream has saved to {}", stream, closed.file),
            "change a file through one stream at a time");
        host_.note_lost_data();
    }
    if (files_.save(closed.file, merged.value_or(closed.lines))) {
        return StreamError::none;
    }
    if (!has_exit) {
        host_.note_lost_data();
    }
    return report(stream, StreamError::unwritable);
}

void DataStreams::close_logs() {
    for (auto next = open_.begin(); next != open_.end();) {
        const auto& [number, stream] = *next++;
        if (!stream.written || !stream.is_log || stream.file.empty()) {
            continue;
        }
        try {
            if (with_lines_of_others(stream)) {
                close(number);
            }
        } catch (const RunError& error) {
            host_.warn(Code::data_lost, error.what(), error.help());
            host_.note_lost_data();
        }
    }
    catch_up();
}

std::vector<std::string> DataStreams::unsaved_files() const {
    std::vector<std::string> files;
    for (const auto& [number, stream] : open_) {
        if (stream.written && !stream.file.empty()) {
            files.push_back(stream.file);
        }
    }
    return files;
}

}  // namespace simrun::engine
