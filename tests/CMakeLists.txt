add_custom_target(tests)

# Programs and libraries must have the same flags to share a precompiled header.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC GTest::gtest_main GTest::gmock)
target_compile_definitions(test_support PUBLIC
    SIMRUN_PROGRAM="$<TARGET_FILE:simrun>" SIMRUN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising GoogleTest's macros takes far longer than running them.
target_compile_options(test_support PUBLIC -O0)
target_precompile_headers(test_support PRIVATE <gmock/gmock.h> <gtest/gtest.h> <chrono> <filesystem> <regex>)

# Makes the program <name>_tests from a folder of tests. The other arguments are the modules that it uses.
# CTest runs it in `shards` parts, which can run at the same time.
function(simrun_tests name folder shards)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(TRANSFORM ARGN PREPEND simrun_ OUTPUT_VARIABLE modules)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE ${modules} test_support)
    target_precompile_headers(${name}_tests REUSE_FROM test_support)
    add_dependencies(tests ${name}_tests)
    foreach(shard RANGE 1 ${shards})
        math(EXPR index "${shard} - 1")
        add_test(NAME ${name}.${shard} COMMAND ${name}_tests --gtest_brief=1)
        set_tests_properties(${name}.${shard} PROPERTIES
            ENVIRONMENT "GTEST_TOTAL_SHARDS=${shards};GTEST_SHARD_INDEX=${index}")
    endforeach()
endfunction()

# The same, for tests that run the program itself.
function(simrun_program_tests folder shards)
    simrun_tests(${folder} ${folder} ${shards} ${ARGN})
    add_dependencies(${folder}_tests simrun)
endfunction()

# The longest come first, so that no core is left waiting at the end.
simrun_program_tests(models 4 cli stdlib)
simrun_program_tests(laws 4)
target_link_libraries(laws_tests PRIVATE fmt::fmt)
simrun_program_tests(studies 4 platform)
target_link_libraries(studies_tests PRIVATE nlohmann_json::nlohmann_json)
if(TARGET simrun-mpi AND MPIEXEC_EXECUTABLE)
    target_compile_definitions(studies_tests PRIVATE
        SIMRUN_MPI_PROGRAM="$<TARGET_FILE:simrun-mpi>" SIMRUN_MPIRUN="${MPIEXEC_EXECUTABLE}")
    add_dependencies(studies_tests simrun-mpi)
endif()
simrun_program_tests(debugging 1)
simrun_program_tests(process 1)
simrun_program_tests(pictures 1)

simrun_tests(session unit/session 1 cli stdlib)
simrun_tests(editing unit/editing 1 platform stdlib)
simrun_tests(stdlib unit/stdlib 1 stdlib)
simrun_tests(engine unit/engine 1 engine)
simrun_tests(parser unit/parser 1 parser)
simrun_tests(source unit/source 1 platform)
simrun_tests(output unit/output 1 output)
simrun_tests(embedding embedding 1 shared)

# This reads the core's libraries, and a sample that breaks their rule.
simrun_tests(architecture architecture 1 output stdlib)
add_library(uses_the_system STATIC architecture/sample/uses_the_system.cpp)
add_dependencies(architecture_tests uses_the_system)
set(core "")
foreach(module source parser engine compiler session analysis output stdlib)
    string(APPEND core " '$<TARGET_FILE:simrun_${module}>'")
endforeach()
set_source_files_properties(architecture/symbols_test.cpp PROPERTIES COMPILE_DEFINITIONS
    "SIMRUN_NM=\"${CMAKE_NM}\";SIMRUN_CORE_LIBRARIES=\"${core}\";SIMRUN_SAMPLE_LIBRARY=\"'$<TARGET_FILE:uses_the_system>'\"")

# A sanitizer would have nothing to run in these.
if(NOT SIMRUN_SANITIZE)
    # The benchmark builds its own copy. This one is for the compiler's warnings and the linter.
    add_executable(baseline bench/baseline.cpp)
    add_dependencies(tests baseline)
    # What stands in for Linux's own calls on macOS compiles here too.
    set(platform ${PROJECT_SOURCE_DIR}/interpreter/apps/platform)
    add_library(other_unix OBJECT ${platform}/other_unix/other_unix.cpp ${platform}/counted/counted_memory.cpp)
    target_link_libraries(other_unix PRIVATE simrun_common)
    add_dependencies(tests other_unix)
    add_subdirectory(install)
    add_subdirectory(fuzz)
endif()
