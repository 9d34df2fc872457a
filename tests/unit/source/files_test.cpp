// Files on the real disk, in a temporary folder: the model's sandbox, and replacing a file whole.
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "source/disk_files.hpp"
#include "source/file_io.hpp"

namespace simrun {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

template <typename Action>
std::string outcome(Action action) {
    try {
        return action();
    } catch (const FileError& error) {
        return error.what();
    }
}

class Disk : public testing::Test {
protected:
    void SetUp() override {
        std::string pattern = testing::TempDir() + "simrun-XXXXXX";
        ASSERT_NE(mkdtemp(pattern.data()), nullptr);
        root = fs::canonical(pattern);
        model = root / "model";
        outside = root / "model2";
        fs::create_directories(model / "Data");
        fs::create_directories(outside);
        std::ofstream(model / "Data/Times.txt") << "inside";
        std::ofstream(outside / "marks.txt") << "outside";
        fs::create_symlink("Data/Times.txt", model / "near");
        fs::create_symlink("../model2/marks.txt", model / "far");
        fs::create_directory_symlink(outside, model / "door");
    }

    void TearDown() override { fs::remove_all(root); }

    [[nodiscard]] std::string read(const std::string& name, const std::vector<fs::path>& allowed) const {
        const DiskFiles files(allowed);
        return outcome([&] { return files.read(files.locate(allowed.front(), name)).value_or("no file"); });
    }

    [[nodiscard]] std::string write(const std::string& name) const {
        DiskFiles files({model});
        return outcome([&] {
            files.write(files.locate(model, name), "new");
            return "written"s;
        });
    }

    [[nodiscard]] std::string refusal(const std::string& name) const {
        return name + " leads outside the model's folder; to allow that, add --allow-path " + outside.string();
    }

    fs::path root;
    fs::path model;
    fs::path outside;
};

TEST_F(Disk, ReadsNamesAsWindowsWould) {
    for (const std::string name : {"Data/Times.txt", "data\\TIMES.TXT", ".\\none\\..\\NEAR", "../model/near"}) {
        EXPECT_EQ(read(name, {model}), "inside") << name;
    }
    EXPECT_EQ(read("none.txt", {model}), "no file");
    std::ofstream(model / "Data/times.txt") << "exact";
    EXPECT_EQ(read("Data/times.txt", {model}), "exact");
}

TEST_F(Disk, KeepsAModelInItsFolder) {
    const std::vector<std::string> names = {
        "../model2/marks.txt", "..\\MODEL2\\marks.txt", (outside / "marks.txt").string(), "far", "FAR",
        "door/marks.txt",      "none/../door/marks.txt"};
    for (const std::string& name : names) {
        EXPECT_EQ(read(name, {model}), refusal(name));
        EXPECT_EQ(write(name), refusal(name));
        EXPECT_EQ(read(name, {model, outside / ""}), "outside") << name;
    }
    EXPECT_EQ(write("door/new.txt"), refusal("door/new.txt"));
}

TEST_F(Disk, NeverWritesThroughALinkToNothing) {
    fs::create_symlink(outside / "new.txt", model / "dangling");
    fs::create_symlink("none/../door", model / "detour");
    EXPECT_EQ(write("dangling"), "written");
    EXPECT_EQ(write("detour/new.txt"),
              "cannot write " + (model / "detour/new.txt").string() + ": No such file or directory");
    EXPECT_FALSE(fs::exists(outside / "new.txt"));
}

TEST_F(Disk, TheModelsFolderMayBeALink) {
    EXPECT_EQ(read("marks.txt", {model / "door"}), "outside");
}

TEST_F(Disk, RefusesWhatIsNoFile) {
    fs::create_symlink("loop", model / "loop");
    ASSERT_EQ(mkfifo((model / "pipe").c_str(), S_IRWXU), 0);
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "the file name is empty"},
        {"a\0b"s, "the file name holds a NUL character"},
        {"C:\\a.txt",
         "C:\\a.txt is a place on a Windows computer; put the file beside the model and give its name alone"},
        {"Data", "cannot read " + (model / "Data").string() + ": it is a folder"},
        {"pipe", "cannot read " + (model / "pipe").string() + ": it is not a regular file"},
        {"loop", "cannot find " + (model / "loop").string() + ": Too many levels of symbolic links"},
    };
    for (const auto& [name, message] : cases) {
        EXPECT_EQ(read(name, {model}), message);
    }
}

TEST_F(Disk, WritesToTheFileThatItWouldRead) {
    EXPECT_EQ(write("NEAR"), "written");
    EXPECT_EQ(read_file(model / "Data/Times.txt"), "new");
    EXPECT_TRUE(fs::is_symlink(model / "near"));
}

TEST_F(Disk, ReplacesAFileWholeOrNotAtAll) {
    const fs::path path = outside / "marks.txt";
    const std::string several_chunks(200'000, 'z');
    fs::permissions(path, fs::perms::owner_all);
    AtomicFile(path).stream() << several_chunks;
    EXPECT_EQ(read_file(path), "outside");

    AtomicFile file(path);
    file.stream() << several_chunks;
    file.commit();
    EXPECT_EQ(read_file(path), several_chunks);
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
    EXPECT_EQ(std::distance(fs::directory_iterator(outside), {}), 1);
}

TEST_F(Disk, NamesTheFileThatCannotBeRead) {
    EXPECT_EQ(outcome([&] { return read_file(root / "none"); }),
              "cannot read " + (root / "none").string() + ": No such file or directory");
    EXPECT_EQ(outcome([&] { return read_file(root); }), "cannot read " + root.string() + ": Is a directory");
}

TEST(FollowLinks, TakesAnEmptyPathForTheCurrentFolder) {
    EXPECT_EQ(follow_links(""), fs::current_path());
    EXPECT_EQ(follow_links("no such file"), fs::current_path() / "no such file");
}

}  // namespace
}  // namespace simrun
