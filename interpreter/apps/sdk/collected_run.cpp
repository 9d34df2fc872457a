#include "apps/sdk/collected_run.hpp"

#include <map>
#include <new>
#include <utility>

#include "analysis/study/scenarios.hpp"
#include "analysis/study/study_error.hpp"
#include "apps/platform/disk_files.hpp"
#include "apps/platform/encodings.hpp"
#include "apps/platform/file_io.hpp"
#include "apps/platform/system_clock.hpp"
#include "session/session.hpp"
#include "session/sheets.hpp"
#include "source/file_text.hpp"

namespace simrun::apps {
namespace {

using Ending = Results::Status;

class Collector final : public Output {
public:
    explicit Collector(Results& results) : results_(results) {
        for (const auto& [name, section] : section_names()) {
            sections_.insert(section);
        }
    }

    void print(std::string_view line) override { results_.printed.emplace_back(line); }

    void report(const Result& result) override {
        Report report{result.start_time, result.end_time, {}};
        for (Sheet& sheet : sheets_of(result)) {
            ReportSection& section = report.sections[std::string(sheet.key)];
            for (const Column& column : sheet.columns) {
                section.fields.emplace_back(column.key);
            }
            section.rows = std::move(sheet.rows);
        }
        results_.reports.push_back(std::move(report));
    }

    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override {
        Message message{kind_of(diagnostic.severity), diagnostic.message};
        if (diagnostic.span) {
            const Position position = sources.position(*diagnostic.span);
            message.file = sources.name(diagnostic.span->file);
            message.line = position.line;
            message.column = position.column;
        }
        message.in_full = render(diagnostic, sources);
        results_.messages.push_back(std::move(message));
    }

    [[nodiscard]] const std::set<Section>& sections() const override { return sections_; }

private:
    static Message::Kind kind_of(Severity severity) {
        if (severity == Severity::note) {
            return Message::Kind::note;
        }
        return severity == Severity::warning ? Message::Kind::warning : Message::Kind::error;
    }

    Results& results_;
    std::set<Section> sections_;
};

Ending ending_of(Status status) {
    switch (status) {
    case Status::stopped:
        return Ending::stopped;
    case Status::limit_reached:
        return Ending::limit;
    case Status::interrupted:
        return Ending::interrupted;
    default:
        return Ending::done;
    }
}

std::map<Code, std::string_view> advice_on_run_options() {
    return {
        {Code::not_utf8, "put it in RunOptions::encoding, such as CP1251 for Cyrillic"},
        {Code::data_file_misread, "put it in RunOptions::encoding"},
        {Code::wrong_encoding, "name another in RunOptions::encoding"},
        {Code::needless_encoding, "leave RunOptions::encoding empty"},
        {Code::experiment_not_run, "or put that line in RunOptions::commands"},
        {Code::changes_structure, "or put the value in RunOptions::set"},
        {Code::stream_already_open, "with RunOptions::as_world this OPEN does nothing"},
        {Code::data_file_missing, "with RunOptions::as_world a missing file is the end of the data"},
        {Code::read_after_failed_open, "with RunOptions::as_world this is the end of the data"},
        {Code::world_fault_corrected, "RunOptions::as_world gives GPSS World's result"},
        {Code::world_fault_kept, "for that, leave RunOptions::as_world false"},
    };
}

Ending perform(const Program& model, const RunOptions& options, Output& output) {
    const SystemClock clock;
    Settings settings;
    settings.wall_clock = &clock;
    settings.overrides = read_overrides("RunOptions::set", options.set, model.settable);
    settings.random.seed = options.seed;
    settings.as_world = options.as_world;
    settings.interrupt = options.interrupt;
    Session session(model, settings, output);
    const Status status = session.perform_all();
    session.close();
    return ending_of(status);
}

Ending translate_and_perform(const Language& language, const std::filesystem::path& file, std::string text,
                             const RunOptions& options, Output& output) {
    FileGuard files({file.parent_path()}, {{file, "the model"}});
    const Program model = load({.language = &language,
                                .files = &files,
                                .folder = file.parent_path(),
                                .encoding = options.encoding,
                                .as_world = options.as_world,
                                .advice = advice_on_run_options()},
                               {.name = file.string(),
                                .text = std::move(text),
                                .typed = options.commands,
                                .typed_origin = "RunOptions::commands",
                                .overrides = unchecked_overrides(options.set)},
                               output);
    if (has_errors(model.diagnostics)) {
        return has_limit(model.diagnostics) ? Ending::limit : Ending::translation_error;
    }
    if (model.start_implied) {
        output.diagnose(make_note(Code::start_implied, {}, "the model has no START, so START 1 is run"),
                        model.vocabulary.sources);
    }
    const Ending status = perform(model, options, output);
    if (status == Ending::done && files.has_lost_data()) {
        throw FileError("some of what the model wrote has not been saved");
    }
    return status;
}

}  // namespace

Results run_and_collect(const Language& language, const std::filesystem::path& file,
                        std::optional<std::string_view> bytes, const RunOptions& options) {
    Results results;
    Collector collector(results);
    const auto refuse = [&](Code code, const std::string& message) {
        collector.diagnose(make_error(code, {}, message), SourceMap());
        results.status = is_limit(code) ? Ending::limit : Ending::bad_request;
    };
    try {
        std::string text =
            extract_text(bytes ? std::string(*bytes) : read_file(file), options.encoding, SystemEncodings());
        results.status = translate_and_perform(language, file, std::move(text), options, collector);
    } catch (const FileLimitError& error) {
        refuse(Code::fixed_limit, error.what());
    } catch (const std::bad_alloc&) {
        refuse(Code::out_of_memory, "out of memory");
    } catch (const FileError& error) {
        refuse(Code::bad_request, error.what());
    } catch (const StudyError& error) {
        refuse(Code::bad_request, error.what());
    }
    return results;
}

}  // namespace simrun::apps
