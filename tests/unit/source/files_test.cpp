// Files on the real disk, in a temporary folder: the model's sandbox, and replacing a file whole.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "apps/platform/disk_files.hpp"
#include "apps/platform/file_io.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::HasSubstr;
using testing::Not;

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

    [[nodiscard]] std::string write(const std::string& name, const std::string& bytes = "new",
                                    std::vector<fs::path> allowed = {}) const {
        allowed.insert(allowed.begin(), model);
        DiskFiles files(allowed);
        return outcome([&] {
            files.write(files.locate(model, name), bytes);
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

TEST_F(Disk, KeepsAModelFromHiddenFiles) {
    fs::create_directories(model / ".ssh");
    fs::create_directories(model / "Data/.git");
    for (const char* name : {".profile", ".ssh/key", "Data/.git/config"}) {
        std::ofstream(model / name) << "secret";
    }
    fs::create_symlink(".profile", model / "plain");
    fs::create_directory_symlink(".ssh", model / "keys");
    fs::create_symlink("Data/Times.txt", model / ".link");
    for (const std::string name : {".profile", ".PROFILE", ".ssh\\key", "data/.git/config", "plain", "keys/key",
                                   ".link", "../model/.link", "Data/../.profile", ".new", "keys/new"}) {
        EXPECT_THAT(read(name, {model}),
                    HasSubstr("leads to a hidden file or folder; to allow that, add --allow-path"));
        EXPECT_THAT(write(name), HasSubstr("hidden")) << name;
        EXPECT_THAT(read(name, {model, outside}), HasSubstr("hidden")) << name;
        EXPECT_THAT(read(name, {model, model}), Not(HasSubstr("hidden"))) << name;
    }
    EXPECT_EQ(read("key", {model / ".ssh"}), "secret") << "the model's own folder may be hidden";
    EXPECT_EQ(read("../.ssh/key", {model / ".ssh"}), "secret");
}

TEST_F(Disk, AModelMakesNoModelReportOrProgram) {
    fs::create_symlink("Data/other.gps", model / "alias.txt");
    std::ofstream(model / "Data/other.gps") << "";
    for (const std::string name : {"a.gps", "Data/A.GPS", "a.gps. ", "a.gpr", "a.sim", "a.txt.exe", "a.Bat", "a.ps1",
                                   "a.sh", "a.py", "a.command", "Makefile", "alias.txt"}) {
        EXPECT_THAT(write(name), HasSubstr("which a model may not write; to allow that, add --allow-path")) << name;
        EXPECT_EQ(write(name, "new", {model}), "written") << name;
    }
    for (const std::string name : {"a.txt", "A.RST", "a.csv", "a.log", "a.dat", "gps", "a.gps.txt", "a.html"}) {
        EXPECT_EQ(write(name), "written") << name;
    }
}

TEST_F(Disk, KnowsAModelReportOrProgramUnderAnyName) {
    const std::string plain = "* A shop\n  GENERATE 10,2 ; arrivals\nOut\tTERMINATE\n";
    for (const std::string& bytes :
         {plain, SystemEncodings().encode("\uFEFF" + plain, "UTF-16LE"), SystemEncodings().encode(plain, "UTF-16BE"),
          "10 generate 5\r20 advance 3\r"s, "Rate EQU 5\n"s, "Demand FUNCTION RN1,D2\n.5,1/1,2\n"s,
          "PROCEDURE Twice(x) RETURN 2#x;\n"s, "In PLACE\nWork TRANSITION T In,,2\n"s, "{\\rtf1 notes}"s,
          "\xD3\x07\0\0\0\0\0\0{\\rtf1 }\0"s, "\r\n   GPSS World Simulation Report - shop.1.1\r\n"s, "#!/bin/sh\nls\n"s,
          "@echo off\r\n"s}) {
        SCOPED_TRACE(bytes);
        EXPECT_THAT(write("new.txt", bytes), HasSubstr("new.txt would be"));
        EXPECT_FALSE(fs::exists(model / "new.txt"));
        std::ofstream(model / "old.txt") << bytes;
        EXPECT_THAT(write("old.txt"), HasSubstr("old.txt is"));
        EXPECT_EQ(read("old.txt", {model}), bytes);
    }
    fs::permissions(model / "Data/Times.txt", fs::perms::owner_exec, fs::perm_options::add);
    EXPECT_THAT(write("near"), HasSubstr("is marked as an executable file"));
}

TEST_F(Disk, ALogMayUseTheWordsOfTheLanguage) {
    for (const std::string log :
         {"Start 0\r\nQueue 4\r\nSeize 5\r\nDepart 5\r\nRelease 9\r\nTerminate 9\r\n",
          "12.5 GENERATE 1\r\n13.5 TERMINATE 1\r\n", "generate = 5\r\nterminate = 4\r\n",
          "Peak storage 12\r\nCost function 3,5\r\n", "Experiment 1 (of 3)\r\n", "generate 10.5\r\nterminate 14.5\r\n",
          "generate 1\nterminate 1\ngenerate 2\nterminate 2\n", "seize 1.5\nadvance 1.5\nrelease 4\n",
          "Start 5\nReset 7\nInclude 3\n", "Study of the queue\r\n", "# time, length\r\n", ""}) {
        EXPECT_EQ(write("log.txt", log), "written") << log;
        EXPECT_EQ(write("log.txt"), "written") << log;
    }
}

TEST_F(Disk, AFileOfCommandsMayBeMadeButNotChanged) {
    for (const std::string commands :
         {" INCLUDE \"lab.txt\"\n", "RMULT 5\nSTART 100\n", "start 9,np\nreset\nstart 9\n", "CONDUCT Search()\n"}) {
        fs::remove(model / "run.txt");
        DiskFiles files({model});
        files.write(model / "run.txt", commands);
        files.write(model / "run.txt", commands + commands);
        EXPECT_THAT(write("run.txt"), HasSubstr("is a file of commands")) << commands;
    }
}

TEST_F(Disk, AMarkOfExecutableMeansNothingOnPlainData) {
    const auto write_marked = [&](const std::string& name, const std::string& old) {
        std::ofstream(model / name) << old;
        fs::permissions(model / name, fs::perms::all);
        return write(name);
    };
    EXPECT_EQ(write_marked("log.txt", "Source 5\nexit 7\n"), "written");
    EXPECT_THAT(write_marked("tool", "work\n"), HasSubstr("executable"));
    EXPECT_THAT(write_marked("tool.txt", "# tidy\nrm *.bak\n"), HasSubstr("executable"));
    EXPECT_THAT(write_marked("tool.txt", "#!/bin/sh\n"), HasSubstr("a program"));
}

TEST_F(Disk, TheFolderInAdviceIsQuoted) {
    EXPECT_THAT(write("my lab/.a"), HasSubstr("--allow-path '" + (model / "my lab").string() + "'"));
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
         "C:\\a.txt is a path on a Windows computer; put the file beside the model and give its name alone"},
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
}  // namespace simrun::apps
