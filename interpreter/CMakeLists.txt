simrun_room(source source)
simrun_room(syntax syntax source)
set_target_properties(simrun_syntax PROPERTIES UNITY_BUILD OFF)  # the grammars reuse rule names
simrun_room(report report)
simrun_room(kernel kernel)
simrun_room(entities entities kernel)
simrun_room(library library entities source report)
simrun_room(compile compile source syntax entities library)
simrun_room(commands commands compile report)
simrun_room(session session compile report)
simrun_room(checks checks compile)
simrun_room(trace trace session)
find_package(nlohmann_json REQUIRED)
target_link_libraries(simrun_trace PRIVATE nlohmann_json::nlohmann_json)
simrun_room(console console trace)
find_library(LIBEDIT edit REQUIRED)
target_link_libraries(simrun_console PRIVATE ${LIBEDIT})
simrun_room(cli cli session checks console)
target_link_libraries(simrun_cli PRIVATE CLI11::CLI11)
target_compile_definitions(simrun_cli PRIVATE SIMRUN_VERSION="${PROJECT_VERSION}")

# --explain prints from the same pages that people read.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/reference/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(page_literals "")
foreach(page IN LISTS pages)
    file(READ ${page} text)
    string(APPEND page_literals "R\"page(${text})page\",\n")
endforeach()
file(CONFIGURE OUTPUT reference_pages.cpp @ONLY CONTENT [[
#include "cli/explain.hpp"
std::vector<std::string_view> simrun::reference_pages() { return {@page_literals@}; }
]])
target_sources(simrun_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/reference_pages.cpp)

add_executable(simrun cli/main.cpp)
target_link_libraries(simrun PRIVATE simrun_cli simrun_commands simrun_blocks)
set_target_properties(simrun PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS simrun)
