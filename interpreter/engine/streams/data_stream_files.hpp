// The files behind a run's data streams. Many models open a file, read or write one line and close it for every
// transaction, so a file is kept in memory, and one that is saved again and again reaches the disk only now and then.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string>

#include "engine/host.hpp"
#include "engine/streams/stream_lines.hpp"

namespace simrun::engine {

// Throws if a stream would have more lines than it may.
void check_line_count(std::size_t count);

class DataStreamFiles {
public:
    struct Contents {
        StreamLines lines;
        bool exists = true;
        std::size_t saves = 0;  // of the file so far
    };

    explicit DataStreamFiles(Host& host) : host_(host) {}

    // Null if the file cannot be read.
    const Contents* load(const std::string& name);
    // False if the file cannot be written. The first save of a file is never delayed, so that the model gets that
    // error.
    bool save(const std::string& name, const StreamLines& lines);
    // The host is asked once for each file.
    void check_writable(const std::string& name);
    [[nodiscard]] bool are_one_file(const std::string& one, const std::string& other);
    [[nodiscard]] std::size_t saves_of(const std::string& name) { return file_named(name).saves; }
    // Makes the saves that were delayed.
    void catch_up();

private:
    struct File {
        std::string name;
        std::size_t saves = 0;  // by any of its names
        std::optional<Contents> contents = {};
        std::optional<double> written_at = {};  // in seconds of real time
        bool is_behind = false;                 // the disk lacks `contents`
        bool is_checked = false;
    };

    File& file_behind(const std::string& name);
    File& file_named(const std::string& name);
    bool write(File& file, const StreamLines& lines);
    void catch_up(File& file);

    Host& host_;
    std::deque<File> files_;
    // Places in files_. Pointers would lead a copy of this object to the files of the original.
    std::map<std::string, std::size_t> by_identity_;
    std::map<std::string, std::size_t> by_name_;
    // The lines that may yet be written without delay. It starts high enough for any model that seldom saves.
    std::size_t credit_ = 200'000;
};

}  // namespace simrun::engine
