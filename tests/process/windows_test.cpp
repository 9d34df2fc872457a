// What only Windows has: its paths, devices and hidden files. These run when simrun.exe is tested under Wine.
#include <boost/algorithm/string/replace.hpp>
#include <thread>

#include "process/shell.hpp"

namespace simrun::test {
namespace {

class Windows : public InShell {
protected:
    void SetUp() override {
        if (!on_windows()) {
            GTEST_SKIP() << "it is for simrun.exe";
        }
    }

    // Wine's drive Z: is the root folder.
    static std::string windows_path(const std::string& path) { return "Z:" + boost::replace_all_copy(path, "/", "\\"); }
    [[nodiscard]] std::string full_path(const std::string& name) const { return windows_path(folder.path() / name); }

    // A script that has cmd run the file, with simrun.exe as its %1.
    static std::string batch(const std::string& file) {
        return "wine cmd /c " + file + " '" + windows_path(*port()) + "'";
    }

    // Once it runs, it makes the file `begun`.
    void write_endless_model() const {
        folder.write("model.gps",
                     std::string("GENERATE ,,,1\nOPEN \"begun\"\nWRITE 1\nCLOSE\nTERMINATE\n") + endless_model);
    }

    // A model in the folder Курс reads the file.
    [[nodiscard]] Outcome read(const std::string& name, const std::vector<std::string>& options = {}) const {
        folder.write("Курс/модель.gps", "GENERATE ,,,1\nOPEN \"" + name +
                                            "\"\nREAD 1\nSAVEVALUE 1,(P1+0)\nTERMINATE 1\nSTART 1,NP\nSHOW X1\n");
        std::vector<std::string> arguments{"Курс\\модель.gps"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        return run_program(folder.path(), arguments);
    }
};

TEST_F(Windows, EveryFileMayHaveAnyLettersAndSpacesInItsName) {
    folder.write("Лаба 1/Часть/Блоки 道.txt",
                 "GENERATE 1\nOPEN \"Итог ü.txt\"\nWRITE \"да\"\nCLOSE\nTERMINATE 1\nPACE 1,0\n");
    folder.write("Лаба 1/моя модель.gps", "INCLUDE \"ЧАСТЬ\\блоки 道.TXT\"\nSTART 1\n");
    folder.write("ввод 𝛌", "9,HALT\n");
    const std::string model = full_path("Лаба 1/моя модель.gps");
    for (const std::vector<std::string>& options :
         std::vector<std::vector<std::string>>{{"-o", "отчёт 1"},
                                               {"--format", "html", "-o", "отчёт 2"},
                                               {"--trace-file", full_path("трасса 1")},
                                               {"--diagram", "схема 1.dot"},
                                               {"--input", "ввод 𝛌", "--record", "запись 1"},
                                               {"--state", "состояние 1"},
                                               {"--replications", "2", "--raw", "прогоны 1"},
                                               {"--replications", "4", "--journal", "журнал 1"},
                                               {"--replications", "4", "--journal", "журнал 1"}}) {
        std::vector<std::string> arguments{model};
        arguments.insert(arguments.end(), options.begin(), options.end());
        const Outcome outcome = run_program(folder.path(), arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }
    EXPECT_EQ(files(), (std::set<std::string>{"Лаба 1", "ввод 𝛌", "отчёт 1", "отчёт 2", "трасса 1", "схема 1.dot",
                                              "запись 1", "состояние 1", "прогоны 1", "журнал 1"}));
    EXPECT_THAT(folder.read("отчёт 1"), HasSubstr("Simulation Report - моя модель.1"));
    EXPECT_THAT(folder.read("отчёт 2"), HasSubstr("<title>моя модель.gps"));
    EXPECT_EQ(folder.read("Лаба 1/Итог ü.txt.replications/r4.txt"), "да\r\n");
}

// See source/path.hpp.
TEST_F(Windows, NoPathIsMadeFromAPlainString) {
    const std::string build = std::filesystem::path(*port()).parent_path();
    const Outcome outcome = shell("", "find '" + build + "' -name '*.obj' | xargs -d '\\n' x86_64-w64-mingw32-nm -AC");
    ASSERT_THAT(outcome.out, HasSubstr("path::_S_convert<char32_t>"));
    const std::size_t use = outcome.out.find("path::_S_convert<char>");
    EXPECT_EQ(use, std::string::npos) << outcome.out.substr(outcome.out.rfind('\n', use), 300);
}

TEST_F(Windows, AFullPathKeepsToTheModelsFolder) {
    folder.write("Курс/данные.txt", "7\r\n");
    folder.write("Чужое/данные.txt", "8\r\n");
    EXPECT_EQ(read(full_path("курс/ДАННЫЕ.txt")).out, "7.0000000\n");
    for (const std::string& name : {full_path("Чужое/данные.txt"), full_path("Чужое/данные.txt").substr(2),
                                    full_path("Курс/../Чужое/данные.txt"), std::string("..\\Чужое\\данные.txt")}) {
        EXPECT_THAT(read(name).err, HasSubstr("outside the model's folder; to allow that, add --allow-path \"" +
                                              full_path("Чужое") + "\""));
        EXPECT_EQ(read(name, {"--allow-path", "чужое\\"}).out, "8.0000000\n") << name;
    }
    EXPECT_THAT(read("C:\\windows\\win.ini").err, HasSubstr("outside the model's folder"));
}

TEST_F(Windows, ANameThatIsNoPlainFileIsRefusedEvenInAnAllowedFolder) {
    folder.write("Курс/data", "7\r\n");
    for (const auto& [name, cause] : std::vector<std::pair<std::string, std::string>>{
             {"Z:data", "a drive but no folder"},
             {"\\\\host.invalid\\share\\data", "another computer"},
             {"/\\host.invalid/share/data", "another computer"},
             {"\\\\?\\" + full_path("Курс/data"), "another computer or a device"},
             {"con", "name of a device"},
             {"more\\Nul .txt", "name of a device"},
             {"COM¹.log", "name of a device"},
             {"data:stream", "does not allow"},
             {"\\??\\" + full_path("Курс/data"), "does not allow"},
             {".. \\Курс\\data", "only points and spaces"}}) {
        const Outcome outcome = read(name, {"--allow-path", "Z:\\"});
        EXPECT_EQ(outcome.status, 3) << name;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    folder.write("Курс/console.txt", "7\r\n");
    EXPECT_EQ(read("console.txt").out, "7.0000000\n");
}

TEST_F(Windows, WhatIsMarkedHiddenIsKeptFromAModel) {
    folder.write("Курс/AppData/data", "7\r\n");
    EXPECT_EQ(read("AppData\\data").out, "7.0000000\n");
    shell("", "wine attrib +h 'Курс\\AppData' /d");
    EXPECT_THAT(read("AppData\\data").err, HasSubstr("leads to a hidden file or folder"));
}

TEST_F(Windows, TheModelIsNotReplacedUnderAnotherSpelling) {
    const std::string model = "GENERATE 1\nTERMINATE 1\nSTART 1\n";
    for (const std::string& name : {std::string("MODEL.GPS"), std::string("model.gps. "), full_path("model.gps")}) {
        EXPECT_THAT(shell(model, "simrun model.gps -o '" + name + "'").err, HasSubstr("would replace the model"));
        EXPECT_EQ(folder.read("model.gps"), model);
    }
    const std::string drive = "\"$WINEPREFIX/dosdevices/s:\"";
    EXPECT_THAT(shell(model, "ln -s \"$PWD\" " + drive + "; simrun 'S:\\model.gps' -o '" + full_path("model.gps") +
                                 "'; rm " + drive)
                    .err,
                HasSubstr("would replace the model"));
    EXPECT_THAT(shell(endless_model, "simrun model.gps -o 'at 12:30'").err, HasSubstr("cannot write at 12:30"));
    EXPECT_THAT(shell(model, "simrun model.gps -o new --trace-file NEW").err, HasSubstr("would replace the report"));
    const Outcome to_nowhere = shell(model, "simrun model.gps -o NUL --trace-file nul");
    EXPECT_EQ(to_nowhere.out + to_nowhere.err, "");
    EXPECT_EQ(files(), std::set<std::string>{"model.gps"});
}

// cmd keeps a file from which it takes input from being changed, as Excel does with a file that it shows.
TEST_F(Windows, AnOutputThatAnotherProgramHoldsIsFoundBeforeTheRun) {
    folder.write("held.bat", "@%1 model.gps -o held.csv <held.csv\r\n");
    folder.write("held.csv", "old");
    const Outcome outcome = shell(endless_model, batch("held.bat"));
    EXPECT_THAT(outcome.err, HasSubstr("cannot write held.csv: another program has it open"));
    EXPECT_EQ(folder.read("held.csv"), "old");
}

// A second simrun holds the file as its input, until the file `ended` has a line.
TEST_F(Windows, ResultsAreKeptIfTheirFileIsOpenedDuringTheRun) {
    write_endless_model();
    folder.write("out.txt", "old");
    folder.write("ended", "");
    folder.write("hold.bat", "@%1 holder.gps <out.txt\r\n");
    folder.write("holder.gps",
                 "GENERATE 1\nOPEN \"held\"\nWRITE 1\nCLOSE\nTERMINATE\n"
                 "GENERATE 1\nOPEN \"ended\"\nREAD 1,,Again\nTERMINATE 1\nAgain CLOSE\nTERMINATE\nPACE 0.1\nSTART 1\n");
    Program program(folder.path(), {"model.gps", "-o", "out.txt"});
    program.wait_until([&] { return folder.has("begun"); });
    const std::jthread holder([&] { run_script(batch("hold.bat")); });
    program.wait_until([&] { return folder.has("held"); });
    program.interrupt();
    const Outcome outcome = program.finish();
    folder.write("ended", "yes\r\n");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("another program has out.txt open, so the new one is saved as out (2).txt"));
    EXPECT_EQ(folder.read("out.txt"), "old");
    EXPECT_THAT(folder.read("out (2).txt"), HasSubstr(report_title));
}

TEST_F(Windows, CmdNeedsDoubleQuotes) {
    const auto in_cmd = [&](const std::string& options) {
        folder.write("run.bat", "@%1 model.gps " + options + "\r\n");
        return shell("INITIAL X$Seven,7\n", batch("run.bat"));
    };
    EXPECT_EQ(in_cmd(R"(-c "SHOW X$Seven" -c "SHOW \"a b\"")").out, "7.0000000\n\"a b\"\n");
    EXPECT_EQ(in_cmd(R"(-c "SHOW \"a ^& b\"")").out, "\"a & b\"\n");
    EXPECT_THAT(in_cmd("-c 'SHOW X$Seven'").err, HasSubstr("in cmd, use double quotes"));
}

// Wine turns an ACL into a mode, and back.
TEST_F(Windows, AReplacedFileStaysPrivate) {
    const std::string model = "GENERATE 1\nTERMINATE 1\nSTART 1\n";
    EXPECT_EQ(shell(model,
                    "umask 0; echo >old; chmod 600 old; simrun model.gps -o old; simrun model.gps -o new;"
                    "stat -c %A old new | cut -c 8")
                  .out,
              "-\nr\n");
}

TEST_F(Windows, CtrlCStopsARunWhichStillReports) {
    write_endless_model();
    Program program(folder.path(), {"model.gps"});
    program.wait_until([&] { return folder.has("begun"); });
    program.interrupt();
    const Outcome outcome = program.finish();
    EXPECT_EQ(outcome.status, 130);
    EXPECT_THAT(outcome.out, HasSubstr(report_title));
}

TEST_F(Windows, AJournalIsForOneStudyAtATime) {
    folder.write("model.gps", "GENERATE 1\nTERMINATE 1\nSTART 10000\n");
    const std::vector<std::string> study{"model.gps", "--replications", "1000000000", "--journal", "journal"};
    Program first(folder.path(), study);
    first.wait_until([&] { return folder.has("journal") && !folder.read("journal").empty(); });
    EXPECT_THAT(run_program(folder.path(), study).err, HasSubstr("another study is using it"));
}

TEST_F(Windows, DeepCallsHaveRoomInEveryThread) {
    const std::string model =
        "Deeper VARIABLE Down(X$Left)\nPROCEDURE Down(Left) BEGIN RETURN V$Deeper; END;\n"
        "GENERATE 1\nSAVEVALUE 1,V$Deeper\nTERMINATE 1\nSTART 1\n";
    for (const std::string options : {"", "--replications 8 --jobs 4"}) {
        EXPECT_THAT(shell(model, "simrun model.gps " + options).err, HasSubstr("deep")) << options;
    }
}

TEST_F(Windows, ADotInTheCurrentFolderIsNotRun) {
    std::filesystem::copy(*port(), folder.path() / "dot.exe");
    EXPECT_THAT(shell("GENERATE 1\nTERMINATE 1\n", "simrun model.gps --diagram a.svg").err,
                HasSubstr("install Graphviz"));
}

}  // namespace
}  // namespace simrun::test
