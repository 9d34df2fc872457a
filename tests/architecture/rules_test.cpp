// The rules of docs/architecture.md that can be seen in the source. Each is also tried on a sample that breaks it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <regex>
#include <set>
#include <string>
#include <vector>

#include "architecture/source_file.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::test {
namespace {

using testing::ElementsAre;

using Words = std::vector<std::string>;

// Gives all that breaks a rule in one file.
using Rule = Words (*)(const SourceFile&);

void expect_kept(Rule rule) {
    ASSERT_GT(project_sources().size(), 100);
    for (const SourceFile& file : project_sources()) {
        EXPECT_EQ(rule(file), Words()) << "in " << file.path;
    }
}

Words those_of(const Words& words, const std::function<bool(const std::string&)>& test) {
    Words chosen;
    std::ranges::copy_if(words, std::back_inserter(chosen), test);
    return chosen;
}

Words matches(const std::string& text, const std::regex& pattern) {
    return {std::sregex_token_iterator(text.begin(), text.end(), pattern), {}};
}

TEST(SourceFiles, AreSplitIntoIncludesStringsAndCode) {
    const SourceFile file("engine/a.cpp", R"sample(#include <map>
#include "engine/b.hpp"  // "no string"
f(1'000, '"', "a\"//b", /* "nor this" */ R"x(c)"d)x");)sample");
    EXPECT_THAT(file.includes, ElementsAre("<map", "\"engine/b.hpp"));
    EXPECT_THAT(file.strings, ElementsAre("a\\\"//b", "c)\"d"));
    EXPECT_EQ(file.code, "f(1'000, , ,  );");
}

// ---- Includes go one way

// As in interpreter/namespaces.hpp. Only a program puts the interpreter and the language's words together.
bool is_built_on(const std::string& folder, const std::string& other) {
    static const std::map<std::string, Words> bases{
        {"source", {}},
        {"parser", {"source"}},
        {"engine", {"source"}},
        {"compiler", {"parser", "engine"}},
        {"session", {"compiler"}},
        {"analysis", {"session"}},
        {"output", {"analysis"}},
        {"stdlib-blocks", {"compiler"}},
        {"apps", {"output", "stdlib-blocks", "simrun"}},
        {"simrun", {}},  // the public header of the C++ library
    };
    return folder == other ||
           std::ranges::any_of(bases.at(folder), [&](const std::string& base) { return is_built_on(base, other); });
}

Words includes_the_wrong_way(const SourceFile& file) {
    return those_of(file.includes, [&](const std::string& name) {
        return name.starts_with('"') && name != "\"namespaces.hpp" &&
               (name.find("..") != std::string::npos ||
                !is_built_on(file.top_folder(), name.substr(1, name.find('/') - 1)));
    });
}

TEST(Architecture, IncludesGoOneWay) {
    expect_kept(includes_the_wrong_way);
    const SourceFile sample("engine/a.cpp", R"(#include "source/text.hpp"
#include "parser/ast.hpp"
#include "compiler/language.hpp"
#include "engine/../session/session.hpp")");
    EXPECT_THAT(includes_the_wrong_way(sample),
                ElementsAre("\"parser/ast.hpp", "\"compiler/language.hpp", "\"engine/../session/session.hpp"));
}

// ---- Only apps includes the operating system. symbols_test.cpp looks at what is really called

Words system_headers(const SourceFile& file) {
    static const std::regex portable(R"(<(\w+|(boost|fmt|nlohmann|fast_float)/.*)|".*)");
    static const std::regex of_the_system(
        "<(chrono|ctime|clocale|csignal|cstdio|cwctype|fstream|iostream|thread|mutex|shared_mutex|future|"
        "condition_variable|fmt/(os|chrono).h|boost/(asio|dll|filesystem|interprocess|process|thread).*)");
    return those_of(file.includes, [&](const std::string& name) {
        return file.top_folder() != "apps" &&
               (!std::regex_match(name, portable) || std::regex_match(name, of_the_system));
    });
}

TEST(Architecture, OnlyAppsIncludesTheOperatingSystem) {
    expect_kept(system_headers);
    const std::string sample = "#include <vector>\n#include <unistd.h>\n#include <sys/stat.h>\n#include <thread>\n";
    EXPECT_THAT(system_headers({"session/a.cpp", sample}), ElementsAre("<unistd.h", "<sys/stat.h", "<thread"));
    EXPECT_EQ(system_headers({"apps/a.cpp", sample}), Words());
}

// ---- Only stdlib-blocks knows a block by its name

bool may_name(const std::string& path, const std::string& verb) {
    // With no verbs, a file or folder may name any.
    static const std::map<std::string, std::set<std::string>> exceptions{
        {"stdlib-blocks/", {}},
        // It must tell a label from a verb, and PLUS has a RETURN too. Its hints show the right form of a block.
        {"parser/", {}},
        // The headings of a report.
        {"session/sheets.cpp", {}},
        // It tells a model from a data file, so that no model is overwritten.
        {"apps/platform/file_kinds.cpp", {}},
        // Each kind of entity names the statement that defines it, for messages.
        {"engine/entities/", {"BVARIABLE", "FUNCTION", "MATRIX", "STORAGE", "TABLE", "VARIABLE"}},
        {"compiler/errors/cross_check.hpp", {"EQU"}},
        {"engine/nets/net_parts.hpp", {"EVENT", "PLACE", "TRANSITION"}},
        // These write a statement, as a user would. They look for no block.
        {"analysis/checks/routes.cpp", {"TERMINATE"}},
        {"analysis/study/scenarios.cpp", {"EQU"}},
        {"apps/web/module/study_choices.cpp", {"EQU"}},
        {"apps/", {"SHOW", "STEP", "TABLE"}},
        // The statements that translation itself carries out.
        {"compiler/", {"COMPONENT", "ENDCOMPONENT", "GLOBAL", "INCLUDE", "INSTANCE"}},
        // An operator's line has a HALT of its own.
        {"compiler/errors/net_checks.cpp", {"HALT"}},
        {"session/trainer.hpp", {"HALT"}},
    };
    return std::ranges::any_of(exceptions, [&](const auto& exception) {
        return path.starts_with(exception.first) && (exception.second.empty() || exception.second.contains(verb));
    });
}

// A message may mention a block. But a string of nothing but verbs is there to be compared with one.
Words named_verbs(const SourceFile& file) {
    static const compiler::Language language = stdlib::standard_language();
    static const std::regex word("[A-Za-z]+");
    return those_of(file.strings, [&](const std::string& text) {
        const Words words = matches(text, word);
        return std::ranges::all_of(words, [](const std::string& each) { return language.verbs().contains(each); }) &&
               !std::ranges::all_of(words, [&](const std::string& each) { return may_name(file.path, each); });
    });
}

TEST(Architecture, OnlyTheLanguageKnowsABlockByItsName) {
    expect_kept(named_verbs);
    const std::string sample = R"(verb == "SEIZE" || in("ENTER LEAVE") || "HALT" || fail("add a TERMINATE"))";
    EXPECT_THAT(named_verbs({"analysis/a.cpp", sample}), ElementsAre("SEIZE", "ENTER LEAVE", "HALT"));
    EXPECT_THAT(named_verbs({"session/trainer.hpp", sample}), ElementsAre("SEIZE", "ENTER LEAVE"));
}

// ---- One door

Words ways_round_the_door(const SourceFile& file) {
    static const std::set<std::string> above_the_door{"analysis", "output", "apps"};
    static const std::regex lower_header(R"("(parser/.*|compiler/.*|engine/scheduler/scheduler\.hpp))");
    static const std::regex lower_call(
        R"(\bScheduler\b|<(engine::)?Run>|\bRun( \w+|[({])|\btranslate(_typed|_probe)?\()");
    if (!above_the_door.contains(file.top_folder())) {
        return {};
    }
    // It adds blocks to the language, as stdlib-blocks does.
    const bool adds_blocks = file.path.starts_with("apps/sdk/guest_block.");
    Words found = those_of(
        file.includes, [&](const std::string& name) { return !adds_blocks && std::regex_match(name, lower_header); });
    std::ranges::copy(matches(file.code, lower_call), std::back_inserter(found));
    return found;
}

TEST(Architecture, AllComeInThroughTheSession) {
    expect_kept(ways_round_the_door);
    const SourceFile sample("apps/a.cpp", R"(#include "compiler/translator.hpp"
void look(const Run& run) { Run mine(translate(text)); Scheduler loop; make_unique<Run>(); })");
    EXPECT_THAT(ways_round_the_door(sample),
                ElementsAre("\"compiler/translator.hpp", "Run mine", "translate(", "Scheduler", "<Run>"));
}

// ---- No option's name below apps. That advice would be wrong in a browser and in the C++ library

Words named_options(const SourceFile& file) {
    static const std::regex option(R"((^|[ ;:,])(--[a-z]|-[a-z]( |$)))");
    return those_of(file.strings, [&](const std::string& text) {
        return file.top_folder() != "apps" && std::regex_search(text, option);
    });
}

TEST(Architecture, OnlyAppsNamesAnOption) {
    expect_kept(named_options);
    const SourceFile sample("engine/a.cpp", R"(--count; f("--until", "use -o FILE", "write -2", "style='--width'");)");
    EXPECT_THAT(named_options(sample), ElementsAre("--until", "use -o FILE"));
}

}  // namespace
}  // namespace simrun::test
