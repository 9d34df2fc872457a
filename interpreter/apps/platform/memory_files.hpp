// Files that live in a map, for the workbench and for tests.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "apps/platform/encodings.hpp"
#include "source/files.hpp"
#include "source/text.hpp"

namespace simrun::apps {

// As on disk, names match in any letter case, with either slash. A model may use all that is below the current folder.
class MemoryFiles : public Files {
public:
    std::map<std::string, std::string> contents;
    std::set<std::string> written;  // the paths
    SystemEncodings system_encodings;
    bool has_lost_data = false;

    [[nodiscard]] const Encodings& encodings() const override { return system_encodings; }

    [[nodiscard]] std::filesystem::path locate(const std::filesystem::path& folder,
                                               std::string_view name) const override {
        std::string slashed(name);
        std::replace(slashed.begin(), slashed.end(), '\\', '/');
        const std::string path = (folder / slashed).lexically_normal().string();
        if (path.starts_with("../") || slashed.starts_with('/')) {
            throw AccessError(std::string(name) + " leads outside the model's folder");
        }
        const auto match = std::find_if(contents.begin(), contents.end(),
                                        [&](const auto& file) { return to_upper(file.first) == to_upper(path); });
        return match == contents.end() || contents.contains(path) ? path : match->first;
    }

    [[nodiscard]] std::optional<std::string> read(const std::filesystem::path& path) const override {
        const auto file = contents.find(path.string());
        return file == contents.end() ? std::nullopt : std::optional(file->second);
    }

    void write(const std::filesystem::path& path, std::string_view bytes) override {
        contents[path.string()] = bytes;
        written.insert(path.string());
    }

    [[nodiscard]] std::vector<std::string> names_beside(const std::filesystem::path& path) const override {
        std::vector<std::string> names;
        for (const auto& [name, bytes] : contents) {
            if (const std::filesystem::path file = name; file.parent_path() == path.parent_path()) {
                names.push_back(file.filename().string());
            }
        }
        return names;
    }

    void note_lost_data() override { has_lost_data = true; }
};

}  // namespace simrun::apps
