// The blocks of GPSS World, one family to a file. To add a block, write its class and its line in its family's file.
// Its constructor tells the checks and diagrams what it does, through operands.info(): see block_info.hpp.
#pragma once

#include "compiler/language.hpp"

namespace simrun::stdlib {

// With all the procedures, SNAs, commands and blocks.
Language standard_language();

Attributes standard_attributes();

void add_timing_blocks(Language& language);
void add_facility_blocks(Language& language);
void add_outage_blocks(Language& language);
void add_storage_blocks(Language& language);
void add_queue_blocks(Language& language);
void add_data_blocks(Language& language);
void add_condition_blocks(Language& language);
void add_transfer_block(Language& language);
void add_routing_blocks(Language& language);
void add_selection_blocks(Language& language);
void add_assembly_blocks(Language& language);
void add_user_chain_blocks(Language& language);
void add_group_blocks(Language& language);
void add_stream_blocks(Language& language);
void add_integration(Language& language);

// Beyond GPSS World: E-networks, events, and the files in components/, which the build puts into the program.
void add_places(Language& language);
void add_transitions(Language& language);
void add_events_and_clocks(Language& language);
void add_component_library(Language& language);

}  // namespace simrun::stdlib
