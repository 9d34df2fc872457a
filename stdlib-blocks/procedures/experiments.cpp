// What an experiment needs: to command the run, and to analyse its results.
#include <algorithm>
#include <string>
#include <string_view>

#include "engine/run.hpp"
#include "source/text.hpp"
#include "stdlib-blocks/procedures/analysis_tables.hpp"
#include "stdlib-blocks/procedures/families.hpp"
#include "stdlib-blocks/procedures/procedure.hpp"

namespace simrun::stdlib {
namespace {

// In a procedure, it is compiled to an instruction of its own instead.
Count do_command(Run& run, const std::string& command) {
    run.host.do_command(command);
    return 0;
}

// In GPSS World the code only says whether to save the open windows.
Count exit_run(Run& run, Count /*code*/) {
    run.host.exit();
    return 0;
}

const Matrix& results_matrix(Run& run, Count argument, std::string_view procedure_name) {
    const EntityNumber number = entity_number(argument, "matrix", procedure_name);
    const Matrix* matrix = run.entities.find<Matrix>(number);
    if (matrix == nullptr) {
        const std::string name = run.names.name_or_number(number);
        throw RunError(fmt::format("{} cannot find matrix {}", procedure_name, name),
                       "define it with a MATRIX command; a temporary matrix cannot be used");
    }
    return *matrix;
}

void tabulate_residuals(Run& run, const Matrix& matrix, const Anova& analysis) {
    const std::string wanted = to_upper(matrix.name() + "_Residuals");
    for (const Table* each : run.entities.by_number<Table>()) {
        if (to_upper(each->name()) == wanted) {
            Table& table = *run.entities.find<Table>(each->number());
            table.clear();
            for (const double residual : analysis.residuals) {
                table.record(residual, 1);
            }
            run.chains.changed(table);
        }
    }
}

// An ANOVA that fails is not a run-time error in GPSS World. It gives 0.
double give_up(Run& run, const Matrix& matrix, std::string_view cause, const std::string& help) {
    run.host.warn(Code::analysis_failed, fmt::format("ANOVA of {} gives 0: {}", matrix.describe(), cause), help);
    return 0;
}

double standard_error(Run& run, const Matrix& matrix, const Anova& analysis) {
    if (!analysis.orthogonal) {
        return give_up(run, matrix, "the design is not orthogonal, so there is no F",
                       "run every combination of levels equally often, or fit fewer interactions");
    }
    if (!analysis.standard_error) {
        return give_up(run, matrix, "no degree of freedom is left for the error, so there is no F",
                       "add replicates, or fit fewer interactions");
    }
    return *analysis.standard_error;
}

double anova(Run& run, Count matrix_number, Count replicate_dimension, Count order) {
    constexpr Count highest_order = 3;
    const Matrix& matrix = results_matrix(run, matrix_number, "ANOVA");
    if (replicate_dimension < 0 || replicate_dimension > std::ssize(matrix.cells.sizes())) {
        return give_up(run, matrix, fmt::format("it has no dimension {}", replicate_dimension),
                       "the second argument is the dimension of the replicates, or 0 for none");
    }
    const Design design(matrix.cells, replicate_dimension);
    if (design.observations.empty()) {
        return give_up(run, matrix, "all its cells are UNSPECIFIED", "store the result of each run in it first");
    }
    const Anova analysis = analyse_variance(design, static_cast<int>(std::clamp<Count>(order, 1, highest_order)));
    print_tables(analysis, run.host);
    tabulate_residuals(run, matrix, analysis);
    return standard_error(run, matrix, analysis);
}

// GPSS World's sign can make a factor that raises the yield seem to lower it.
void settle_sign(Run& run, Screening::AliasGroup& group) {
    if (group.variation && group.effect != group.effect_of_simplest) {
        run.world_faults.meet(WorldFaults::Cause::sign_of_effect, [&]() -> WorldFault {
            return {fmt::format("GPSS World prints the effect of {} with the opposite sign, that of its alias {}",
                                letters_of(group.members.front()), letters_of(std::ranges::min(group.members))),
                    "simrun prints each factor's own sign"};
        });
    }
    if (!run.world_faults.are_kept()) {
        group.effect = group.effect_of_simplest;
    }
}

Count effects(Run& run, Count matrix_number, const std::string& relation) {
    Screening screening = screen(Design(results_matrix(run, matrix_number, "Effects").cells, 0), relation);
    for (Screening::AliasGroup& group : screening.groups) {
        settle_sign(run, group);
    }
    print_tables(screening, run.host);
    return 0;
}

// Its arguments are not documented, so a call with any number of them gets this error.
LibraryProcedure refused_surface_fit() {
    LibraryProcedure fit = refused({"argument"},
                                   "the response surface fit of generated optimising experiments is not supported; "
                                   "search the levels in an EXPERIMENT of your own, and compare them with ANOVA");
    fit.variadic = true;
    return fit;
}

}  // namespace

Library experiment_procedures() {
    return {
        {"ANOVA", procedure<anova>({"matrix", "replicate dimension", "interaction limit"})},
        {"DOCOMMAND", procedure<do_command>({"command"}, LibraryProcedure::Effect::performs_commands)},
        {"EFFECTS", procedure<effects>({"matrix", "defining relation"})},
        {"EXIT", procedure<exit_run>({"code"}, LibraryProcedure::Effect::ends_run)},
        {"RSM_FITSURFACETODATA", refused_surface_fit()},
        // The name that generated screening experiments use.
        {"SE_EFFECTS", procedure<effects>({"matrix", "defining relation"})},
    };
}

}  // namespace simrun::stdlib
