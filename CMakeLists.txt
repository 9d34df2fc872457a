cmake_minimum_required(VERSION 3.25)
project(simrun VERSION 0.1.0 DESCRIPTION "An interpreter for GPSS models" LANGUAGES CXX)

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
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# It takes a third of the time, but the private names of a folder's files must then differ.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SIMRUN_WARNINGS_AS_ERRORS})
# The shared library is linked from the same objects as the program. Hidden names are inlined and called directly.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# A fused multiply-add rounds once where GPSS World rounds twice, and time ties need exact equality.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic)
# Packing neighbouring fields into one vector stalls the next block, which reads them one at a time.
add_compile_options(-fno-tree-slp-vectorize)
# A call to the maths library is then one jump shorter.
add_compile_options(-fno-plt)

if(SIMRUN_SANITIZE)
    add_compile_options(-fsanitize=${SIMRUN_SANITIZE} -fno-sanitize-recover=all -g1 -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${SIMRUN_SANITIZE})
endif()

# Spirit X3 in Boost 1.74 aborts on bytes above 127.
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

add_library(simrun_common INTERFACE)
target_include_directories(simrun_common INTERFACE interpreter .)
target_link_libraries(simrun_common INTERFACE Boost::headers fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

# Builds a folder, with all below it, as the library simrun_<name>. The other arguments are the modules that it uses.
function(simrun_module name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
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

add_subdirectory(interpreter)
add_subdirectory(stdlib-blocks)
if(SIMRUN_SANITIZE MATCHES address)
    # Only here does optimising save the tests more time than it costs the build.
    foreach(module IN ITEMS engine compiler stdlib)
        target_compile_options(simrun_${module} PRIVATE -O1)
    endforeach()
endif()
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md TYPE DOC)
include(interpreter/packages.cmake)

if(SIMRUN_TESTS)
    find_package(GTest)
    if(GTest_FOUND)
        enable_testing()
        add_subdirectory(tests EXCLUDE_FROM_ALL)
    endif()
endif()
