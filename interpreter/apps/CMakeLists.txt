simrun_module(options options output)
target_link_libraries(simrun_options PRIVATE CLI11::CLI11)
target_compile_definitions(simrun_options PRIVATE SIMRUN_VERSION="${PROJECT_VERSION}")
# CLI11 would make paths from plain strings. See source/path.hpp.
target_compile_definitions(simrun_options PRIVATE $<$<PLATFORM_ID:Windows>:CLI11_HAS_FILESYSTEM=0>)
simrun_compile_with(cold options)

add_subdirectory(web)
if(EMSCRIPTEN)
    return()
endif()

simrun_module(platform platform output)
find_package(Threads REQUIRED)
target_link_libraries(simrun_platform PUBLIC Threads::Threads)
simrun_module(console console platform)
simrun_module(cli cli console options)
simrun_compile_with(cold platform console cli)

add_executable(simrun cli/main.cpp)
target_link_libraries(simrun PRIVATE simrun_cli simrun_stdlib)
set_target_properties(simrun PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS simrun)

if(WIN32)
    enable_language(RC)
    configure_file(platform/windows/simrun.rc.in simrun.rc @ONLY)
    target_sources(simrun PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/simrun.rc)
    # The stack is full_stack_bytes, as on other systems.
    target_link_options(simrun PRIVATE -static -Wl,--stack,8388608)
    return()
endif()

# Loading the shared C++ library is a fifth of the work of running a small model.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ SIMRUN_HAS_STATIC_RUNTIME)
if(LINUX AND SIMRUN_HAS_STATIC_RUNTIME)
    target_link_options(simrun PRIVATE "$<$<CONFIG:Release>:-static-libstdc++;-static-libgcc>")
endif()

find_package(Iconv REQUIRED)
target_link_libraries(simrun_platform PRIVATE Iconv::Iconv)
find_library(LIBEDIT edit REQUIRED)
target_link_libraries(simrun_console INTERFACE
    "$<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,simrun-portable>,libedit.a;libtinfo.a;libbsd.a;libmd.a,${LIBEDIT}>")

# The same program for the Linux archive, with all but the C library inside it.
add_executable(simrun-portable EXCLUDE_FROM_ALL cli/main.cpp)
target_link_libraries(simrun-portable PRIVATE simrun_cli simrun_stdlib -static-libstdc++ -static-libgcc)
set_target_properties(simrun-portable PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(MPI_CXX_FOUND)
    add_executable(simrun-mpi mpi/main.cpp)
    target_link_libraries(simrun-mpi PRIVATE simrun_cli simrun_stdlib MPI::MPI_CXX)
    set_target_properties(simrun-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    install(TARGETS simrun-mpi OPTIONAL COMPONENT mpi)
endif()

add_subdirectory(sdk)
# The man page and the completions are made by a tool that must run on the building machine.
if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(shell)
endif()
install(DIRECTORY editors/vscode DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs)
