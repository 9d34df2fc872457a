// What a session does with the files of the model's data streams.
#include <algorithm>
#include <filesystem>

#include "session/session.hpp"
#include "source/file_text.hpp"
#include "source/path.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::session {
namespace {

// Windows hides extensions, so orders.txt is often saved as orders.txt.txt or orders.csv, or named as just orders.
std::optional<std::string> closest_file_name(const std::string& missing, std::vector<std::string> names) {
    const std::string wanted = to_upper(missing);
    std::ranges::sort(names);
    std::vector<std::string> upper(names.size());
    std::ranges::transform(names, upper.begin(), to_upper);
    auto found = std::ranges::find(upper, closest_word(wanted, {upper.begin(), upper.end()}).value_or(""));
    if (found == upper.end()) {
        found = std::ranges::find_if(upper, [&](const std::string& name) {
            const std::filesystem::path stem = path_of(name).stem();
            return !name.ends_with(".GPS") && (stem == path_of(wanted) || stem == path_of(wanted).stem());
        });
    }
    return found != upper.end() ? std::optional(names[found - upper.begin()]) : std::nullopt;
}

}  // namespace

std::optional<FileText> Session::read_file(const std::string& name) {
    const Environment& environment = model_.environment;
    try {
        const std::optional<std::string> bytes = files_.read(files_.locate(environment.folder, name));
        if (!bytes) {
            return FileText{.text = {}, .exists = false};
        }
        DataText data = read_data_text(*bytes, name, environment.encoding, model_.vocabulary.sources.text(FileId{0}),
                                       files_.encodings());
        encodings_[name] = data.encoding;
        if (data.message) {
            data.message->span = position();
            warn_once(*data.message);
        }
        return FileText{std::move(data.text)};
    } catch (const AccessError& error) {
        throw RunError(error.what(), {}, Code::file_not_allowed);
    } catch (const FileLimitError& error) {
        throw RunError(error.what(), {}, Code::fixed_limit);
    } catch (const FileError& error) {
        warn(Code::data_file_unreadable, error.what(), {});
        return std::nullopt;
    }
}

bool Session::write_file(const std::string& name, std::string_view text) {
    const Environment& environment = model_.environment;
    const DataEncoding& encoding = encodings_.try_emplace(name, DataEncoding{environment.encoding}).first->second;
    try {
        files_.write(files_.locate(environment.folder, name),
                     encoding.mark + files_.encodings().encode(text, encoding.name));
        return true;
    } catch (const AccessError& error) {
        throw RunError(error.what(), {}, Code::file_not_allowed);
    } catch (const FileError& error) {
        warn(Code::file_not_writable, error.what(), {});
        return false;
    }
}

// The model may handle a failed CLOSE itself, so only a forbidden file is a run-time error.
void Session::check_writable(const std::string& name) {
    try {
        files_.check_writable(files_.locate(model_.environment.folder, name));
    } catch (const AccessError& error) {
        throw RunError(error.what(), {}, Code::file_not_allowed);
    } catch (const FileError& error) {
        warn(Code::file_not_writable, error.what(), {});
    }
}

// In upper case, because a name may match a file that has not been made yet.
std::string Session::identify_file(const std::string& name) {
    try {
        return to_upper(files_.real_path(files_.locate(model_.environment.folder, name)).string());
    } catch (const FileError&) {
        return name;  // reading it will say what is wrong
    }
}

std::optional<std::string> Session::closest_file(const std::string& name) {
    const Files& files = *model_.environment.files;
    try {
        const std::filesystem::path path = files.locate(model_.environment.folder, name);
        const auto closest = closest_file_name(path.filename().string(), files.names_beside(path));
        return closest ? std::optional(name.substr(0, name.find_last_of("/\\") + 1) + *closest) : std::nullopt;
    } catch (const FileError&) {
        return std::nullopt;
    }
}

void Session::warn_of_unsaved_files(const DataStreams& streams) {
    for (const std::string& file : streams.unsaved_files()) {
        warn(Code::data_lost, fmt::format("what was written to {} is lost, because its stream was never closed", file),
             "add a CLOSE; without one, a stream is saved only if the model did nothing but add lines to it");
        note_lost_data();
    }
}

}  // namespace simrun::session
