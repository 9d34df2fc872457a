// A run as one HTML page, which needs no other file and no network.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include "output/diagram/graphviz.hpp"
#include "output/html/page_frame.hpp"
#include "output/html/recorder.hpp"
#include "output/text/text_report.hpp"
#include "session/session.hpp"

namespace simrun::output {

inline constexpr std::size_t max_page_reports = 20;

class Page {
public:
    // It begins with the messages of the translation and of the checks. The translation must outlive it.
    Page(const Program& model, ReportStyle style);

    // Charts an expression over time. Its messages go to `messages`, where `origin` names it. False if it has an error.
    [[nodiscard]] bool add_plot(const std::string& origin, const std::string& text, Output& messages);
    // It must observe the run, and the run must still exist when html() is called.
    [[nodiscard]] Recorder& recorder() { return recorder_; }

    void add_line(std::string_view line);
    void add_report(const Result& result);
    void add_message(const Diagnostic& diagnostic, const SourceMap& sources);

    // `ending` says why the run is not complete, if it is not.
    [[nodiscard]] std::string html(std::string_view ending, LayoutEngine& engine) const;

private:
    [[nodiscard]] std::string histograms() const;
    [[nodiscard]] std::string earlier_reports() const;

    const Program& model_;
    Recorder recorder_;
    ReportStyle style_;
    std::deque<Result> reports_;  // the latest
    std::size_t report_count_ = 0;
    std::string lines_;
    std::size_t line_count_ = 0;
    PageFrame frame_;  // with the messages so far
};

}  // namespace simrun::output
