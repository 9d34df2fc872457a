// The output of a run that an instructor may take back to an earlier time, so that it begins again.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "session/session.hpp"

namespace simrun::apps {

// A file is to hold only the run as it finally stood, so its text is held back until the end. A screen or a pipe gets
// its text at once, and is spared what it has had already. So are the warnings.
class RetakenOutput final : public Output {
public:
    RetakenOutput(Output& printer, bool holds_back) : printer_(printer), holds_back_(holds_back) {}

    // Until the next discard() or finish().
    void skip_while(std::function<bool()> is_repeating) { is_repeating_ = std::move(is_repeating); }
    // The run begins again.
    void discard();
    // The run has ended. From here on, all is passed on.
    void finish();

    void print(std::string_view line) override;
    void report(const Result& result) override;
    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override;
    [[nodiscard]] const std::set<Section>& sections() const override { return printer_.sections(); }

private:
    [[nodiscard]] bool skips() const { return is_repeating_ && is_repeating_(); }

    Output& printer_;
    bool holds_back_;
    std::vector<std::variant<std::string, Result>> held_;
    std::function<bool()> is_repeating_;
};

}  // namespace simrun::apps
