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
# Each room is compiled as one unit, which takes a third of the time. So its files' private names must not clash.
option(CMAKE_UNITY_BUILD "Compile each room as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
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

# A room is a folder built as one library, simrun_<name>. docs/architecture.md says which may use which.
function(simrun_room name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    list(TRANSFORM ARGN PREPEND simrun_ OUTPUT_VARIABLE rooms)
    add_library(simrun_${name} STATIC ${sources})
    target_include_directories(simrun_${name} PUBLIC ${PROJECT_SOURCE_DIR}/interpreter)
    target_link_libraries(simrun_${name} PUBLIC ${rooms} Boost::headers fmt::fmt)
endfunction()

add_subdirectory(interpreter)
add_subdirectory(stdlib-blocks)
if(SIMRUN_SANITIZE MATCHES address)
    # Only in these rooms does optimising save the tests more time than it costs the build.
    foreach(room IN ITEMS kernel entities library compile session blocks)
        target_compile_options(simrun_${room} PRIVATE -O1)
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
