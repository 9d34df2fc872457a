// Data streams: lists of text lines in memory, loaded from a file by OPEN and written back by CLOSE.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "entities/host.hpp"
#include "kernel/types.hpp"

namespace simrun {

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

class DataStreams {
public:
    // About 1 GB of short lines.
    static constexpr Count max_lines = 20'000'000;

    DataStreams(Host& host, bool errors_stop) : host_(host), errors_stop_(errors_stop) {}

    // A blank name makes a stream with no file. A stream that is open already stays as it is.
    StreamError open(EntityNumber stream, const std::string& file);
    // Nothing at the end of the data, or if the stream is not open.
    std::optional<std::string> read(EntityNumber stream);
    StreamError insert(EntityNumber stream, const std::string& line);
    StreamError replace(EntityNumber stream, const std::string& line);
    // Lines count from 1. Returns the former position, or 0 if the stream is not open.
    Count seek(EntityNumber stream, Count line);
    StreamError close(EntityNumber stream);

    // Files with changes that no CLOSE has written.
    [[nodiscard]] std::vector<std::string> unsaved_files() const;

private:
    using Lines = std::deque<std::string>;

    struct Stream {
        std::string file;
        std::shared_ptr<Lines> lines;  // shared with `loaded_` until the first write
        std::size_t position = 0;
        bool written = false;
    };

    Stream* find(EntityNumber stream, StreamError if_closed);
    std::shared_ptr<Lines> load(const std::string& file);
    static Lines& lines_to_write(Stream& stream, std::size_t needed);
    [[nodiscard]] StreamError report(EntityNumber stream, StreamError error) const;

    Host& host_;
    bool errors_stop_;
    std::map<EntityNumber, Stream> open_;
    // Many models open, read one line and close for every transaction.
    std::map<std::string, std::shared_ptr<Lines>> loaded_;
};

}  // namespace simrun
