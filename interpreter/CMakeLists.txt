simrun_module(system system)
simrun_module(source source system)
simrun_module(parser parser source)
file(GLOB grammars parser/grammar/*.cpp)
set_source_files_properties(${grammars} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # they reuse the names of rules
simrun_module(engine engine source)
# Otherwise a debug build of uBLAS throws on a nearly singular matrix, where the solver only needs a shorter step.
target_compile_definitions(simrun_engine PRIVATE BOOST_UBLAS_NDEBUG)
simrun_module(compiler compiler parser engine)
simrun_module(session session compiler)
simrun_module(analysis analysis session)
simrun_module(output output analysis)
simrun_module(console apps/console output)
find_library(LIBEDIT edit REQUIRED)
target_link_libraries(simrun_console PRIVATE ${LIBEDIT})
simrun_module(cli apps/cli console)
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
#include "apps/cli/explain.hpp"
std::vector<std::string_view> simrun::apps::reference_pages() { return {@page_literals@}; }
]])
target_sources(simrun_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/reference_pages.cpp)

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
add_subdirectory(apps/shell)
