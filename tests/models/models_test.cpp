// One test for each model in the project: the cases, the examples, and those that the documentation shows.
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "models/expectations.hpp"
#include "support/program.hpp"

namespace simrun::test {
namespace {

namespace fs = std::filesystem;

using Strings = std::vector<std::string>;

// Enough for any case's report, but not for a runaway trace.
constexpr std::size_t max_shown_output = 8000;

fs::path project(const fs::path& name) {
    return fs::path(SIMRUN_SOURCE_DIR) / name;
}

std::vector<fs::path> files_under(const fs::path& folder, const std::string& extension) {
    std::vector<fs::path> files;
    if (fs::is_directory(folder)) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
            if (entry.is_regular_file() && entry.path().extension() == extension) {
                files.push_back(entry.path());
            }
        }
    }
    std::ranges::sort(files);
    return files;
}

// A model may write files, so it runs in a copy. Only the neighbours that it could need come along.
Outcome run_copy(const fs::path& model, Strings arguments, const std::function<bool(const fs::path&)>& is_needed) {
    const ScratchFolder folder;
    for (const fs::path& neighbour : fs::directory_iterator(model.parent_path())) {
        if (neighbour == model || is_needed(neighbour)) {
            fs::copy(neighbour, folder.path() / neighbour.filename(), fs::copy_options::recursive);
        }
    }
    arguments.insert(arguments.begin(), model.filename());
    return run_program(folder.path(), std::move(arguments));
}

void report_failures(const fs::path& file, int line, const Strings& problems, const Outcome& outcome) {
    if (problems.empty()) {
        return;
    }
    testing::Message message;
    for (const std::string& problem : problems) {
        message << problem << '\n';
    }
    ADD_FAILURE_AT(file.c_str(), line) << message << "stderr:\n"
                                       << outcome.err.substr(0, max_shown_output) << "stdout:\n"
                                       << outcome.out.substr(0, max_shown_output);
}

void check_case(const fs::path& model) {
    Case expected = read_case(read_file(model));
    if (const fs::path report = fs::path(model).replace_extension(".report"); fs::exists(report)) {
        expected.report = read_file(report);
    }
    const Outcome outcome = run_copy(model, expected.arguments, [&](const fs::path& neighbour) {
        return neighbour.stem() == model.stem() && neighbour.extension() != ".report";
    });
    report_failures(model, 1, failures(expected, outcome), outcome);
}

// examples_test.cpp compares their results with theory.
void check_example(const fs::path& model) {
    const Case expected{{}, {"quiet", "stdout Simulation Report|^ANOVA$"}, {}};
    const Outcome outcome =
        run_copy(model, {}, [](const fs::path& neighbour) { return neighbour.extension() != ".gps"; });
    report_failures(model, 1, failures(expected, outcome), outcome);
}

void check_shown_model(const fs::path& page, const ShownModel& model) {
    const ScratchFolder folder;
    folder.write("model.gps", model.text);
    const Outcome outcome = run_program(folder.path(), {"model.gps"});
    Strings problems = failures({{}, {"quiet"}, {}}, outcome);
    for (const std::string& line : missing_lines(model.output, outcome.out)) {
        problems.push_back("not in the output: " + line);
    }
    report_failures(page, model.line, problems, outcome);
}

class ModelTest : public testing::Test {
public:
    explicit ModelTest(std::function<void()> body) : body_(std::move(body)) {}

private:
    void TestBody() override { body_(); }

    std::function<void()> body_;
};

// In --gtest_filter a hyphen starts the exclusions, so names have underscores instead.
std::string test_name(const fs::path& file, const fs::path& base) {
    std::string name = file.lexically_relative(base).replace_extension();
    std::ranges::replace_if(
        name, [](unsigned char character) { return std::isalnum(character) == 0 && character != '/'; }, '_');
    return name;
}

void add_test(const char* suite, const std::string& name, const fs::path& file, int line,
              const std::function<void()>& body) {
    testing::RegisterTest(suite, name.c_str(), nullptr, nullptr, file.c_str(), line,
                          [body]() -> ModelTest* { return new ModelTest(body); });
}

void add_page(const fs::path& page) {
    for (const ShownModel& model : shown_models(read_file(page))) {
        const std::string name = test_name(page, SIMRUN_SOURCE_DIR) + "/line_" + std::to_string(model.line);
        add_test("Pages", name, page, model.line, [=] { check_shown_model(page, model); });
    }
}

bool add_all_tests() {
    for (const fs::path& model : files_under(project("tests/cases"), ".gps")) {
        add_test("Cases", test_name(model, project("tests/cases")), model, 1, [=] { check_case(model); });
    }
    for (const fs::path& model : files_under(project("examples"), ".gps")) {
        add_test("Examples", test_name(model, project("examples")), model, 1, [=] { check_example(model); });
    }
    for (const fs::path& page : files_under(project("docs"), ".md")) {
        add_page(page);
    }
    if (fs::exists(project("README.md"))) {
        add_page(project("README.md"));
    }
    return true;
}

// Before main, as TEST does it, so that GoogleTest's own main will do.
[[maybe_unused]] const bool tests_added = add_all_tests();

// Otherwise a moved folder would pass by having no tests.
TEST(Models, AreFound) {
    EXPECT_FALSE(files_under(project("tests/cases"), ".gps").empty());
    EXPECT_FALSE(files_under(project("examples"), ".gps").empty());
    EXPECT_FALSE(files_under(project("docs"), ".md").empty());
}

}  // namespace
}  // namespace simrun::test
