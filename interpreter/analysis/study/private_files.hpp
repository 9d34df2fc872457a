// The files as one replication sees them: it reads the model's, and what it writes is its own.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "source/files.hpp"

namespace simrun::analysis {

class PrivateFiles final : public Files {
public:
    // What is written to out.txt goes to out.txt.replications/OWNER.txt. With no owner it never reaches the disk.
    // `encoding` is the model's.
    PrivateFiles(Files& shared, std::string owner, std::string encoding = {})
        : shared_(shared), owner_(std::move(owner)), encoding_(std::move(encoding)) {}

    [[nodiscard]] std::filesystem::path locate(const std::filesystem::path& folder,
                                               std::string_view name) const override;
    [[nodiscard]] std::optional<std::string> read(const std::filesystem::path& path) const override;
    void write(const std::filesystem::path& path, std::string_view bytes) override;
    void check_writable(const std::filesystem::path& path) const override;
    [[nodiscard]] const Encodings& encodings() const override { return shared_.encodings(); }
    [[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path) const override {
        return shared_.real_path(path);
    }
    void note_lost_data() override { has_lost_data_ = true; }

    // The shared files that were read, with their checksums.
    [[nodiscard]] const std::map<std::string, std::uint64_t>& inputs() const { return inputs_; }
    // Those in which it has left a copy.
    [[nodiscard]] const std::set<std::string>& copy_folders() const { return copy_folders_; }
    [[nodiscard]] bool has_lost_data() const { return has_lost_data_; }

private:
    [[nodiscard]] std::filesystem::path copy_of(const std::filesystem::path& path) const;
    [[nodiscard]] std::string own_part(const std::filesystem::path& path, std::string_view bytes) const;

    Files& shared_;
    std::string owner_;
    std::string encoding_;
    std::map<std::string, std::string> written_;  // by path in upper case, as a model may spell a name either way
    mutable std::map<std::string, std::uint64_t> inputs_;
    std::set<std::string> copy_folders_;
    bool has_lost_data_ = false;
};

}  // namespace simrun::analysis
