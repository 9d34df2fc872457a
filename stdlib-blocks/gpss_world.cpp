#include "stdlib-blocks/gpss_world.hpp"

#include <map>
#include <string_view>

#include "stdlib-blocks/commands/commands.hpp"
#include "stdlib-blocks/procedures/families.hpp"

namespace simrun::stdlib {
namespace {

std::map<std::string_view, std::string_view> storage_counterparts() {
    constexpr std::string_view enter_and_leave =
        "write ENTER {0} to take a unit of the storage, and LEAVE {0} to give it back";
    constexpr std::string_view storage_outage = "for the storage, write SUNAVAIL {0} and SAVAIL {0}";
    return {
        {"SEIZE", enter_and_leave},
        {"RELEASE", enter_and_leave},
        {"PREEMPT", enter_and_leave},
        {"RETURN", enter_and_leave},
        {"FUNAVAIL", storage_outage},
        {"FAVAIL", storage_outage},
        {"GATE NU", "to ask for a free unit of the storage, write GATE SNF {0}"},
        {"GATE U", "to ask whether the storage is full, write GATE SF {0}"},
        {"GATE FV", "for the storage, write GATE SV {0}"},
        {"GATE FNV", "for the storage, write GATE SNV {0}"},
        {"GATE I", "a storage cannot be preempted, so leave out this GATE"},
        {"GATE NI", "a storage cannot be preempted, so leave out this GATE"},
        {"F", "to ask whether the storage is full, write SF${0}"},
        {"FC", "for the storage, write SC${0}"},
        {"FR", "for the storage, write SR${0}"},
        {"FT", "for the storage, write ST${0}"},
        {"FV", "for the storage, write SV${0}"},
    };
}

}  // namespace

// One list, and no self-registering statics: a linker drops those from a static library.
Language standard_language() {
    Language language(standard_library(), standard_attributes(),
                      {.start = "START",
                       .halting = {"STOP", "STEP"},
                       .parameter_class = "P",
                       .conduct = "CONDUCT",
                       .headings = {"STEP", "STOP", "HALT", "EXIT", "REPORT", "CONTINUE"},
                       .storage_counterparts = storage_counterparts()});
    add_standard_commands(language);
    add_timing_blocks(language);
    add_facility_blocks(language);
    add_outage_blocks(language);
    add_storage_blocks(language);
    add_queue_blocks(language);
    add_data_blocks(language);
    add_condition_blocks(language);
    add_transfer_block(language);
    add_routing_blocks(language);
    add_selection_blocks(language);
    add_assembly_blocks(language);
    add_user_chain_blocks(language);
    add_group_blocks(language);
    add_stream_blocks(language);
    add_integration(language);
    add_places(language);
    add_transitions(language);
    add_events_and_clocks(language);
    add_component_library(language);
    return language;
}

}  // namespace simrun::stdlib
