// A single run's output in the chosen format. Text passes straight through; JSON and CSV are written when it has ended.
#pragma once

#include <string>

#include "apps/cli/format_options.hpp"
#include "output/data/records.hpp"
#include "session/session.hpp"
#include "session/session.hpp"

namespace simrun::apps {

// Prints a text that is whole lines.
void print_lines(Output& output, std::string_view lines);

class FormatOutput final : public Output {
public:
    // `plain` gets all that is to be printed, and the messages.
    FormatOutput(Format format, Output& plain, std::string model, const Settings& settings, Time warmup);

    void print(std::string_view line) override;
    void report(const Result& result) override;
    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override;
    [[nodiscard]] const std::set<Section>& sections() const override { return record_.sections; }

    void finish(Outcome outcome);

private:
    [[nodiscard]] bool is_deferred() const { return format_ == Format::json || format_ == Format::csv; }

    Format format_;
    Output& plain_;
    RunRecord record_;
};

}  // namespace simrun::apps
