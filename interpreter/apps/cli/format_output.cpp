#include "apps/cli/format_output.hpp"

#include <fmt/core.h>

#include <utility>

#include "output/data/csv.hpp"
#include "output/data/json.hpp"

namespace simrun::apps {
namespace {

std::string_view word_for_outcome(Outcome outcome) {
    switch (outcome) {
    case Outcome::done:
        return "done";
    case Outcome::limit_reached:
        return "limit";
    case Outcome::interrupted:
        return "interrupted";
    default:
        return "stopped";
    }
}

}  // namespace

void print_lines(Output& output, std::string_view lines) {
    output.print(lines.substr(0, lines.size() - 1));
}

FormatOutput::FormatOutput(Format format, Output& plain, std::string model, const Settings& settings, Time warmup)
    : format_(format), plain_(plain), record_{std::move(model), settings, warmup, plain.sections()} {
    // A report in GPSS World's layout would otherwise pass for one that GPSS World could print.
    if (const RandomChoice& random = settings.random; !is_deferred() && random != RandomChoice{}) {
        plain.print(fmt::format("Generator {}, seed {}, replication {}.", name_of(random.generator), random.seed,
                                random.replication));
    }
}

void FormatOutput::print(std::string_view line) {
    if (is_deferred()) {
        record_.printed.emplace_back(line);
    } else {
        plain_.print(line);
    }
}

void FormatOutput::report(const Result& result) {
    if (is_deferred()) {
        record_.reports.push_back(result);
    } else {
        plain_.report(result);
    }
}

void FormatOutput::diagnose(const Diagnostic& diagnostic, const SourceMap& sources) {
    plain_.diagnose(diagnostic, sources);
}

void FormatOutput::finish(Outcome outcome) {
    record_.outcome = word_for_outcome(outcome);
    if (is_deferred()) {
        print_lines(plain_, format_ == Format::json ? json_of(record_) : csv_of(record_));
    }
}

}  // namespace simrun::apps
