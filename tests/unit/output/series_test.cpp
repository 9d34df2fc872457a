#include "output/html/series.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace simrun::output {
namespace {

using Polyline = std::vector<std::pair<Time, double>>;

Polyline exact_corners(const std::vector<Series::Corner>& graph) {
    Polyline line;
    for (const Series::Corner& corner : graph) {
        EXPECT_EQ(corner.least, corner.greatest);
        line.emplace_back(corner.time, corner.least);
    }
    return line;
}

// 1 at odd times and 0 at even ones, but for a peak of 50 from 101 to 102.
Series square_wave(SeriesSize size) {
    Series series(0, size);
    for (int time = 1; time <= 10'000; ++time) {
        series.step(time, time == 101 ? 50 : time % 2);
    }
    series.extend(10'000);
    return series;
}

TEST(Series, HasTwoCornersForEachJumpAndNoneOnALevel) {
    Series series(0, {.corners = 100});
    series.step(2, 3);
    series.extend(3);
    series.step(4, 3);
    series.step(5, 1);
    series.slide(9, 5);
    EXPECT_EQ(exact_corners(series.graph(0, 9, 100)), (Polyline{{0, 0}, {2, 0}, {2, 3}, {5, 3}, {5, 1}, {9, 5}}));
    EXPECT_EQ(exact_corners(series.graph(3, 4, 100)), (Polyline{{2, 3}, {5, 3}}));
}

TEST(Series, KeepsAPeakInAGraphOfFewColumns) {
    for (const std::size_t corners : {100, 100'000}) {
        const std::vector<Series::Corner> graph = square_wave({.corners = corners}).graph(0, 10'000, 10);
        EXPECT_LE(graph.size(), 4U * 11);
        EXPECT_TRUE(std::ranges::is_sorted(graph, {}, &Series::Corner::time));
        const Series::Corner peak = std::ranges::max(graph, {}, &Series::Corner::greatest);
        EXPECT_EQ(peak.greatest, 50);
        EXPECT_LT(peak.time, 1'000);
    }
}

TEST(Series, IsExactForTheLatestChangesAndBoundsTheOthers) {
    const Series series = square_wave({.slices = 400, .corners = 100});
    EXPECT_EQ(exact_corners(series.graph(9'990.5, 9'991.5, 100)),
              (Polyline{{9'990, 0}, {9'991, 0}, {9'991, 1}, {9'992, 1}}));

    // 400 slices of 32 are the narrowest that reach 10,000.
    const std::vector<Series::Corner> early = series.graph(100, 110, 100);
    ASSERT_GE(early.size(), 2U);
    EXPECT_EQ(early[0].time, 96);
    EXPECT_EQ(early[1].time, 128);
    EXPECT_EQ(early[0].least, 0);
    EXPECT_EQ(early[0].greatest, 50);
}

TEST(Series, HasAGapWhileItsValueIsUnknown) {
    Series series(Series::unknown, {.corners = 100});
    series.step(1, Series::unknown);
    series.step(4, 7);
    series.extend(6);
    const std::vector<Series::Corner> graph = series.graph(0, 6, 100);
    ASSERT_EQ(graph.size(), 4U);
    EXPECT_TRUE(std::isnan(graph[0].least) && std::isnan(graph[1].least));
    EXPECT_EQ(exact_corners({graph[2], graph[3]}), (Polyline{{4, 7}, {6, 7}}));
}

}  // namespace
}  // namespace simrun::output
