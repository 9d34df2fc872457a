simrun_module(source source)
find_package(FastFloat REQUIRED)
find_library(UTF8PROC utf8proc REQUIRED)
target_link_libraries(simrun_source PRIVATE FastFloat::fast_float ${UTF8PROC})
simrun_module(parser parser source)
simrun_module(engine engine source)
# Otherwise a debug build of uBLAS throws on a nearly singular matrix, where the solver only needs a shorter step.
target_compile_definitions(simrun_engine PRIVATE BOOST_UBLAS_NDEBUG)
simrun_module(compiler compiler parser engine)
simrun_module(session session compiler)
simrun_module(analysis analysis session)
simrun_module(output output analysis)
# All that is above this line runs with no operating system.
simrun_module(platform apps/platform output)
simrun_module(console apps/console platform)
find_library(LIBEDIT edit REQUIRED)
target_link_libraries(simrun_console PRIVATE ${LIBEDIT})
simrun_module(cli apps/cli console)
target_link_libraries(simrun_cli PRIVATE CLI11::CLI11)
target_compile_definitions(simrun_cli PRIVATE SIMRUN_VERSION="${PROJECT_VERSION}")

# Sets a variable to the texts of the files, as C++ string literals with commas between them.
function(simrun_embed variable)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    set(literals "")
    foreach(file IN LISTS ARGN)
        file(READ ${file} text)
        string(APPEND literals "R\"file(${text})file\",\n")
    endforeach()
    set(${variable} "${literals}" PARENT_SCOPE)
endfunction()

# --explain prints from the same pages that people read.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/reference/*.md)
simrun_embed(reference ${pages})
list(TRANSFORM pages REPLACE ".*/(.*)" "\"\\1\"" OUTPUT_VARIABLE page_names)
list(JOIN page_names ", " page_names)
simrun_embed(style output/html/page.css)
simrun_embed(script output/html/page.js)
file(CONFIGURE OUTPUT embedded_files.cpp @ONLY CONTENT [[
#include "output/html/page_frame.hpp"
#include "output/text/reference.hpp"
std::vector<std::string_view> simrun::output::reference_pages() { return {@reference@}; }
std::vector<std::string_view> simrun::output::reference_page_names() { return {@page_names@}; }
std::string_view simrun::output::page_style() { return {@style@}; }
std::string_view simrun::output::page_script() { return {@script@}; }
]])
target_sources(simrun_output PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)

add_executable(simrun apps/cli/main.cpp)
target_link_libraries(simrun PRIVATE simrun_cli simrun_stdlib)
set_target_properties(simrun PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS simrun)

if(MPI_CXX_FOUND)
    add_executable(simrun-mpi apps/mpi/main.cpp)
    target_link_libraries(simrun-mpi PRIVATE simrun_cli simrun_stdlib MPI::MPI_CXX)
    set_target_properties(simrun-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    install(TARGETS simrun-mpi OPTIONAL COMPONENT mpi)
endif()

add_subdirectory(apps/sdk)
# The man page and the completions are made by a tool that must run on the building machine.
if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(apps/shell)
endif()
install(DIRECTORY apps/editors/vscode DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
