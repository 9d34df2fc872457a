// Holds the code's includes to the table of rooms in docs/architecture.md.
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <regex>
#include <set>
#include <sstream>
#include <string>

#include "support/program.hpp"

namespace simrun::test {
namespace {

using Rooms = std::set<std::string>;

// A room's row stands below those of the rooms that it uses, so there can be no cycle.
std::map<std::string, Rooms> rooms_in_reach(const std::string& page) {
    const std::regex row(R"(\| `(\w+)` \|.*\|(.*)\|)");
    const std::regex name(R"(\w+)");
    std::map<std::string, Rooms> reach;
    std::istringstream lines(page);
    for (std::string line; std::getline(lines, line);) {
        if (std::smatch cells; std::regex_match(line, cells, row)) {
            Rooms rooms{cells[1].str()};
            for (std::sregex_iterator used(cells[2].first, cells[2].second, name), end; used != end; ++used) {
                rooms.merge(Rooms(reach.at(used->str())));
            }
            reach[cells[1]] = rooms;
        }
    }
    return reach;
}

void expect_includes_within(const std::filesystem::path& folder, const Rooms& allowed) {
    const std::regex include(R"re(#include "([\w-]+)/)re");
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        const std::string text = file.is_regular_file() && file.path().stem() != "main" ? read_file(file) : "";
        for (std::sregex_iterator found(text.begin(), text.end(), include), end; found != end; ++found) {
            EXPECT_TRUE(allowed.contains((*found)[1])) << file << " includes the room " << (*found)[1];
        }
    }
}

TEST(Architecture, IncludesGoOneWay) {
    const std::filesystem::path root = SIMRUN_SOURCE_DIR;
    const auto reach = rooms_in_reach(read_file(root / "docs/architecture.md"));
    for (const auto& room : std::filesystem::directory_iterator(root / "interpreter")) {
        if (room.is_directory()) {
            ASSERT_TRUE(reach.contains(room.path().filename())) << room << " is not in the table";
            expect_includes_within(room, reach.at(room.path().filename()));
        }
    }
    Rooms for_blocks = reach.at("commands");
    for_blocks.insert("stdlib-blocks");
    expect_includes_within(root / "stdlib-blocks", for_blocks);
}

// The linker would silently merge the members of two such classes.
TEST(Architecture, NoTwoHeadersDefineTheSameClass) {
    const std::regex definition(R"((class|struct|enum class) (\w+)( final)?( : .*)? \{.*)");
    std::map<std::string, std::filesystem::path> homes;
    for (const char* folder : {"/interpreter", "/stdlib-blocks"}) {
        for (const auto& file :
             std::filesystem::recursive_directory_iterator(SIMRUN_SOURCE_DIR + std::string(folder))) {
            std::istringstream lines(file.path().extension() == ".hpp" ? read_file(file) : "");
            std::string space;
            for (std::string line; std::getline(lines, line);) {
                space = line.starts_with("namespace ") ? line : space;
                if (std::smatch parts; std::regex_match(line, parts, definition)) {
                    const auto [home, is_new] = homes.emplace(space + parts.str(2), file);
                    EXPECT_TRUE(is_new) << parts[2] << " is in both " << file << " and " << home->second;
                }
            }
        }
    }
    EXPECT_GT(homes.size(), 100);
}

// A port to another system then has one room to rewrite.
TEST(Architecture, OnlyOneRoomCallsTheOperatingSystem) {
    const std::regex system_header(R"(#include [<"](\w+\.h|(sys|linux)/.*|csignal|system/posix\.hpp)[>"])");
    const std::set<std::string> of_libraries{"histedit.h", "iconv.h", "mpi.h"};
    const std::filesystem::path root = SIMRUN_SOURCE_DIR;
    int in_their_room = 0;
    for (const char* folder : {"interpreter", "stdlib-blocks"}) {
        for (const auto& file : std::filesystem::recursive_directory_iterator(root / folder)) {
            const std::string text = file.is_regular_file() ? read_file(file) : "";
            for (std::sregex_iterator found(text.begin(), text.end(), system_header), end; found != end; ++found) {
                if (file.path().parent_path() == root / "interpreter/system") {
                    ++in_their_room;
                } else {
                    EXPECT_TRUE(of_libraries.contains((*found)[1])) << file << " includes " << (*found)[1];
                }
            }
        }
    }
    EXPECT_GT(in_their_room, 0);
}

}  // namespace
}  // namespace simrun::test
