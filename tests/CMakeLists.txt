add_custom_target(tests)

# One program per folder of tests, linked with the rooms that follow.
function(simrun_tests name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
        return()
    endif()
    list(TRANSFORM ARGN PREPEND simrun_ OUTPUT_VARIABLE rooms)
    add_executable(${name}_tests ${sources})
    target_include_directories(${name}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name}_tests PRIVATE ${rooms} GTest::gtest_main GTest::gmock)
    # Optimising GoogleTest's macros takes far longer than running them.
    target_compile_options(${name}_tests PRIVATE -O0)
    add_dependencies(tests ${name}_tests)
    add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()

simrun_tests(source unit/source platform)
simrun_tests(parser unit/parser parser)
simrun_tests(output unit/output output)
simrun_tests(engine unit/engine engine)
simrun_tests(stdlib unit/stdlib stdlib)

# The tests in these folders run the program itself.
function(simrun_program_tests folder)
    simrun_tests(${folder} ${folder} ${ARGN})
    target_sources(${folder}_tests PRIVATE support/program.cpp)
    target_compile_definitions(${folder}_tests PRIVATE
        SIMRUN_PROGRAM="$<TARGET_FILE:simrun>" SIMRUN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    add_dependencies(${folder}_tests simrun)
endfunction()

simrun_program_tests(models)
simrun_program_tests(laws)
target_link_libraries(laws_tests PRIVATE fmt::fmt)
simrun_program_tests(debugging)
simrun_program_tests(process)
simrun_program_tests(studies platform)
target_link_libraries(studies_tests PRIVATE nlohmann_json::nlohmann_json)
if(TARGET simrun-mpi AND MPIEXEC_EXECUTABLE)
    target_compile_definitions(studies_tests PRIVATE
        SIMRUN_MPI_PROGRAM="$<TARGET_FILE:simrun-mpi>" SIMRUN_MPIRUN="${MPIEXEC_EXECUTABLE}")
    add_dependencies(studies_tests simrun-mpi)
endif()
simrun_program_tests(pictures)

# The benchmark builds its own copy. This one is for the compiler's warnings and the linter.
add_executable(baseline bench/baseline.cpp)
add_dependencies(tests baseline)

simrun_tests(embedding embedding shared)
target_compile_definitions(embedding_tests PRIVATE SIMRUN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_subdirectory(install)
add_subdirectory(fuzz)
