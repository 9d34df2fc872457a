#include "apps/options/advice.hpp"

#include <filesystem>
#include <map>
#include <string_view>
#include <utility>

#include "source/path.hpp"

namespace simrun::apps {
namespace {

std::map<Code, std::string_view> advice_on_options() {
    return {
        {Code::star_for_hash, "or run with --star-multiplies"},
        {Code::hash_for_star, "or leave out --star-multiplies"},
        {Code::not_utf8,
         "add an option such as --encoding CP1251 for Cyrillic or --encoding CP1252 for Western European"},
        {Code::data_file_misread, "for example, add --encoding CP1251"},
        {Code::wrong_encoding, "name another with --encoding; --print-source shows how the file reads"},
        {Code::needless_encoding, "leave out --encoding"},
        {Code::experiment_not_run, "or give that line with -c, in quotes"},
        {Code::changes_structure, "or give the value with --set"},
        {Code::report_file_ignored, "to put reports in a file, use -o FILE"},
        {Code::too_many_transactions, "or raise the limit with --max-transactions"},
        {Code::endless_loop, "if so much work in one instant is intended, raise the limit with --max-instant"},
        {Code::end_time_passed, "give --until a later time"},
        {Code::needs_pace, "or add --pace 1"},
        {Code::stream_already_open, "with --as-world this OPEN does nothing"},
        {Code::data_file_missing, "with --as-world a missing file is the end of the data, as in GPSS World"},
        {Code::read_after_failed_open, "with --as-world this is the end of the data, as in GPSS World"},
        {Code::world_fault_corrected, "--as-world gives GPSS World's result"},
        {Code::world_fault_kept, "for that, run without --as-world"},
    };
}

}  // namespace

Environment environment_of(const Options& options, const Language& language, Files& files) {
    return {.language = &language,
            .files = &files,
            .folder = path_of(options.model).parent_path(),
            .encoding = options.encoding,
            .star_multiplies = options.star_multiplies,
            .as_world = options.settings.as_world,
            .advice = advice_on_options()};
}

ModelText model_text_of(const Options& options, std::string text) {
    return {.name = options.model,
            .text = std::move(text),
            .typed = options.commands,
            .start_count = options.start_count,
            .implies_start = !options.interactive,
            .typed_origin = "--command",
            .start_origin = options.start_count == open_ended ? "--until" : "--start",
            .overrides = unchecked_overrides(options.study.overrides)};
}

}  // namespace simrun::apps
