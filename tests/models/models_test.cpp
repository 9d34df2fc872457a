// One test for each model in the project: the cases, the examples, and those that the documentation shows.
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "models/cases.hpp"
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

Outcome run_on_disk(const CaseFile& file) {
    const ScratchFolder folder;
    for (const auto& [name, bytes] : file.folder) {
        folder.write(name, bytes);
    }
    Strings arguments = file.expected.arguments;
    arguments.insert(arguments.begin(), file.name);
    return run_program(folder.path(), std::move(arguments), file.expected.input);
}

void check_case_on_port(const fs::path& model) {
    CaseFile file(model);
    // The workbench has the interpreter, but not the command line. So its advice names no options.
    if (!on_windows()) {
        if (!file.runs_in_process()) {
            GTEST_SKIP() << "it is about the command line";
        }
        std::erase_if(file.expected.expectations, [](const std::string& line) {
            return line.starts_with("stderr") && line.find("--") != std::string::npos;
        });
    }
    const Outcome outcome = run_on_disk(file);
    report_failures(model, 1, failures(file.expected, outcome), outcome);
}

void check_case(const fs::path& model) {
    const CaseFile file(model);
    bool uses_files = file.folder.size() > 1;
    if (file.runs_in_process()) {
        Simulation simulation(file.folder, file.options());
        const Outcome outcome = simulation.finish();
        report_failures(model, 1, failures(file.expected, outcome), outcome);
        uses_files = uses_files || simulation.folder() != file.folder;
    }
    // What works in memory must work on a disk too.
    if (!file.runs_in_process() || uses_files) {
        const Outcome outcome = run_on_disk(file);
        report_failures(model, 1, failures(file.expected, outcome), outcome);
    }
}

// An example may write files, so it runs in a copy. examples_test.cpp compares the results with theory.
void check_example(const fs::path& model) {
    const ScratchFolder folder;
    fs::copy(model.parent_path(), folder.path(), fs::copy_options::recursive);
    const Outcome outcome = run_program(folder.path(), {model.filename()});
    const Case expected{{}, {"quiet", "stdout Simulation Report|^ANOVA$"}, {}};
    report_failures(model, 1, failures(expected, outcome), outcome);
}

void check_shown_model(const fs::path& page, const ShownModel& model) {
    const Outcome outcome = Simulation(model.text).finish();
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
    for (const fs::path& model : files_under("tests/cases", ".gps")) {
        add_test("Cases", test_name(model, project("tests/cases")), model, 1,
                 [=] { port() ? check_case_on_port(model) : check_case(model); });
    }
    for (const fs::path& model : files_under("examples", ".gps")) {
        add_test("Examples", test_name(model, project("examples")), model, 1, [=] { check_example(model); });
    }
    for (const fs::path& page : files_under("docs", ".md")) {
        add_page(page);
    }
    add_page(project("README.md"));
    return true;
}

// Before main, as TEST does it, so that GoogleTest's own main will do.
[[maybe_unused]] const bool tests_added = add_all_tests();

// Otherwise a moved folder would pass by having no tests.
TEST(Models, AreFound) {
    EXPECT_FALSE(files_under("tests/cases", ".gps").empty());
    EXPECT_FALSE(files_under("examples", ".gps").empty());
    EXPECT_FALSE(files_under("docs", ".md").empty());
}

// Only these can run on a port that has no simrun program, as in a browser.
TEST(Models, NineCasesInTenRunInProcess) {
    const std::vector<fs::path> all = files_under("tests/cases", ".gps");
    const auto in_process =
        std::ranges::count_if(all, [](const fs::path& model) { return CaseFile(model).runs_in_process(); });
    EXPECT_GE(in_process * 10, std::ssize(all) * 9);
}

}  // namespace
}  // namespace simrun::test
