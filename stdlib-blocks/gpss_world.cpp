#include "stdlib-blocks/gpss_world.hpp"

#include "stdlib-blocks/commands/commands.hpp"
#include "stdlib-blocks/procedures/families.hpp"

namespace simrun::stdlib {

// One list, and no self-registering statics: a linker drops those from a static library.
Language standard_language() {
    Language language(standard_library(), standard_attributes(),
                      {.start = "START", .halting = {"STOP", "STEP"}, .parameter_class = "P"});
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
    add_places(language);
    add_transitions(language);
    add_events_and_clocks(language);
    add_component_library(language);
    return language;
}

}  // namespace simrun::stdlib
