#include "apps/platform/journal_file.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace simrun::apps {
namespace {

OpenFile open_locked(const std::string& path) {
    std::error_code missing;
    if (std::filesystem::exists(path, missing) && !std::filesystem::is_regular_file(path, missing)) {
        refuse_journal(path, "it is not a regular file");
    }
    try {
        OpenFile file = OpenFile::to_append(path);
        if (!file.try_lock()) {
            refuse_journal(path, "another study is using it");
        }
        return file;
    } catch (const std::system_error& error) {
        refuse_journal(path, error.code().message());
    }
}

}  // namespace

JournalFile::JournalFile(const std::string& path) : file_(open_locked(path)), contents_(path, std::ios::binary) {
    if (!contents_) {
        refuse_journal(path, std::generic_category().message(errno));
    }
}

}  // namespace simrun::apps
