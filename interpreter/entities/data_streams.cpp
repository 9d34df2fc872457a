#include "entities/data_streams.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "kernel/run_error.hpp"

namespace simrun {
namespace {

constexpr std::size_t max_name_length = 200;

std::string up_to_first_unprintable(const std::string& line) {
    const auto unprintable = [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte == 127; };
    return {line.begin(), std::find_if(line.begin(), line.end(), unprintable)};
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

void check_line_count(std::size_t count) {
    if (count > DataStreams::max_lines) {
        throw RunError(fmt::format("a data stream cannot have more than {} lines", DataStreams::max_lines),
                       "this limit is fixed; check the line that SEEK is given, or use several files",
                       RunError::Cause::limit);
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

std::shared_ptr<DataStreams::Lines> DataStreams::load(const std::string& file) {
    if (const auto known = loaded_.find(file); known != loaded_.end()) {
        return known->second;
    }
    std::optional<std::string> text = host_.read_file(file);
    if (!text) {
        return nullptr;
    }
    auto lines = std::make_shared<Lines>();
    std::istringstream input(std::move(*text));
    for (std::string line; std::getline(input, line);) {
        check_line_count(lines->size() + 1);
        lines->push_back(line);
    }
    return loaded_[file] = lines;
}

StreamError DataStreams::open(EntityNumber stream, const std::string& file) {
    if (open_.contains(stream)) {
        return StreamError::none;
    }
    if (file.find_first_not_of(' ') == std::string::npos) {
        open_[stream].lines = std::make_shared<Lines>();
        return StreamError::none;
    }
    if (file.size() > max_name_length) {
        return report(stream, StreamError::name_too_long);
    }
    std::shared_ptr<Lines> lines = load(file);
    if (!lines) {
        return report(stream, StreamError::unreadable);
    }
    open_[stream] = {file, std::move(lines)};
    return StreamError::none;
}

std::optional<std::string> DataStreams::read(EntityNumber stream) {
    Stream* open = find(stream, StreamError::read_while_closed);
    if (open == nullptr || open->position >= open->lines->size()) {
        return std::nullopt;
    }
    return (*open->lines)[open->position++];
}

DataStreams::Lines& DataStreams::lines_to_write(Stream& stream, std::size_t needed) {
    check_line_count(needed);
    if (!std::exchange(stream.written, true)) {
        stream.lines = std::make_shared<Lines>(*stream.lines);
    }
    return *stream.lines;
}

StreamError DataStreams::insert(EntityNumber stream, const std::string& line) {
    Stream* open = find(stream, StreamError::write_while_closed);
    if (open == nullptr) {
        return StreamError::write_while_closed;
    }
    Lines& lines = lines_to_write(*open, open->lines->size() + 1);
    open->position = std::min(open->position, lines.size());
    lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(open->position++), up_to_first_unprintable(line));
    return StreamError::none;
}

StreamError DataStreams::replace(EntityNumber stream, const std::string& line) {
    Stream* open = find(stream, StreamError::write_while_closed);
    if (open == nullptr) {
        return StreamError::write_while_closed;
    }
    Lines& lines = lines_to_write(*open, open->position + 1);
    lines.resize(std::max(lines.size(), open->position + 1));
    lines[open->position++] = up_to_first_unprintable(line);
    return StreamError::none;
}

Count DataStreams::seek(EntityNumber stream, Count line) {
    Stream* open = find(stream, StreamError::seek_while_closed);
    return open == nullptr ? 0 : static_cast<Count>(std::exchange(open->position, std::max<Count>(line, 1) - 1)) + 1;
}

StreamError DataStreams::close(EntityNumber stream) {
    if (find(stream, StreamError::close_while_closed) == nullptr) {
        return StreamError::close_while_closed;
    }
    const Stream closed = std::move(open_.extract(stream).mapped());
    if (!closed.written || closed.file.empty()) {
        return StreamError::none;
    }
    std::string text;
    for (const std::string& line : *closed.lines) {
        text.append(line).append("\r\n");
    }
    loaded_.clear();  // the file may be known under another spelling too
    return host_.write_file(closed.file, text) ? StreamError::none : report(stream, StreamError::unwritable);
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

}  // namespace simrun
