simrun_room(blocks . commands)
target_include_directories(simrun_blocks PUBLIC ${PROJECT_SOURCE_DIR})

# INCLUDE finds the component library inside the program, wherever that is installed.
file(GLOB components CONFIGURE_DEPENDS components/*.gps)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${components})
set(additions "")
foreach(component IN LISTS components)
  file(READ ${component} text)
  cmake_path(GET component FILENAME name)
  string(APPEND additions "language.add_library_file(\"${name}\", R\"model(${text})model\");\n")
endforeach()
file(CONFIGURE OUTPUT component_library.cpp @ONLY CONTENT [[
#include "stdlib-blocks/blocks.hpp"
void simrun::add_component_library(Language& language) {
@additions@}
]])
target_sources(simrun_blocks PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/component_library.cpp)
install(DIRECTORY components DESTINATION ${CMAKE_INSTALL_DATADIR}/simrun)

# On its own, the inner loop is laid out the same whatever else the room holds.
set_source_files_properties(shortcuts.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
