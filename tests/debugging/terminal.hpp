// simrun behind a pseudo-terminal, as a user's keyboard and screen would meet it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/program.hpp"

namespace simrun::test {

class Terminal {
public:
    struct Setup {
        std::vector<std::string> options = {};
        const char* kind = "xterm";  // TERM
        const char* no_colour = "";  // NO_COLOR
        unsigned short columns = 200;
    };

    Terminal(std::string_view model, Setup setup);
    // Opens the console, and returns at the first prompt.
    explicit Terminal(std::string_view model);
    ~Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    // What was shown before the first prompt.
    [[nodiscard]] const std::string& greeting() const { return greeting_; }

    void press(std::string_view keys) const;
    // What is shown up to the end of `text`, without carriage returns. Throws if that never comes.
    std::string read_through(std::string_view text);
    std::string read_to_end();
    // What is shown before the next prompt. Returns once the editor takes keys.
    std::string read_to_prompt();
    // Returns once the program sleeps, as it does while it waits for a key.
    void wait_until_idle() const;
    // Returns once the terminal passes each key on as it is.
    void wait_until_raw() const;
    // Types the keys and Enter, and returns the answer.
    std::string enter(const std::string& keys);
    // Waits for the program to end, and returns its exit status.
    int finish();

private:
    bool read_more();

    ScratchFolder folder_;
    int descriptor_ = -1;
    pid_t process_ = 0;
    std::string unread_;
    std::string greeting_;
};

}  // namespace simrun::test
