// What a simulation has printed, reported and warned of, in order, until the page collects it.
#pragma once

#include <string>

#include "apps/options/options.hpp"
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

    // The entries that are new since the last call.
    Json collect();

private:
    ReportStyle style_;
    ReportHeading heading_;
    Json entries_ = Json::array();
};

}  // namespace simrun::apps
