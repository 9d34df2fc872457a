// A study's journal on the disk.
#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>

#include "analysis/study/journal.hpp"
#include "apps/platform/file_system.hpp"

namespace simrun::apps {

class JournalFile final : public JournalStorage {
public:
    // Makes the file if there is none, and locks it against other studies. Throws StudyError.
    explicit JournalFile(const std::string& path);

    std::istream& contents() override { return contents_; }
    void append(std::string_view bytes) override { file_.write(bytes); }
    void cut_to(std::uint64_t size) override { file_.cut_to(size); }

private:
    OpenFile file_;  // for appending; it holds the lock
    std::ifstream contents_;
};

}  // namespace simrun::apps
