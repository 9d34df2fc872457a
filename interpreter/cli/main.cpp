#include "cli/application.hpp"
#include "commands/commands.hpp"
#include "stdlib-blocks/blocks.hpp"

int main(int argc, char** argv) {
    simrun::Language language(simrun::standard_library());
    simrun::add_standard_commands(language);
    simrun::add_standard_blocks(language);
    return simrun::run_application(language, argc, argv);
}
