# The test builds its own copy, against the installed library. This one is for the compiler's warnings and the linter.
add_executable(haulage ${PROJECT_SOURCE_DIR}/examples/library/haulage.cpp)
target_link_libraries(haulage PRIVATE simrun::simrun)
add_dependencies(tests haulage shell_files)

add_test(NAME install COMMAND python3 -B -m unittest discover --pattern *_test.py
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(install PROPERTIES ENVIRONMENT SIMRUN_BUILD=${PROJECT_BINARY_DIR})
