#include "apps/web/module/loaded_model.hpp"

#include <algorithm>
#include <sstream>

#include "apps/options/advice.hpp"
#include "output/trace/block_names.hpp"

namespace simrun::apps {
namespace {

MemoryFiles files_of(const Json& input) {
    MemoryFiles files;
    for (const Json& file : input.at("files")) {
        files.contents[file.at("name")] = bytes_of(file.at("content"));
    }
    return files;
}

// In place of the command line's, which names options.
std::map<Code, std::string_view> advice_on_settings() {
    return {
        {Code::star_for_hash, "or turn on \"* multiplies\" in the settings"},
        {Code::hash_for_star, "or turn off \"* multiplies\" in the settings"},
        {Code::data_file_missing, "a browser cannot look in your folders, so open that file too, or drop it here"},
        {Code::report_file_ignored, "a report can be saved from the results"},
        {Code::too_many_transactions, "or raise the limit in the settings"},
        {Code::endless_loop, "if so much work in one instant is intended, raise the limit in the settings"},
        {Code::end_time_passed, "choose a later end time"},
        {Code::world_fault_corrected, "the setting \"As GPSS World\" gives GPSS World's result"},
        {Code::world_fault_kept, "for that, turn off \"As GPSS World\" in the settings"},
    };
}

// The module's memory ends at 2 GB, and a laptop may have less to spare. A flood must meet a limit well before that.
void lower_limits(Settings& settings, const std::vector<const char*>& words) {
    if (std::ranges::none_of(words, [](std::string_view word) { return word.starts_with("--max-transactions"); })) {
        settings.max_transactions = 2'000'000;
    }
    settings.max_entities = 200'000;  // each is a row of the report, too
    settings.max_event_notices = 2'000'000;
    // This counts only the stack in the module's memory. The browser keeps a second one, which is small and fills far
    // faster. Procedures that call each other directly use neither.
    settings.max_stack_bytes = 16 << 10;
}

Program translated(const Language& language, const Options& options, MemoryFiles& files, Output& output) {
    const std::optional<std::string> bytes = files.read(options.model);
    if (!bytes) {
        throw FileError("there is no file " + options.model);
    }
    Environment environment = environment_of(options, language, files);
    environment.advice = advice_on_settings();
    return load(environment, model_text_of(options, extract_text(*bytes, options.encoding, files.encodings())), output);
}

}  // namespace

Options options_of(const Json& input) {
    std::vector<const char*> words{"simrun"};
    for (const Json& argument : input.at("arguments")) {
        words.push_back(argument.get_ref<const std::string&>().c_str());
    }
    std::ostringstream complaint;
    auto parsed = parse_options(static_cast<int>(words.size()), words.data(), complaint, complaint);
    if (!std::holds_alternative<Options>(parsed)) {
        throw BadRequest(complaint.str().substr(0, complaint.str().find('\n')));
    }
    Options options = std::get<Options>(std::move(parsed));
    lower_limits(options.settings, words);
    return options;
}

LoadedModel::LoadedModel(const Language& language, const Json& input, Output& output)
    : options(options_of(input)), files(files_of(input)), program(translated(language, options, files, output)) {}

}  // namespace simrun::apps
