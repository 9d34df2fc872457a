#include "cli/application.hpp"
#include "stdlib-blocks/blocks.hpp"

int main(int argc, char** argv) {
    const simrun::Language language = simrun::standard_language();
    return simrun::run_application(language, argc, argv);
}
