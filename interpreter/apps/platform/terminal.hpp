// The user's keyboard, screen and shell, if the standard streams lead to them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "namespaces.hpp"

namespace simrun::apps {

// After this, std::cout and std::cerr show UTF-8 on any screen, and pass their bytes to a file or pipe as they are.
void set_up_standard_streams();

bool input_is_terminal();
bool output_is_terminal();

// Whether standard error is a terminal that understands escape sequences.
bool messages_go_to_screen();
// The same, unless the user has set NO_COLOR.
bool messages_may_have_colour();
// In columns. Nothing while the program runs in the background, when the screen is another's.
std::optional<std::size_t> screen_width();

// Some of what has come on standard input, which may be empty. It does not wait. Nothing once the input has ended.
std::optional<std::string> take_waiting_input();

// A handler may do no more than set atomic flags. With this one, a second Ctrl-C ends the program at once.
void on_first_interrupt(void (*handler)(int));
// With this one, Ctrl-C also ends a wait for input.
void on_every_interrupt(void (*handler)(int));

// Whether the console was made for this program alone, as at a double click on Windows, and will vanish with it.
bool has_window_of_its_own();

// A word of a command that a message offers, for the user to paste.
std::string quoted_for_shell(const std::string& argument);

}  // namespace simrun::apps
