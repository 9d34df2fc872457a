#include "models/expectations.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <iterator>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace simrun::test {
namespace {

using Strings = std::vector<std::string>;

// What is wrong, or nothing.
using Problem = std::optional<std::string>;

// Half of the last digit that a report prints.
constexpr double default_tolerance = 0.0005;

// Decimal fractions are not exact in binary, which must not decide a value that is right on its bound.
constexpr double rounding_allowance = 1e-9;

Strings lines_of(const std::string& text) {
    Strings lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(std::move(line));
    }
    return lines;
}

Strings words_of(const std::string& line) {
    std::istringstream stream(line);
    return {std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>()};
}

std::string squeezed(const std::string& line) {
    std::string joined;
    for (const std::string& word : words_of(line)) {
        joined += joined.empty() ? "" : " ";
        joined += word;
    }
    return joined;
}

bool same_name(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right,
                              [](unsigned char a, unsigned char b) { return std::toupper(a) == std::toupper(b); });
}

// Blanks part the arguments, except between single or double quotes.
void append_arguments(std::string_view text, Strings& arguments) {
    char quote = 0;
    bool in_argument = false;
    for (const char character : text) {
        if (quote == 0 && (character == ' ' || character == '\t')) {
            in_argument = false;
            continue;
        }
        if (!std::exchange(in_argument, true)) {
            arguments.emplace_back();
        }
        if (quote == 0 && (character == '"' || character == '\'')) {
            quote = character;
        } else if (character == quote) {
            quote = 0;
        } else {
            arguments.back() += character;
        }
    }
    if (quote != 0) {
        throw std::runtime_error("a quote in ARGS is not closed");
    }
}

// The squeezed lines of the last report, from its row of clock values on.
Strings last_report(const std::string& out) {
    const std::size_t heading = out.rfind("START TIME");
    if (heading == std::string::npos) {
        return {};
    }
    Strings lines = lines_of(out.substr(heading));
    lines.erase(lines.begin());
    std::ranges::transform(lines, lines.begin(), squeezed);
    return lines;
}

std::optional<std::string> end_time(const std::string& out) {
    const Strings report = last_report(out);
    const Strings row = report.empty() ? Strings() : words_of(report.front());
    return row.size() > 1 ? std::optional(row[1]) : std::nullopt;
}

std::optional<std::string> savevalue(const std::string& out, const std::string& name) {
    const Strings report = last_report(out);
    const auto heading = std::ranges::find(report, "SAVEVALUE RETRY VALUE");
    for (auto line = heading; line != report.end() && !line->empty(); ++line) {
        const Strings row = words_of(*line);
        if (line != heading && row.size() == 3 && same_name(row[0], name)) {
            return row[2];
        }
    }
    return std::nullopt;
}

std::optional<double> number_in(const std::string& word) {
    std::istringstream stream(word);
    double number = 0;
    return stream >> number && stream.eof() ? std::optional(number) : std::nullopt;
}

// The target is NUMBER, or NUMBER +- TOLERANCE.
Problem compare_number(const std::optional<std::string>& printed, const Strings& target) {
    const bool has_tolerance = target.size() == 3 && target[1] == "+-";
    const auto wanted = has_tolerance || target.size() == 1 ? number_in(target[0]) : std::nullopt;
    const auto tolerance = has_tolerance ? number_in(target[2]) : default_tolerance;
    if (!wanted || !tolerance) {
        return "cannot read the number";
    }
    if (!printed) {
        return "not in the last report";
    }
    const auto got = number_in(*printed);
    return got && std::abs(*got - *wanted) <= *tolerance + rounding_allowance ? Problem() : "got " + *printed;
}

// A message may quote the model, and an EXPECT comment must not satisfy itself.
Problem search(const std::string& output, const std::string& pattern) {
    static const std::regex echoed(R"(;\s*EXPECT\b.*)");
    try {
        const std::regex wanted(pattern, std::regex::ECMAScript | std::regex::icase | std::regex::multiline);
        return std::regex_search(std::regex_replace(output, echoed, ""), wanted) ? Problem() : "no match";
    } catch (const std::regex_error& error) {
        return std::string("bad regular expression: ") + error.what();
    }
}

Problem check(const std::string& expectation, const Outcome& outcome) {
    const Strings words = words_of(expectation);
    const std::string kind = words.empty() ? "" : words.front();
    if (kind == "quiet" && words.size() == 1) {
        return outcome.err.empty() ? Problem() : "stderr is not empty";
    }
    if (kind == "exit" && words.size() == 2) {
        const std::string status = std::to_string(outcome.status);
        return words[1] == status ? Problem() : "got " + status;
    }
    if (kind == "clock") {
        return compare_number(end_time(outcome.out), {words.begin() + 1, words.end()});
    }
    if (kind == "savevalue" && words.size() > 2) {
        return compare_number(savevalue(outcome.out, words[1]), {words.begin() + 2, words.end()});
    }
    if ((kind == "stdout" || kind == "stderr") && words.size() > 1) {
        const std::string pattern = expectation.substr(expectation.find(words[1], kind.size()));
        return search(kind == "stdout" ? outcome.out : outcome.err, pattern);
    }
    return "cannot read this expectation";
}

// The squeezed lines that are not empty, without each report's title and the date below it.
Strings report_lines(const std::string& text) {
    static const std::regex time_of_day(R"(\d:\d\d)");
    Strings lines;
    bool below_title = false;
    for (const std::string& raw : lines_of(text)) {
        std::string line = squeezed(raw);
        if (line.empty()) {
            continue;
        }
        const bool is_date = below_title && std::regex_search(line, time_of_day);
        below_title = line.find("Simulation Report") != std::string::npos;
        if (!below_title && !is_date) {
            lines.push_back(std::move(line));
        }
    }
    return lines;
}

Problem compare_report(const std::string& expected, const std::string& out) {
    const Strings wanted = report_lines(expected);
    const Strings got = report_lines(out);
    if (wanted.empty()) {
        return "the expected report is empty";
    }
    if (wanted == got) {
        return std::nullopt;
    }
    const auto [wanted_line, got_line] = std::ranges::mismatch(wanted, got);
    return "the report differs: expected " + (wanted_line == wanted.end() ? "its end" : "'" + *wanted_line + "'") +
           ", got " + (got_line == got.end() ? "its end" : "'" + *got_line + "'");
}

struct Fence {
    int line = 0;
    std::string language;
    std::string text;
    bool follows_fence = false;  // only empty lines part it from the fence before
};

std::vector<Fence> fences_of(const std::string& page) {
    std::vector<Fence> fences;
    bool inside = false;
    bool after_fence = false;
    int number = 0;
    for (const std::string& line : lines_of(page)) {
        ++number;
        const std::string bare = squeezed(line);
        if (inside && bare == "```") {
            inside = false;
            after_fence = true;
        } else if (inside) {
            fences.back().text += line + '\n';
        } else if (bare.starts_with("```")) {
            fences.push_back({number, squeezed(bare.substr(3)), "", after_fence});
            inside = true;
        } else if (!bare.empty()) {
            after_fence = false;
        }
    }
    return fences;
}

}  // namespace

Case read_case(const std::string& model) {
    static const std::regex directive(R"(\s*;\s*(EXPECT|ARGS|STDIN|DISK)\b\s*(.*?)\s*)");
    Case found;
    for (const std::string& line : lines_of(model)) {
        std::smatch parts;
        if (!std::regex_match(line, parts, directive)) {
            continue;
        }
        if (parts[1] == "EXPECT") {
            found.expectations.push_back(parts[2]);
        } else if (parts[1] == "STDIN") {
            found.input += parts.str(2) + '\n';
        } else if (parts[1] == "DISK") {
            found.needs_disk = true;
        } else {
            append_arguments(parts.str(2), found.arguments);
        }
    }
    return found;
}

Strings failures(const Case& expected, const Outcome& outcome) {
    if (expected.expectations.empty() && !expected.report) {
        return {"the case has no EXPECT line and no report file"};
    }
    Strings expectations = expected.expectations;
    if (std::ranges::none_of(expectations, [](const std::string& text) { return text.starts_with("exit"); })) {
        expectations.insert(expectations.begin(), "exit 0");
    }
    Strings found;
    for (const std::string& expectation : expectations) {
        if (const Problem problem = check(expectation, outcome)) {
            found.push_back("EXPECT " + expectation + ": " + *problem);
        }
    }
    if (const Problem problem = expected.report ? compare_report(*expected.report, outcome.out) : Problem()) {
        found.push_back(*problem);
    }
    return found;
}

std::vector<ShownModel> shown_models(const std::string& page) {
    std::vector<ShownModel> models;
    bool after_model = false;
    for (const Fence& fence : fences_of(page)) {
        if (fence.language == "gps") {
            models.push_back({fence.line, fence.text, {}});
        } else if (fence.language == "output" && fence.follows_fence && after_model) {
            models.back().output = lines_of(fence.text);
        }
        after_model = fence.language == "gps";
    }
    return models;
}

Strings missing_lines(const Strings& lines, const std::string& out) {
    // Blanks around both sides keep a line from matching only part of a word or number.
    std::string printed;
    for (const std::string& line : lines_of(out)) {
        printed += ' ' + squeezed(line) + " \n";
    }
    Strings missing;
    for (const std::string& line : lines) {
        const std::string wanted = squeezed(line);
        if (!wanted.empty() && printed.find(' ' + wanted + ' ') == std::string::npos) {
            missing.push_back(wanted);
        }
    }
    return missing;
}

}  // namespace simrun::test
