// What a simulation has printed, reported and warned of, in order. Of a flood it keeps the beginning and the end.
// page/run/transcript.ts keeps a copy, from the entries that it collects.
#pragma once

#include <cstddef>
#include <string>

#include "apps/options/options.hpp"
#include "apps/web/module/abridged_result.hpp"
#include "apps/web/module/excerpt.hpp"
#include "apps/web/module/json.hpp"
#include "session/session.hpp"

namespace simrun::apps {

class Transcript final : public Output {
public:
    // `date` stands in the title of each report.
    Transcript(const Options& options, std::string date);

    void print(std::string_view line) override;
    void report(const Result& result) override;
    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override;
    [[nodiscard]] const std::set<Section>& sections() const override { return style_.sections; }

    // A command that the user has typed.
    void echo(std::string_view command);

    // The entries that are new since the last call. An omission among them withdraws earlier ones.
    Json collect();
    // All that is kept, in the command line's CSV and JSON.
    [[nodiscard]] Json records(const Settings& settings, Status status) const;

private:
    // The entries of one kind.
    template <class Content>
    struct Series {
        struct Entry {
            Count order;  // among those of all kinds
            Content content;
        };

        const char* kind;
        Excerpt<Entry> excerpt;
        Count collected = 0;
    };

    template <class Content, class Describe>
    static void collect_from(Series<Content>& series, Json& entries, Describe describe);
    [[nodiscard]] Json report_entry(const AbridgedResult& report, Count number) const;

    std::string model_name_;
    std::string date_;
    ReportStyle style_;
    Time warmup_;

    Count order_ = 0;
    Series<std::string> lines_;
    Series<std::string> commands_;
    Series<Json> messages_;
    Series<AbridgedResult> reports_;
};

}  // namespace simrun::apps
