// What a model says about its own run, and how that is checked. tests/cases/README.md gives the format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace simrun::test {

struct Case {
    std::vector<std::string> arguments;
    std::vector<std::string> expectations;  // each without its "; EXPECT"
    std::optional<std::string> report;
    std::string input = {};
    bool needs_disk = false;
};

// A model shown in a page of documentation.
struct ShownModel {
    int line = 0;  // of its opening fence
    std::string text;
    std::vector<std::string> output;
};

// Collects the ARGS, STDIN, DISK and EXPECT comments. Throws if a quote in ARGS is not closed.
Case read_case(const std::string& model);

// One message for each expectation that does not hold or cannot be read. A case that expects nothing fails.
std::vector<std::string> failures(const Case& expected, const Outcome& outcome);

// The `gps` fences of a Markdown page, each with the lines of the `output` fence that directly follows it.
std::vector<ShownModel> shown_models(const std::string& page);

// Those of `lines` that do not appear in `out`, when runs of blanks count as one.
std::vector<std::string> missing_lines(const std::vector<std::string>& lines, const std::string& out);

}  // namespace simrun::test
