#include "pictures/graphviz.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <memory>
#include <sstream>
#include <thread>

namespace simrun {
namespace {

// A tangle of jumps can keep dot busy for hours.
constexpr std::chrono::seconds max_layout_time{30};

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using TemporaryFile = std::unique_ptr<std::FILE, CloseFile>;

TemporaryFile temporary_file(const std::string& text) {
    TemporaryFile file(std::tmpfile());
    if (!file || std::fputs(text.c_str(), file.get()) < 0 || std::fseek(file.get(), 0, SEEK_SET) != 0) {
        throw LayoutError("cannot write a temporary file for Graphviz");
    }
    return file;
}

pid_t start_dot(std::FILE* input, std::FILE* output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    std::string program = "dot";
    std::string format = "-Tplain";
    const std::array<char*, 3> arguments{program.data(), format.data(), nullptr};
    pid_t process = 0;
    const int error = posix_spawnp(&process, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw LayoutError("cannot run the program dot; install Graphviz");
    }
    return process;
}

void await_dot(pid_t process) {
    const auto deadline = std::chrono::steady_clock::now() + max_layout_time;
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
        if (std::chrono::steady_clock::now() > deadline) {
            kill(process, SIGKILL);
            waitpid(process, nullptr, 0);
            throw LayoutError(fmt::format("Graphviz found no layout in {} seconds", max_layout_time.count()), true);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    if (status != 0) {
        throw LayoutError("Graphviz's dot failed");
    }
}

std::string run_dot(const std::string& dot) {
    const TemporaryFile input = temporary_file(dot);
    const TemporaryFile output = temporary_file("");
    await_dot(start_dot(input.get(), output.get()));
    std::rewind(output.get());
    std::string plain;
    for (int c = 0; (c = std::fgetc(output.get())) != EOF;) {
        plain += static_cast<char>(c);
    }
    return plain;
}

Layout::Point read_point(std::istream& words, double height) {
    Layout::Point inches;
    words >> inches.x >> inches.y;
    return {inches.x * points_per_inch, height - inches.y * points_per_inch};
}

// edge tail head n x1 y1 ... xn yn style colour
void read_route(std::istream& words, Layout& layout) {
    std::pair<int, int> ends;
    int count = 0;
    words >> ends.first >> ends.second >> count;
    Layout::Route& route = layout.routes[ends];
    while (count-- > 0 && words) {
        route.push_back(read_point(words, layout.size.y));
    }
}

}  // namespace

Layout lay_out(const std::string& dot) {
    Layout layout;
    std::istringstream lines(run_dot(dot));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        if (double scale = 0; kind == "graph" && words >> scale >> layout.size.x >> layout.size.y) {
            layout.size = {layout.size.x * points_per_inch, layout.size.y * points_per_inch};
        } else if (int node = 0; kind == "node" && words >> node) {
            layout.centres[node] = read_point(words, layout.size.y);
        } else if (kind == "edge") {
            read_route(words, layout);
        }
    }
    return layout;
}

}  // namespace simrun
