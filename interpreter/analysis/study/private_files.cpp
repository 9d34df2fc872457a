#include "analysis/study/private_files.hpp"

#include <algorithm>
#include <vector>

#include "analysis/study/task.hpp"
#include "engine/streams/stream_lines.hpp"
#include "source/file_text.hpp"
#include "source/path.hpp"
#include "source/text.hpp"

namespace simrun::analysis {
namespace {

LineViews lines_of(std::string_view text) {
    LineViews lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

}  // namespace

std::filesystem::path PrivateFiles::locate(const std::filesystem::path& folder, std::string_view name) const {
    return shared_.locate(folder, name);
}

std::optional<std::string> PrivateFiles::read(const std::filesystem::path& path) const {
    if (const auto own = written_.find(to_upper(path.string())); own != written_.end()) {
        return own->second;
    }
    std::optional<std::string> bytes = shared_.read(path);
    inputs_[path.string()] = checksum(bytes.value_or(""));
    return bytes;
}

std::filesystem::path PrivateFiles::copy_of(const std::filesystem::path& path) const {
    const std::filesystem::path folder = shared_.locate(path.parent_path(), path.filename().string() + ".replications");
    // Locating a new name searches the whole folder. Only a link could lead out of it.
    const std::string name = owner_ + path.extension().string();
    const std::filesystem::path copy = folder / path_of(name);
    return shared_.is_link(copy) ? shared_.locate(folder, name) : copy;
}

// A file to which lines were only added is a log, whose old lines are of other runs. Any other is data, and stays
// whole.
std::string PrivateFiles::own_part(const std::filesystem::path& path, std::string_view bytes) const {
    const std::string old_bytes = shared_.read(path).value_or("");
    if (old_bytes.empty()) {
        return std::string(bytes);
    }
    const DataText old = read_data_text(old_bytes, path.string(), encoding_, {}, encodings());
    const std::string all = extract_text(bytes, old.encoding.name, encodings());
    std::string own;
    for (const LineViews& run : added_lines(lines_of(old.text), lines_of(all)).value_or(std::vector<LineViews>())) {
        for (const std::string_view line : run) {
            own.append(line).append("\r\n");
        }
    }
    return own.empty() ? std::string(bytes) : old.encoding.mark + encodings().encode(own, old.encoding.name);
}

void PrivateFiles::write(const std::filesystem::path& path, std::string_view bytes) {
    if (!owner_.empty()) {
        const std::filesystem::path copy = copy_of(path);
        try {
            shared_.write_copy(copy, path, own_part(path, bytes));
        } catch (const DiskError&) {
            has_lost_data_ = true;
            throw;
        }
        copy_folders_.insert(copy.parent_path().string());
    }
    written_[to_upper(path.string())] = bytes;
}

void PrivateFiles::check_writable(const std::filesystem::path& path) const {
    if (!owner_.empty()) {
        shared_.check_copy_writable(copy_of(path));
    }
}

}  // namespace simrun::analysis
