// Only apps touches the operating system. A harmless header can declare a call to it, so this asks the built libraries
// what they need from outside.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <regex>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>

namespace simrun::test {
namespace {

using Symbols = std::set<std::string>;

Symbols listed_by_nm(const std::string& arguments) {
    const std::string command = "'" SIMRUN_NM "' --demangle --format=just-symbols " + arguments;
    FILE* const pipe = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
    if (pipe == nullptr) {
        throw std::runtime_error("cannot start " + command);
    }
    std::stringstream text;
    for (int byte = std::fgetc(pipe); byte != EOF; byte = std::fgetc(pipe)) {
        text.put(static_cast<char>(byte));
    }
    if (pclose(pipe) != 0) {
        throw std::runtime_error(command + " has failed");
    }
    Symbols symbols;
    for (std::string line; std::getline(text, line);) {
        if (!line.empty() && !line.ends_with(':')) {  // not the name of an object file
            symbols.insert(line);
        }
    }
    return symbols;
}

// Without its result, template arguments and parameters: std::basic_string::append. Any operator is just "operator".
std::string bare_name(const std::string& symbol) {
    static const std::regex tags(R"(__cxx11::|_V2::|\[abi:\w+\])");
    std::string name;
    int depth = 0;
    for (const char each : symbol) {
        if (depth == 0 && (each == '(' || name.ends_with("operator"))) {
            break;
        }
        depth += each == '<' ? 1 : 0;
        name += depth == 0 ? std::string(1, each) : "";
        depth -= each == '>' ? 1 : 0;
    }
    return std::regex_replace(name.substr(name.rfind(' ') + 1), tags, "");
}

// Add a name here only if it works the same with no files, threads, clock, environment or terminal.
bool needs_no_system(const std::string& name) {
    static const std::regex allowed(
        // What compilers call, and their sanitizers.
        "operator|_GLOBAL_OFFSET_TABLE_|_Unwind_Resume|__(cxa_.*|cxxabiv1::.*|dso_handle|dynamic_cast|gxx_.*|\\w+[dt]i["
        "234])|"
        "__(assert_fail|stack_chk_fail|errno_location|libc_single_threaded)|abort|"
        "__(asan|ubsan|tsan|sanitizer|llvm|start|stop)_.*|"
        // C: mathematics, memory, and numbers as text. simrun never leaves the C locale.
        "(a?(sin|cos|tan)h?|atan2|sincos|exp(2|m1)?|log(2|10|1p)?|pow|sqrt|cbrt|hypot|f?abs|ceil|floor|l{0,2}round|"
        "trunc|"
        "fm(od|in|ax)|modf|remainder|frexp|ldexp|nextafter)[fl]?|"
        "(__)?(mem(chr|cmp|cpy|move|set)|bcmp|str(n?cmp|chr|len)|snprintf)(_chk)?|(__isoc23_)?strto(d|u?ll?)|"
        "malloc|free|is(alnum|alpha|digit|space)|to(upper|lower)|__ctype_\\w+|localeconv|"
        // C++: strings, containers, exceptions, streams in memory, and paths as text.
        "std::(basic_string|allocator|_Rb_tree_\\w+|_Hash_bytes|__detail|pmr|placeholders|nothrow|(to|from)_chars|"
        "\\w*exception\\w*|\\w+_error|out_of_range|invalid_argument|bad_\\w+|__throw_\\w+|terminate|type_info|"
        "__glibcxx_assert_fail|(basic_)?(i|o|io)?(string)?(stream|buf|streambuf)|basic_ios|ios_base|__ostream_insert|"
        "ios_base_library_init|getline|operator|locale|ctype|collate|numpunct|use_facet|filesystem::path)(::.*)?|"
        // Libraries that only compute.
        "fmt::v\\d+::(detail::.*|format_error.*|vformat)");
    return std::regex_match(name, allowed);
}

Symbols needs_from_the_system(const std::string& libraries) {
    const Symbols defined = listed_by_nm("--defined-only --extern-only " + libraries);
    Symbols needs;
    for (const std::string& symbol : listed_by_nm("--undefined-only " + libraries)) {
        // A sanitizer asks for the description of any type, and that calls nothing.
        if (!defined.contains(symbol) && !symbol.starts_with("typeinfo for ") && !needs_no_system(bare_name(symbol))) {
            needs.insert(bare_name(symbol));
        }
    }
    return needs;
}

TEST(Architecture, TheCoreCallsNoOperatingSystem) {
    EXPECT_EQ(needs_from_the_system(SIMRUN_CORE_LIBRARIES), Symbols());
    EXPECT_THAT(needs_from_the_system(SIMRUN_SAMPLE_LIBRARY),
                testing::IsSupersetOf({"getenv", "towupper", "std::filesystem::status",
                                       "std::chrono::steady_clock::now", "std::random_device::_M_getval"}));
}

}  // namespace
}  // namespace simrun::test
