// What an experiment needs: to command the run, and to analyse its results.
#include <string>

#include "entities/run.hpp"
#include "library/families.hpp"
#include "library/procedure.hpp"

namespace simrun {
namespace {

Count do_command(Run& run, const std::string& command) {
    run.host.do_command(command);
    return 0;
}

// In GPSS World the code only says whether to save the open windows.
Count exit_run(Run& run, Count /*code*/) {
    run.host.exit();
    return 0;
}

}  // namespace

Library experiment_procedures() {
    return {
        {"DOCOMMAND", procedure<do_command>({"command"})},
        {"EXIT", procedure<exit_run>({"code"})},
    };
}

}  // namespace simrun
