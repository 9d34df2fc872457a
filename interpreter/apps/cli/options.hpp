// What the command line asks for.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "apps/cli/bounds.hpp"
#include "apps/cli/format_options.hpp"
#include "apps/cli/page_options.hpp"
#include "apps/cli/study_options.hpp"
#include "apps/cli/trace_options.hpp"
#include "apps/cli/trainer_options.hpp"
#include "engine/settings.hpp"
#include "output/text/text_report.hpp"

namespace simrun::apps {

enum class ExitCode { done = 0, translation_error = 1, usage = 2, stopped = 3, limit = 4, interrupted = 130 };

struct Options {
    std::string model;
    std::string output;  // empty for stdout
    std::vector<std::string> commands;
    std::optional<Count> start_count;
    bool check_only = false;
    bool print_source = false;
    std::optional<std::string> explain;

    std::string encoding;
    bool star_multiplies = false;
    std::vector<std::string> allowed_paths;
    Settings settings;
    BoundOptions bounds;
    ReportStyle style;
    TraceOptions trace;
    PageOptions page;

    bool interactive = false;
    Format format = Format::text;
    StudyOptions study;
    TrainerOptions trainer;
};

// An exit code means that there is nothing left to do: the help or a usage error has been printed.
std::variant<Options, ExitCode> parse_options(int argc, const char* const* argv);

}  // namespace simrun::apps
