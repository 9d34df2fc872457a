#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "unit/stdlib/library_test.hpp"

namespace simrun::stdlib {
namespace {

using Maths = LibraryTest;
using Strings = LibraryTest;
using Queries = LibraryTest;
using Streams = LibraryTest;
using Control = LibraryTest;

constexpr double pi = std::numbers::pi;
constexpr const char* too_long = "a string would be longer than the limit of 16777216 bytes";

TEST_F(Maths, GiveReals) {
    EXPECT_EQ(real("ABS", {-3}), 3);
    EXPECT_DOUBLE_EQ(real("ATN", {1}), pi / 4);
    EXPECT_DOUBLE_EQ(real("COS", {pi / 3}), 0.5);
    EXPECT_DOUBLE_EQ(real("SIN", {pi / 6}), 0.5);
    EXPECT_DOUBLE_EQ(real("TAN", {pi / 4}), 1);
    EXPECT_DOUBLE_EQ(real("EXP", {1}), std::numbers::e);
    EXPECT_EQ(real("EXP", {-1000}), 0);
    EXPECT_DOUBLE_EQ(real("LOG", {2}), std::numbers::ln2);
    EXPECT_EQ(real("SQR", {"16 cows"}), 4);
    EXPECT_EQ(real("SQR", {0}), 0);
}

TEST_F(Maths, IntTruncatesTowardZero) {
    EXPECT_EQ(real("INT", {2.9}), 2);
    EXPECT_EQ(real("INT", {-2.9}), -2);
    EXPECT_EQ(real("INT", {1e300}), 1e300);
    EXPECT_FALSE(std::signbit(real("INT", {-0.5})));
}

TEST_F(Maths, StopOutsideTheirDomains) {
    EXPECT_EQ(stop("LOG", {0}), "the argument of LOG is 0, but must be above 0");
    EXPECT_EQ(stop("SQR", {-1}), "the argument of SQR is -1, but must not be negative");
    EXPECT_GT(real("EXP", {709.78}), 1e308);
    EXPECT_EQ(stop("EXP", {710}),
              "arithmetic overflow: the argument of EXP is 710, but must not be above about 709.78");
    EXPECT_EQ(stop("ABS", {Value()}), "an UNSPECIFIED value cannot be used");
}

TEST_F(Strings, Join) {
    EXPECT_EQ(text("CATENATE", {"RMULT ", 111}), "RMULT 111");
    EXPECT_EQ(text("POLYCATENATE", {"a", 1.5, "", "b"}), "a1.5b");
    EXPECT_TRUE(library().at("POLYCATENATE").variadic);
    EXPECT_EQ(text("COPIES", {"ab", 3.9}), "ababab");
    EXPECT_EQ(text("COPIES", {"ab", -1}), "");
    EXPECT_EQ(text("COPIES", {"", 9e15}), "");
}

TEST_F(Strings, Cut) {
    EXPECT_EQ(text("LEFT", {"abcde", 2}), "ab");
    EXPECT_EQ(text("LEFT", {"abcde", 9}), "abcde");
    EXPECT_EQ(text("LEFT", {"abcde", -1}), "");
    EXPECT_EQ(text("RIGHT", {12345, 2}), "45");
    EXPECT_EQ(text("RIGHT", {"abcde", 9}), "abcde");
    EXPECT_EQ(text("RIGHT", {"abcde", -1}), "");
    EXPECT_EQ(text("SUBSTRING", {"abcde", 2, 3}), "bcd");
    EXPECT_EQ(text("SUBSTRING", {"abcde", -4, 2}), "ab");
    EXPECT_EQ(text("SUBSTRING", {"abcde", 4, 9}), "de");
    EXPECT_EQ(text("SUBSTRING", {"abcde", 6, 1}), "");
    EXPECT_EQ(text("TRIM", {" \ta b\t "}), "a b");
    EXPECT_EQ(text("TRIM", {"  "}), "");
}

TEST_F(Strings, FindWordsAndText) {
    EXPECT_EQ(text("WORD", {"  one \t two three", 2}), "two");
    EXPECT_EQ(text("WORD", {"one two", 2}), "two");
    EXPECT_EQ(text("WORD", {"one two ", 3}), "");
    EXPECT_EQ(text("WORD", {"one", 0}), "");
    EXPECT_EQ(text("WORD", {"one", 9e15}), "");
    EXPECT_EQ(integer("FIND", {"bc", "abcbc"}), 2);
    EXPECT_EQ(integer("FIND", {"B", "abc"}), 0);
}

TEST_F(Strings, FindIsQuickOnNearMatches) {
    const std::string run_of_a(4'000'000, 'a');
    EXPECT_EQ(integer("FIND", {Value::string(run_of_a + "b"), Value::string(run_of_a + run_of_a + "b")}), 4'000'001);
}

TEST_F(Strings, Overwrite) {
    EXPECT_EQ(text("PLACE", {"XY", "abcde", 2}), "aXYde");
    EXPECT_EQ(text("PLACE", {"XY", "abc", 3}), "abXY");
    EXPECT_EQ(text("PLACE", {"XY", "ab", 5}), "ab  XY");
    EXPECT_EQ(text("PLACE", {"XYZ", "abcde", 0}), "YZcde");
    EXPECT_EQ(text("PLACE", {"XY", "abc", -9e15}), "abc");
    EXPECT_EQ(text("ALIGN", {"XY", "abcde", 4}), "abXYe");
    EXPECT_EQ(text("ALIGN", {42, "", 5}), "   42");
    EXPECT_EQ(text("ALIGN", {"XYZ", "abcde", 2}), "YZcde");
}

TEST_F(Strings, CountCharactersNotBytes) {
    EXPECT_EQ(integer("LENGTH", {"опашка"}), 6);
    EXPECT_EQ(integer("LENGTH", {"a\xFF"}), 2);
    EXPECT_EQ(integer("FIND", {"ш", "опашка"}), 4);
    EXPECT_EQ(text("LEFT", {"опашка", 2}), "оп");
    EXPECT_EQ(text("RIGHT", {"опашка", 2}), "ка");
    EXPECT_EQ(text("SUBSTRING", {"опашка", 2, 3}), "паш");
    EXPECT_EQ(text("ALIGN", {"é-", "опашка", 3}), "оé-шка");
    EXPECT_EQ(text("UPPERCASE", {"Опашка 1a"}), "ОПАШКА 1A");
    EXPECT_EQ(text("LOWERCASE", {"Опашка 1A"}), "опашка 1a");
}

TEST_F(Strings, CompareByCharacterCode) {
    EXPECT_EQ(integer("STRINGCOMPARE", {"Z", "a"}), -1);
    EXPECT_EQ(integer("STRINGCOMPARE", {"ab", "abcde"}), -1);
    EXPECT_EQ(integer("STRINGCOMPARE", {12, "12"}), 0);
    EXPECT_EQ(integer("STRINGCOMPARE", {"é", "z"}), 1);
}

TEST_F(Strings, Convert) {
    EXPECT_EQ(text("STRING", {21.271724598}), "21.271724598");
    EXPECT_EQ(real("VALUE", {"12 cows"}), 12);
    EXPECT_EQ(real("VALUE", {"cows"}), 0);
    EXPECT_EQ(compile("LEFT", {"123", 2})->number(run), 12);
    EXPECT_EQ(stop("STRING", {Value()}), "an UNSPECIFIED value cannot be used");
}

TEST_F(Strings, DataTypeNeverStops) {
    EXPECT_EQ(text("DATATYPE", {1}), "INTEGER");
    EXPECT_EQ(text("DATATYPE", {1.0}), "REAL");
    EXPECT_EQ(text("DATATYPE", {"1"}), "STRING");
    EXPECT_EQ(text("DATATYPE", {Value()}), "UNSPECIFIED");
    EXPECT_EQ(library().at("DATATYPE").parameters[0].type, LibraryProcedure::Parameter::Type::optional_value);
}

TEST_F(Strings, EvaluateArgumentsFromTheLeft) {
    const ExpressionPtr die = compile("DUNIFORM", {1, 1, 6});  // 6 5 6 2
    EXPECT_EQ(text("COPIES", {die, die}), "66666");
    EXPECT_EQ(text("CATENATE", {die, die}), "62");
}

TEST_F(Strings, StopAtTheSizeLimit) {
    const Value longest = call("COPIES", {"ab", max_string_bytes / 2.0});
    EXPECT_EQ(longest.text().size(), max_string_bytes);
    EXPECT_EQ(stop("CATENATE", {longest, "c"}), too_long);
    EXPECT_EQ(stop("COPIES", {"ab", 9e15}), too_long);
    EXPECT_EQ(stop("PLACE", {"a", "", 9e15}), too_long);
    EXPECT_EQ(stop("LEFT", {"a", 1e20}), "1e+20 is too large to be used as a whole number");
}

TEST_F(Queries, ReadAnyTransaction) {
    run.transactions.create(0, 1, 0);
    Transaction& second = run.transactions.create(7, 1, 2.5);
    second.assembly_set = 1;
    second.parameters()[4] = Value::string("red");
    EXPECT_EQ(integer("QUERYXNEXIST", {2}), 1);
    EXPECT_EQ(integer("QUERYXNPRIORITY", {2}), 7);
    EXPECT_EQ(integer("QUERYXNASSEMBLYSET", {2}), 1);
    EXPECT_EQ(real("QUERYXNM1", {2}), 2.5);
    EXPECT_EQ(text("QUERYXNPARAMETER", {2, 4}), "red");
    run.transactions.destroy(second);
    EXPECT_EQ(integer("QUERYXNEXIST", {2}), 0);
    EXPECT_EQ(integer("QUERYXNEXIST", {-1}), 0);
}

TEST_F(Queries, StopOnWhatIsMissing) {
    run.transactions.create(0, 1, 0);
    EXPECT_EQ(stop("QUERYXNPRIORITY", {2}), "QueryXNPriority asks about transaction 2, which does not exist");
    EXPECT_EQ(stop("QUERYXNASSEMBLYSET", {2}), "QueryXNAssemblySet asks about transaction 2, which does not exist");
    EXPECT_EQ(stop("QUERYXNM1", {2}), "QueryXNM1 asks about transaction 2, which does not exist");
    EXPECT_EQ(stop("QUERYXNPARAMETER", {2, 1}), "QueryXNParameter asks about transaction 2, which does not exist");
    EXPECT_EQ(stop("QUERYXNPARAMETER", {1, 4}),
              "QueryXNParameter asks for parameter 4, which transaction 1 does not have");
    EXPECT_EQ(stop("QUERYXNPARAMETER", {1, 0}),
              "the parameter of QueryXNParameter is 0, but must be from 1 to 2147483647");
}

TEST_F(Streams, ReadSeekAndInsert) {
    host.files["data.txt"] = "one\ntwo\n";
    EXPECT_EQ(integer("OPEN", {3, "data.txt"}), 0);
    EXPECT_EQ(text("READ", {3}), "one");
    EXPECT_EQ(integer("WRITE", {3, 1.5}), 0);
    EXPECT_EQ(text("READ", {3}), "two");
    EXPECT_EQ(text("READ", {3}), "");
    EXPECT_EQ(integer("SEEK", {3, 2}), 4);
    EXPECT_EQ(text("READ", {3}), "1.5");
    EXPECT_EQ(integer("CLOSE", {3}), 0);
    EXPECT_EQ(host.files["data.txt"], "one\r\n1.5\r\ntwo\r\n");
}

// Two streams on one file are held against two plain lists. Neither may see the other's changes before a CLOSE.
TEST_F(Streams, BehaveAsListsOfLines) {
    std::mt19937 random(1);
    std::vector<std::string> saved(5000, "old");
    for (const std::string& line : saved) {
        host.files["data.txt"] += line + "\n";
    }
    std::array lists{saved, saved};
    DataStreams& streams = run.data_streams;
    for (int step = 0; step < 6000; ++step) {
        const auto stream = static_cast<EntityNumber>(1 + random() % 2);
        std::vector<std::string>& list = lists[stream - 1];
        streams.open(1, "data.txt");
        streams.open(2, "data.txt");
        const std::size_t place = random() % list.size();
        streams.seek(stream, static_cast<Count>(place + 1));
        ASSERT_EQ(streams.read(stream, run.world_faults), list[place]) << step;
        if (random() % 3 == 0 && place + 1 < list.size()) {
            streams.replace(stream, list[place + 1] = std::to_string(step));
        } else {
            list.insert(list.begin() + static_cast<std::ptrdiff_t>(place + 1), std::to_string(step));
            streams.insert(stream, std::to_string(step));
        }
        if (random() % 20 == 0) {
            // With a line replaced, the last CLOSE decides.
            streams.seek(stream, 1);
            streams.replace(stream, list.front() = "first at " + std::to_string(step));
            streams.close(stream);
            saved = list;
        }
    }
    streams.catch_up();
    EXPECT_EQ(host.files["data.txt"], fmt::format("{}\r\n", fmt::join(saved, "\r\n")));
}

// Saving the whole log at each of 10,000 CLOSEs would write it 5,000 times over.
TEST_F(Streams, ALogThatIsClosedAfterEachLineIsNotWrittenEachTime) {
    DataStreams& streams = run.data_streams;
    std::string log;
    for (int line = 10'000; line < 20'000; ++line) {
        streams.open(1, "log.txt");
        streams.seek(1, line);
        streams.insert(1, std::to_string(line));
        streams.close(1);
        log += std::to_string(line) + "\r\n";
        ASSERT_TRUE(line > 10'050 || host.files["log.txt"] == log) << "the first saves are made at once";
    }
    streams.catch_up();
    EXPECT_EQ(host.files["log.txt"], log);
    EXPECT_LT(host.bytes_written, 500 * log.size());
    EXPECT_FALSE(host.has_lost_data);
}

// A session saves its open logs through a copy, and may then go on.
TEST_F(Streams, ACopySavesALogAndLeavesTheOriginalAsItWas) {
    DataStreams& streams = run.data_streams;
    streams.open(1, "log.txt");
    streams.insert(1, "one");
    DataStreams(streams).close_logs();
    EXPECT_EQ(host.files["log.txt"], "one\r\n");
    streams.insert(1, "two");
    streams.close(1);
    EXPECT_EQ(host.files["log.txt"], "one\r\ntwo\r\n");
}

TEST_F(Streams, GiveErrorCodes) {
    EXPECT_EQ(integer("OPEN", {1, Value::string(std::string(1000, 'x'))}), 10);
    EXPECT_EQ(integer("WRITE", {1, "line"}), 32);
    EXPECT_EQ(integer("CLOSE", {1}), 43);
    EXPECT_EQ(text("READ", {2}), "");
    EXPECT_EQ(stop("OPEN", {"data.txt", 1}), "the stream of Open is 0, but must be from 1 to 2147483647");
}

TEST_F(Control, ExitGoesToTheHost) {
    EXPECT_THROW(call("EXIT", {-1}), RecordingHost::Exited);
}

TEST_F(Control, OnlyNativeCallsAndTheSurfaceFitAreRefused) {
    for (const auto& [name, procedure] : library()) {
        const bool native = name.starts_with("CALL");
        EXPECT_EQ(procedure.refusal.empty(), !native && name != "RSM_FITSURFACETODATA") << name;
        EXPECT_EQ(procedure.refusal.empty(), procedure.compile != nullptr) << name;
    }
    for (const char* name : {"CALL", "CALL_INTEGER", "CALL_REAL", "CALL_STRING"}) {
        EXPECT_EQ(
            library().at(name).refusal,
            "calls into Windows DLLs and programs are not supported; write the routine as a PLUS procedure instead");
    }
}

}  // namespace
}  // namespace simrun::stdlib
