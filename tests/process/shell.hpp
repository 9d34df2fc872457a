// Runs simrun from a shell script, for what only a shell sets up: pipes, ulimit and kill.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <set>
#include <string>

#include "support/program.hpp"

namespace simrun::test {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

inline constexpr const char* report_title = "Simulation Report";
// The clock would have to reach 1e15.
inline constexpr const char* endless_model = "GENERATE 1\nTERMINATE\nGENERATE 1e15\nTERMINATE 1\nSTART 1\n";

class InShell : public testing::Test {
protected:
    // The script finds simrun on its PATH, and the model in model.gps. Its status is that of its last command.
    Outcome shell(const std::string& model, const std::string& script) const {
        folder.write("model.gps", model);
        return run_script(script);
    }

    Outcome run_script(const std::string& script) const {
        const ScratchFolder aside;
        // The signal of `ulimit -f` would end Wine, where a full disk on Windows only fails a write.
        std::string starter = on_windows() ? "#!/bin/sh\ntrap '' XFSZ\nexec" : "#!/bin/sh\nexec";
        for (const std::string& word : simrun_command()) {
            starter += " '" + word + "'";
        }
        aside.write("simrun", starter + " \"$@\"\n");
        std::filesystem::permissions(aside.path() / "simrun", std::filesystem::perms::owner_all);
        aside.write("script", "PATH=$PWD:$PATH\ncd '" + folder.path().string() + "'\n" + script);
        const std::string command = "cd '" + aside.path().string() + "' && timeout " +
                                    std::to_string(default_time_limit.count()) + " sh script </dev/null >out 2>err";
        // NOLINTNEXTLINE(bugprone-command-processor): the test is of a shell command
        const int status = std::system(command.c_str());
        return {WEXITSTATUS(status), aside.read("out"), aside.read("err")};
    }

    [[nodiscard]] std::set<std::string> files() const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
            names.insert(entry.path().filename());
        }
        return names;
    }

    ScratchFolder folder;
};

}  // namespace simrun::test
