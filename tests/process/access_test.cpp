// A file that simrun replaces is open to no more people than it was.
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <tuple>

#include "process/shell.hpp"

namespace simrun::test {
namespace {

constexpr const char* access_acl = "system.posix_acl_access";

class Access : public InShell {
protected:
    using Rights = std::tuple<mode_t, gid_t, std::string>;

    // Linux's form of an ACL in which the owner reads and writes, one other user reads, and the group does not.
    [[nodiscard]] bool let_one_user_read(const std::string& name, const char* kind) const {
        struct Entry {
            std::uint16_t tag;
            std::uint16_t rights;
            std::uint32_t id = ~0U;
        };
        const struct {
            std::uint32_t version = 2;
            std::array<Entry, 5> entries{{{0x01, 6}, {0x02, 4, 12345}, {0x04, 0}, {0x10, 4}, {0x20, 0}}};
        } acl;
        return setxattr((folder.path() / name).c_str(), kind, &acl, sizeof acl, 0) == 0;
    }

    [[nodiscard]] Rights rights() const {
        const std::filesystem::path path = folder.path() / "out.dot";
        struct stat status {};
        stat(path.c_str(), &status);
        std::string acl(1024, '\0');
        acl.resize(std::max<ssize_t>(getxattr(path.c_str(), access_acl, acl.data(), acl.size()), 0));
        return {status.st_mode & 0777, status.st_gid, acl};
    }

    void expect_rights_to_stay() const {
        const Rights before = rights();
        const std::string model = "GENERATE 1\nTERMINATE 1\nSTART 1\n";
        folder.write("log.gps", "GENERATE 1\nOPEN \"out.dot\"\nWRITE 1\nCLOSE\nTERMINATE 1\nSTART 1\n");
        for (const std::string arguments :
             {"log.gps", "model.gps -o out.dot", "model.gps --diagram out.dot", "model.gps --trace-file out.dot",
              "model.gps --pace 0 --record out.dot", "model.gps --replications 2 --raw out.dot"}) {
            EXPECT_EQ(shell(model, "umask 0; simrun " + arguments).status, 0) << arguments;
            EXPECT_EQ(rights(), before) << arguments;
        }
    }

    void SetUp() override {
        if (on_windows()) {
            GTEST_SKIP() << "Windows has no modes";
        }
        ASSERT_EQ(shell("", "echo old >out.dot; chmod 640 out.dot").status, 0);
    }
};

TEST_F(Access, TheModeAndGroupStay) {
    // Root may choose any group, and anyone else the last of their own.
    shell("", "chgrp 12345 out.dot || chgrp \"$(id -G | sed 's/.* //')\" out.dot");
    expect_rights_to_stay();
}

TEST_F(Access, TheAclStays) {
    if (!let_one_user_read("out.dot", access_acl)) {
        GTEST_SKIP() << "this file system has no ACLs";
    }
    expect_rights_to_stay();
}

TEST_F(Access, TheDefaultAclOfTheFolderIsNotTakenOn) {
    if (!let_one_user_read(".", "system.posix_acl_default")) {
        GTEST_SKIP() << "this file system has no ACLs";
    }
    expect_rights_to_stay();
}

TEST_F(Access, TheDraftIsPrivate) {
    const std::string model = std::string("GENERATE ,,,1\nOPEN \"begun\"\nWRITE 1\nCLOSE\nTERMINATE\n") + endless_model;
    const Outcome outcome = shell(model, R"sh(
        umask 0
        simrun model.gps -o out.dot &
        until [ -f begun ]; do sleep 0.01; done
        for file in /proc/$!/fd/*; do case $(readlink $file) in "$(pwd -P)"/*) stat -L -c %a $file;; esac; done
        kill $!)sh");
    EXPECT_THAT(outcome.out, testing::StartsWith("600\n"));
}

}  // namespace
}  // namespace simrun::test
