#include "apps/cli/console_run.hpp"

#include <iostream>

#include "apps/cli/attachments.hpp"
#include "apps/console/console.hpp"
#include "apps/console/line_editor.hpp"
#include "apps/platform/terminal.hpp"
#include "output/text/reference.hpp"

namespace simrun::apps {
namespace {

// A signal handler can reach nothing but a static.
Interrupts& console_interrupts() {
    static Interrupts interrupts;
    return interrupts;
}

void catch_console_interrupts() {
    on_every_interrupt([](int /*signal*/) {
        if (console_interrupts().pause.exchange(true)) {
            console_interrupts().stop = true;
        }
    });
}

// A line that ends with a backslash goes on in the next, as a FUNCTION or a PROCEDURE needs.
LineEditor::Input read_command(LineEditor& editor, std::string& text) {
    LineEditor::Input input = editor.read("simrun> ", text);
    while (input == LineEditor::Input::line && text.ends_with('\\')) {
        text.back() = '\n';
        input = editor.read("   ...> ", text);
    }
    return input;
}

}  // namespace

ExitCode run_console(const Program& model, const Options& options, Output& output) {
    TraceRun trace(model, options);
    Settings settings = options.settings;
    settings.interrupt = &console_interrupts().stop;
    settings.is_interactive = true;
    RunVariation variation(model, options.study, settings);
    catch_console_interrupts();
    Session session(model, settings, output);
    variation.watch(session);
    trace.watch(session);
    Console console(model, session, {std::cout, std::cerr, console_interrupts(), options.style.decimals, explain});
    LineEditor editor([&](const std::string& before) { return console.words_after(before); });
    const bool on_terminal = input_is_terminal();
    if (on_terminal) {
        std::cout << "Type help for the commands. Ctrl-C pauses a run, and Ctrl-D leaves.\n";
    }
    console.begin();
    for (auto input = LineEditor::Input::line;
         input != LineEditor::Input::ended && !console.has_ended() && std::cout.flush();) {
        std::string text;
        input = read_command(editor, text);
        if (input == LineEditor::Input::line) {
            console.perform(text);
        } else if (on_terminal) {
            std::cout << '\n';
        }
    }
    session.close();
    trace.finish();
    return ExitCode::done;
}

}  // namespace simrun::apps
