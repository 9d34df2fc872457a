// Makes pages and diagrams with the real program.
#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "support/program.hpp"

namespace simrun::test {

// Four parts come at times 2, 4, 6 and 8. The saw takes 3 and the polisher 5, and neither can work while the other
// does, so the parts leave RAW at 5, 13, 21 and 29, and the run ends at 34.
inline constexpr std::string_view workshop = R"(Station COMPONENT In,Out,Time
Work TRANSITION T In,Out,Time
 ENDCOMPONENT
Finishing COMPONENT From,To,Half
Polisher INSTANCE Station,From,To,(2#Half)
 ENDCOMPONENT
Raw PLACE ALL
Cut PLACE
Done PLACE
Saw TRANSITION T Raw,Cut,3
Finish INSTANCE Finishing,Cut,Done,2.5
 GENERATE 2,,,4
 PUT Raw
 TAKE Done
 TERMINATE 1
 START 4
)";

// The one customer leaves at time 1 + Walk + Talk, in every replication.
inline constexpr std::string_view errand = R"(Walk EQU 2
Talk EQU 10
 GENERATE 1,,,1
 SEIZE Clerk
 ADVANCE (Walk+Talk)
 RELEASE Clerk
 TERMINATE 1
 START 1
)";

inline int occurrences(std::string_view text, std::string_view part) {
    int count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

class Pictures : public testing::Test {
protected:
    Outcome run(std::string_view model, std::vector<std::string> arguments) {
        folder.write("m.gps", model);
        arguments.insert(arguments.begin(), "m.gps");
        return run_program(folder.path(), arguments);
    }

    std::string page(std::string_view model, std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.end(), {"--format", "html"});
        const Outcome outcome = run(model, arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }

    int shell(const std::string& command) {
        // NOLINTNEXTLINE(bugprone-command-processor): the test is of a shell command
        return std::system(("cd '" + folder.path().string() + "' && " + command).c_str());
    }

    ScratchFolder folder;
};

}  // namespace simrun::test
