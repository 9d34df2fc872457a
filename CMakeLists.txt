cmake_minimum_required(VERSION 3.25)
project(simrun VERSION 0.2.0 DESCRIPTION "An interpreter for GPSS models" LANGUAGES CXX)

option(SIMRUN_TESTS "Add the tests, if GoogleTest is installed" ON)
option(SIMRUN_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(SIMRUN_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined; for the build type None")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# This takes a third of the time, but the private names of a folder's files must then differ.
# `./dev lint FILE...` compiles each file alone, and so finds a missing #include.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
# A static library need not wait for the libraries that it uses.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SIMRUN_WARNINGS_AS_ERRORS})
# The shared library is linked from the same objects as the program. Hidden names are inlined and called directly.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

if(NOT MSVC)
    # A fused multiply-add rounds once where GPSS World rounds twice, and time ties need exact equality.
    add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Packing neighbouring fields into one vector stalls the next block, which reads them one at a time.
    add_compile_options(-fno-tree-slp-vectorize)
    # Each block's code then starts a cache line. That spares 1 to 2% of a run.
    add_compile_options($<$<CONFIG:Release>:-falign-functions=64>)
    # A call to the maths library is then one jump shorter.
    add_compile_options($<$<PLATFORM_ID:Linux>:-fno-plt>)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # ccache cannot reuse a precompiled header that holds the time when it was made.
    add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

if(EMSCRIPTEN)
    add_compile_options(-fwasm-exceptions)
    # uBLAS derives from std::iterator, of which libc++ warns even in a system header.
    add_compile_definitions(_LIBCPP_DISABLE_DEPRECATION_WARNINGS)
    set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
endif()

if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
    # A folder that is compiled as one unit has more sections than a plain object file can.
    add_compile_options(-Wa,-mbig-obj)
    set(CMAKE_CXX_VISIBILITY_PRESET default)
    set(CMAKE_VISIBILITY_INLINES_HIDDEN OFF)
endif()

if(SIMRUN_SANITIZE)
    add_compile_options(-fsanitize=${SIMRUN_SANITIZE} -fno-sanitize-recover=all -g1 -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${SIMRUN_SANITIZE})
endif()

if(CMAKE_CROSSCOMPILING)
    include(interpreter/cross_headers.cmake)
else()
    # Spirit X3 in Boost 1.74 aborts on bytes above 127.
    find_package(Boost 1.81 REQUIRED CONFIG)
    find_package(CLI11 REQUIRED)
    find_package(FastFloat REQUIRED)
    find_package(fmt REQUIRED)
    find_package(nlohmann_json 3.11 REQUIRED)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI QUIET COMPONENTS CXX)
endif()
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

add_library(simrun_common INTERFACE)
target_include_directories(simrun_common INTERFACE interpreter .)
target_link_libraries(simrun_common INTERFACE Boost::headers nlohmann_json::nlohmann_json)
# What is released needs no fmt at run time. The other builds are quicker with the compiled library, if there is one.
target_link_libraries(simrun_common INTERFACE
    $<IF:$<AND:$<NOT:$<CONFIG:Release>>,$<TARGET_EXISTS:fmt::fmt>>,fmt::fmt,fmt::fmt-header-only>)

# Folders with these names hold code for some systems only.
set(foreign_folders counted linux other_unix posix windows)
if(WIN32)
    list(REMOVE_ITEM foreign_folders windows counted)
elseif(LINUX)
    list(REMOVE_ITEM foreign_folders posix linux)
else()
    list(REMOVE_ITEM foreign_folders posix other_unix counted)
endif()
list(JOIN foreign_folders | foreign_folders)

# Builds a folder, with all below it, as the library simrun_<name>. The other arguments are the modules that it uses.
function(simrun_module name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/(${foreign_folders})/[^/]*$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(GET parent FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    list(TRANSFORM ARGN PREPEND simrun_ OUTPUT_VARIABLE modules)
    add_library(simrun_${name} STATIC ${sources})
    set_target_properties(simrun_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
    target_link_libraries(simrun_${name} PUBLIC simrun_common ${modules})
endfunction()

# A group of modules has one optimisation `level`, so that they can share one precompiled header.
# It holds only other projects' headers, which saves about two seconds for each folder.
function(simrun_module_group name level)
    file(CONFIGURE OUTPUT ${name}_headers.cpp CONTENT "")
    add_library(simrun_${name}_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}_headers.cpp)
    target_link_libraries(simrun_${name}_headers PRIVATE simrun_common)
    target_compile_options(simrun_${name}_headers PRIVATE ${level})
    target_precompile_headers(simrun_${name}_headers PRIVATE
        <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional> <set> <span> <string>
        <variant> <vector> <fmt/format.h> <boost/container/deque.hpp> <boost/container/map.hpp>
        <boost/container/small_vector.hpp> <boost/intrusive/list.hpp> <boost/unordered/unordered_flat_map.hpp>
        <boost/unordered/unordered_flat_set.hpp>)
endfunction()

# The other arguments are modules.
function(simrun_compile_with group)
    get_target_property(options simrun_${group}_headers COMPILE_OPTIONS)
    foreach(module IN LISTS ARGN)
        set_target_properties(simrun_${module} PROPERTIES COMPILE_OPTIONS "${options}")
        target_precompile_headers(simrun_${module} REUSE_FROM simrun_${group}_headers)
    endforeach()
endfunction()

# A run spends its time in the hot modules. The cold ones are optimised less, because that compiles faster.
if(SIMRUN_SANITIZE MATCHES address)
    set(hot_level -O1)  # this saves the tests more time than it costs the build
endif()
simrun_module_group(hot "${hot_level}")
simrun_module_group(cold "$<$<CONFIG:Release>:-O1>")

add_subdirectory(interpreter)
add_subdirectory(stdlib-blocks)

install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md TYPE DOC)
include(interpreter/apps/packaging/packages.cmake)

if(SIMRUN_TESTS AND NOT CMAKE_CROSSCOMPILING)
    find_package(GTest)
    if(GTest_FOUND)
        enable_testing()
        add_subdirectory(tests EXCLUDE_FROM_ALL)
    endif()
endif()
