# Shared, so that its users need neither fmt nor the compiler that built it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(simrun_shared SHARED ${sources})
add_library(simrun::simrun ALIAS simrun_shared)
target_link_libraries(simrun_shared PRIVATE simrun_platform simrun_stdlib)
target_sources(simrun_shared PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/simrun/simrun.hpp)
target_compile_features(simrun_shared PUBLIC cxx_std_20)
# A minor release may add a field to a public struct, so programs must then be rebuilt.
set_target_properties(simrun_shared PROPERTIES
    OUTPUT_NAME simrun EXPORT_NAME simrun
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/simrun)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(simrunConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS simrun_shared EXPORT simrun FILE_SET HEADERS INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT simrun NAMESPACE simrun:: FILE simrunConfig.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/simrunConfigVersion.cmake DESTINATION ${package_folder})
