simrun_module(stdlib . compiler)
simrun_compile_with(hot stdlib)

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
#include "stdlib-blocks/gpss_world.hpp"
void simrun::stdlib::add_component_library(Language& language) {
@additions@}
]])
target_sources(simrun_stdlib PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/component_library.cpp)
install(DIRECTORY components DESTINATION ${CMAKE_INSTALL_DATADIR}/simrun)
