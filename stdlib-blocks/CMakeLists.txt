simrun_room(blocks . compile)
target_include_directories(simrun_blocks PUBLIC ${PROJECT_SOURCE_DIR})
