// The requests by which files are opened: from bytes to text, and which texts make up a model.
#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <utility>

#include "apps/platform/encodings.hpp"
#include "apps/platform/file_kinds.hpp"
#include "apps/platform/memory_files.hpp"
#include "apps/web/module/loaded_model.hpp"
#include "apps/web/module/requests.hpp"
#include "source/file_text.hpp"
#include "source/rtf.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

// ---- From bytes to text

// The user's choice overrules the code page that an RTF document declares, which is often only that of the computer.
class ChosenEncoding final : public Encodings {
public:
    // With an empty name, the file decides.
    explicit ChosenEncoding(std::string name) : name_(std::move(name)) {}

    [[nodiscard]] std::string decode(std::string_view bytes, const std::string& declared) const override {
        const bool is_kept = name_.empty() || declared.starts_with("UTF-");
        try {
            return system_.decode(bytes, is_kept ? as_musl_names(declared) : name_);
        } catch (const FileError&) {
            // A code page that musl lacks leaves stray bytes, and so the user is asked.
            return std::string(bytes);
        }
    }

    [[nodiscard]] std::string encode(std::string_view utf8, const std::string& encoding) const override {
        return system_.encode(utf8, encoding);
    }

private:
    static std::string as_musl_names(const std::string& encoding) {
        if (encoding == "CP936") {
            return "GBK";
        }
        return encoding == "CP874" ? "TIS-620" : encoding;
    }

    std::string name_;
    SystemEncodings system_;
};

// A tenth of random bytes are control characters.
bool looks_binary(std::string_view text) {
    const auto is_control = [](unsigned char byte) { return byte < ' ' && (byte < '\t' || byte > '\r'); };
    return std::cmp_greater(std::ranges::count_if(text, is_control), 1 + (text.size() / 50));
}

// Each stray byte becomes a private character of its own. Were they all U+FFFD, different names would become one.
std::string with_stand_ins(std::string_view text) {
    constexpr char32_t first_stand_in = 0xF700;
    std::string valid;
    while (!text.empty()) {
        const Character character = take_character(text);
        const auto first_byte = static_cast<unsigned char>(character.bytes.front());
        append_utf8(valid, character.valid ? character.code : first_stand_in + first_byte);
    }
    return valid;
}

Json read_file_text(const std::string& bytes, const std::string& encoding) {
    const ChosenEncoding encodings(encoding);
    const std::string text = encoding.empty() ? read_data_text(bytes, "the file", {}, {}, encodings).text
                                              : extract_text(bytes, encoding, encodings);
    if (looks_binary(text)) {
        throw FileError("the file holds many control characters");
    }
    const std::string valid = with_stand_ins(text);
    return {{"text", valid},
            {"hasStrayBytes", valid != text},
            {"hasCodePage", !is_ascii(text) && find_rtf(bytes).has_value()}};
}

// ---- Which texts make up a model

// Notes what a translation asks for, whether it is there or not.
class SurveyedFiles final : public MemoryFiles {
public:
    [[nodiscard]] std::optional<std::string> read(const std::filesystem::path& path) const override {
        included.insert(path.string());
        return MemoryFiles::read(path);
    }

    mutable std::set<std::string> included;
};

std::string_view kind_of_text(const std::string& name, const std::string& text) {
    const std::optional<std::string_view> kind = guarded_kind_of_bytes(text);
    const std::optional<std::string_view> named = guarded_kind_of_name(name);
    // A report lists the model's blocks, and a model's comments may quote a report.
    if (named == a_report || (kind == a_report && named != a_model)) {
        return "report";
    }
    return named == a_model || kind == a_model || is_command_file(text) ? "model" : "data";
}

Json survey_model(const std::string& name, const Language& language, SurveyedFiles& files) {
    const std::filesystem::path folder = std::filesystem::path(name).parent_path();
    files.included.clear();
    MessageList ignored;
    const Program model = load({.language = &language, .files = &files, .folder = folder},
                               {.name = name, .text = files.contents.at(name)}, ignored);
    std::set<std::string> opened;
    bool computes_names = false;
    for (const StreamUse& use : model.outline.streams) {
        computes_names |= use.action == StreamUse::Action::open && !use.file;
        try {
            if (use.file) {
                opened.insert(files.locate(folder, *use.file).string());
            }
        } catch (const AccessError&) {
            continue;  // a run will tell of it
        }
    }
    return {{"includes", files.included}, {"opens", opened}, {"computesNames", computes_names}};
}

Json survey_texts(const Json& texts, const Language& language) {
    SurveyedFiles files;
    for (const Json& file : texts) {
        files.contents[file.at("name")] = file.at("text");
    }
    Json surveys = Json::array();
    for (const auto& [name, text] : files.contents) {
        const std::string_view kind = kind_of_text(name, text);
        surveys.push_back({{"name", name},
                           {"kind", kind},
                           {"needs", kind == "model" ? survey_model(name, language, files) : Json()}});
    }
    return surveys;
}

}  // namespace

void add_reading(Requests& requests, const Language& language) {
    requests["read"] = [](const Json& question) {
        return read_file_text(bytes_of(question.at("bytes")), question.at("encoding"));
    };
    requests["survey"] = [&language](const Json& question) { return survey_texts(question.at("files"), language); };
}

}  // namespace simrun::apps
