#include "apps/platform/journal_file.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "source/path.hpp"

namespace simrun::apps {
namespace {

OpenFile open_locked(const std::string& path) {
    std::error_code missing;
    if (const auto status = std::filesystem::status(path_of(path), missing);
        exists(status) && !is_regular_file(status)) {
        refuse_journal(path, "it is not a regular file");
    }
    try {
        OpenFile file = OpenFile::to_append(path_of(path));
        if (!file.try_lock()) {
            refuse_journal(path, "another study is using it");
        }
        return file;
    } catch (const std::system_error& error) {
        refuse_journal(path, error.code().message());
    }
}

}  // namespace

JournalFile::JournalFile(const std::string& path)
    : file_(open_locked(path)), contents_(path_of(path), std::ios::binary) {
    if (!contents_) {
        refuse_journal(path, std::generic_category().message(errno));
    }
}

}  // namespace simrun::apps
