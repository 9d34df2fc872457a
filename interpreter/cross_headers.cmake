# A build for another system uses the libraries as headers alone, from this machine. They are linked into a folder of
# their own, so that the headers of this machine's C library stay out.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})

function(simrun_header_library target header)
    cmake_path(GET header PARENT_PATH folder)
    find_path(${folder}_INCLUDE_DIR ${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
        NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${${folder}_INCLUDE_DIR}/${folder} ${headers}/${folder} SYMBOLIC)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${headers})
endfunction()

simrun_header_library(Boost::headers boost/version.hpp)
simrun_header_library(CLI11::CLI11 CLI/CLI.hpp)
simrun_header_library(FastFloat::fast_float fast_float/fast_float.h)
simrun_header_library(fmt::fmt-header-only fmt/format.h)
simrun_header_library(nlohmann_json::nlohmann_json nlohmann/json.hpp)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)
