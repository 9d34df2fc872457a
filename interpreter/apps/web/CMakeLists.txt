# The workbench's WebAssembly module. `./dev web` builds it, and then the page around it.
simrun_module(web module options stdlib)
simrun_compile_with(cold web)

if(NOT EMSCRIPTEN)
    # Here it is only for the linter.
    set_target_properties(simrun_web PROPERTIES EXCLUDE_FROM_ALL ON)
    target_sources(simrun_web PRIVATE module/main.cpp)
    return()
endif()

target_sources(simrun_web PRIVATE ../platform/file_kinds.cpp ../platform/posix/encodings.cpp)
add_executable(simrun module/main.cpp)
target_link_libraries(simrun PRIVATE simrun_web)
set_target_properties(simrun PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} SUFFIX .cjs)
target_link_options(simrun PRIVATE -fwasm-exceptions -Wno-version-check --no-entry
    -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm
    -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sALLOW_TABLE_GROWTH
    -sEXPORTED_FUNCTIONS=_simrun_open,_simrun_request_room,_simrun_answer,_simrun_answer_size
    -sEXPORTED_RUNTIME_METHODS=HEAPU8,addFunction,UTF8ToString,stringToNewUTF8)
