cmake_minimum_required(VERSION 3.25)
project(haulage LANGUAGES CXX)

find_package(simrun 0.1 REQUIRED)
add_executable(haulage haulage.cpp)
target_link_libraries(haulage PRIVATE simrun::simrun)
