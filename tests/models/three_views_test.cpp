// The examples that write one queue with blocks, with a net and with events.
#include <gtest/gtest.h>

#include "support/program.hpp"

namespace simrun::test {
namespace {

std::string mean_stay_of(const std::string& example) {
    const ScratchFolder folder;
    const std::string report = run_program(folder.path(), {SIMRUN_SOURCE_DIR "/examples/" + example}).out;
    const std::size_t row = report.rfind("MEAN_STAY");
    return row == std::string::npos ? "" : report.substr(row, report.find('\n', row) - row);
}

TEST(ThreeViews, GiveTheSameResult) {
    const std::string with_blocks = mean_stay_of("queue-with-blocks.gps");
    EXPECT_NE(with_blocks, "");
    EXPECT_EQ(mean_stay_of("queue-with-net.gps"), with_blocks);
    EXPECT_EQ(mean_stay_of("queue-with-events.gps"), with_blocks);
}

}  // namespace
}  // namespace simrun::test
