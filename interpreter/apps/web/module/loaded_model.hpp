// A model as the page sends it, translated. It comes as files and a command line, whose first word names one of them.
#pragma once

#include "apps/options/options.hpp"
#include "apps/platform/memory_files.hpp"
#include "apps/web/module/json.hpp"
#include "session/session.hpp"

namespace simrun::apps {

class LoadedModel {
public:
    // The translation's messages go to `output`. Throws BadRequest for a bad command line, and FileError.
    LoadedModel(const Language& language, const Json& input, Output& output);
    LoadedModel(const LoadedModel&) = delete;
    LoadedModel& operator=(const LoadedModel&) = delete;

    [[nodiscard]] bool can_run() const { return !has_errors(program.diagnostics); }

    const Options options;
    MemoryFiles files;
    const Program program;
};

// Throws BadRequest. The settings have the browser's limits.
Options options_of(const Json& input);

// For where nothing runs, so that there are only messages.
class MessageList final : public Output {
public:
    void print(std::string_view /*line*/) override {}
    void report(const Result& /*result*/) override {}
    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override {
        messages.push_back(message_json(diagnostic, sources));
    }
    [[nodiscard]] const std::set<Section>& sections() const override { return no_sections_; }

    Json messages = Json::array();

private:
    std::set<Section> no_sections_;
};

}  // namespace simrun::apps
