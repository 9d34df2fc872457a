// A run with no blocks, in which a test can call library procedures by name.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/run.hpp"
#include "stdlib-blocks/procedures/families.hpp"

namespace simrun::stdlib {

class RecordingHost : public Host {
public:
    struct Exited {};

    std::string printed;
    std::vector<std::string> warnings;
    std::vector<std::string> faults;
    std::map<std::string, std::string> files;
    std::size_t bytes_written = 0;
    bool has_lost_data = false;

    void print(std::string_view line) override { printed.append(line).append("\n"); }
    void warn(Code /*code*/, const std::string& message, const std::string& /*help*/) override {
        warnings.push_back(message);
    }
    void tell_of(const WorldFault& fault) override { faults.push_back(fault.in_world); }
    void entered(const Transaction& /*transaction*/) override {}
    void do_command(const std::string& /*text*/) override {}
    [[noreturn]] void exit() override { throw Exited(); }
    void note_lost_data() override { has_lost_data = true; }
    std::optional<FileText> read_file(const std::string& name) override {
        FileText found{files.contains(name) ? files[name] : "", files.contains(name)};
        std::erase(found.text, '\r');
        return found;
    }
    bool write_file(const std::string& name, std::string_view text) override {
        files[name] = text;
        bytes_written += text.size();
        return true;
    }
};

// Lets a test write its arguments as plain literals.
struct Argument : Operand {
    Argument(int number) : Operand(literal(Value::integer(number))) {}
    Argument(double number) : Operand(literal(Value::real(number))) {}
    Argument(const char* text) : Operand(literal(Value::string(text))) {}
    Argument(const Value& value) : Operand(literal(value)) {}
    Argument(ExpressionPtr expression) : Operand(std::move(expression)) {}
};

using Arguments = std::vector<Argument>;

class LibraryTest : public testing::Test {
protected:
    explicit LibraryTest(const Settings& settings = {}) : run(0, settings, host) {}

    static const Library& library() {
        static const Library all = standard_library();
        return all;
    }

    static ExpressionPtr compile(const std::string& name, const Arguments& arguments) {
        const LibraryProcedure& procedure = library().at(name);
        EXPECT_TRUE(procedure.variadic || arguments.size() == procedure.parameters.size()) << name;
        return procedure.compile({arguments.begin(), arguments.end()});
    }

    Value call(const std::string& name, const Arguments& arguments) { return compile(name, arguments)->value(run); }

    double real(const std::string& name, const Arguments& arguments) {
        return typed(Value::Type::real, name, arguments).number();
    }
    double integer(const std::string& name, const Arguments& arguments) {
        return typed(Value::Type::integer, name, arguments).number();
    }
    std::string text(const std::string& name, const Arguments& arguments) {
        return typed(Value::Type::string, name, arguments).text();
    }

    // The message of the stop. Compiling must not stop.
    std::string stop(const std::string& name, const Arguments& arguments) {
        const ExpressionPtr node = compile(name, arguments);
        try {
            return "no stop, but " + node->value(run).text();
        } catch (const RunError& error) {
            return error.what();
        }
    }

    RecordingHost host;
    engine::Run run;

private:
    Value typed(Value::Type type, const std::string& name, const Arguments& arguments) {
        Value result = call(name, arguments);
        EXPECT_EQ(result.type(), type) << name;
        return result;
    }
};

}  // namespace simrun::stdlib
