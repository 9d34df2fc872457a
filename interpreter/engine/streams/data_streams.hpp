// Data streams: lists of text lines in memory, loaded from a file by OPEN and written back by CLOSE.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/host.hpp"
#include "engine/kernel/types.hpp"
#include "engine/kernel/world_faults.hpp"
#include "engine/streams/data_stream_files.hpp"

namespace simrun::engine {

// GPSS World's error codes, which models can read.
enum class StreamError {
    none = 0,
    name_too_long = 10,
    unreadable = 11,
    read_while_closed = 22,
    write_while_closed = 32,
    unwritable = 41,
    close_while_closed = 43,
    seek_while_closed = 51,
};

// `has_exit` says that the model deals with a failure itself, by a block's alternate destination.
class DataStreams {
public:
    DataStreams(Host& host, bool errors_stop, bool as_world)
        : host_(host), errors_stop_(errors_stop), as_world_(as_world), files_(host) {}

    // An empty name makes a stream with no file. A stream that is open on this file stays as it is. One that is open on
    // another file is a run-time error.
    StreamError open(EntityNumber stream, const std::string& file, bool has_exit = false);
    // Nothing at the end of the data, or if the stream is not open. A missing or unreadable file is a run-time error.
    std::optional<std::string> read(EntityNumber stream, WorldFaults& faults);
    StreamError insert(EntityNumber stream, const std::string& line, bool has_exit = false);
    StreamError replace(EntityNumber stream, const std::string& line, bool has_exit = false);
    // Lines count from 1. Returns the former position, or 0 if the stream is not open.
    Count seek(EntityNumber stream, Count line);
    StreamError close(EntityNumber stream, bool has_exit = false);

    // Writes all that has been closed to the disk.
    void catch_up() { files_.catch_up(); }
    // Closes the streams to which lines were only added. Any other may be half-way through a change to its data.
    void close_logs();
    // Files with changes that no CLOSE has written.
    [[nodiscard]] std::vector<std::string> unsaved_files() const;

private:
    struct Stream {
        std::string file;
        StreamLines lines = {};
        bool exists = true;
        std::size_t saves = 0;  // of its file, when it was opened
        StreamLines lines_at_open = {};
        std::size_t position = 0;
        bool written = false;
        bool is_log = true;  // no line has been read or replaced
    };

    Stream* find(EntityNumber stream, StreamError if_closed);
    Stream* find_to_write(EntityNumber stream, bool has_exit);
    void meet_second_open(EntityNumber stream, const std::string& file);
    std::optional<StreamLines> with_lines_of_others(const Stream& stream);
    void meet_missing_file(const std::string& file, WorldFaults& faults);
    [[nodiscard]] StreamError report(EntityNumber stream, StreamError error) const;

    Host& host_;
    bool errors_stop_;
    bool as_world_;
    DataStreamFiles files_;
    std::map<EntityNumber, Stream> open_;
    std::map<EntityNumber, std::string> unopened_;  // the files of OPENs that failed and had no exit
};

}  // namespace simrun::engine
