// The recorder hears of each change to an entity. That must give what reading its SNA at the end of each instant does.
#include "output/html/recorder.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <string>

#include "support/simulation.hpp"

namespace simrun::test {
namespace {

using output::Recorder;
using output::Series;

void expect_alike(const Series& heard, const Series& read) {
    ASSERT_EQ(heard.slice_width(), read.slice_width());
    for (std::size_t index = 0; index * read.slice_width() < read.end(); ++index) {
        EXPECT_EQ(heard.slices()[index].greatest, read.slices()[index].greatest) << index;
        EXPECT_EQ(heard.slices()[index].least, read.slices()[index].least) << index;
        EXPECT_NEAR(heard.slices()[index].area, read.slices()[index].area, 1e-9) << index;
    }
    EXPECT_GT(read.whole().area, 0);
}

// Many pass the queue with no wait, which must not show as a peak. The facility is preempted, and has outages.
TEST(Recorder, HearsWhatAPlotReads) {
    Simulation simulation(R"(Pool STORAGE 3
GENERATE (DUniform(1,0,9)),,1
QUEUE Line
ENTER Pool
SEIZE Desk
DEPART Line
ADVANCE (DUniform(1,0,5))
RELEASE Desk
LEAVE Pool
PUT Tray
GENERATE 41
PREEMPT Desk
ADVANCE 3
RETURN Desk
FUNAVAIL Desk
ADVANCE 2
FAVAIL Desk
TERMINATE
Tray PLACE ALL
Packed PLACE
Pack TRANSITION T Tray,Packed,3
TAKE Packed
TERMINATE 1
START 300,NP
START 300,NP
)");
    Recorder heard;
    Recorder read;
    session::Session& session = simulation.session();
    for (const std::string sna : {"Q$Line", "S$Pool", "F$Desk", "EP$Tray", "ET$Pack"}) {
        read.add_plot(sna, session.probe("plot", sna));
    }
    session.observe(heard);
    session.observe(read);
    ASSERT_EQ(session.perform_all(), Status::done) << simulation.err();

    expect_alike(heard.queues().front().series, read.plots()[0].series);
    expect_alike(heard.storages().front().series, read.plots()[1].series);
    expect_alike(heard.facilities().front().series, read.plots()[2].series);
    expect_alike(heard.places().front().series, read.plots()[3].series);
    expect_alike(heard.transitions().front().series, read.plots()[4].series);
}

}  // namespace
}  // namespace simrun::test
