add_executable(fill_template main.cpp)
target_link_libraries(fill_template PRIVATE simrun_cli simrun_stdlib CLI11::CLI11)
target_compile_definitions(fill_template PRIVATE SIMRUN_VERSION="${PROJECT_VERSION}")
# It runs for a moment, and only during the build.
target_compile_options(fill_template PRIVATE -O0)

set(files simrun.1 simrun.bash simrun.zsh simrun.fish)
foreach(file IN LISTS files)
    add_custom_command(OUTPUT ${file} COMMAND fill_template ${CMAKE_CURRENT_SOURCE_DIR}/${file}.in > ${file}
        DEPENDS fill_template ${file}.in VERBATIM)
endforeach()
add_custom_target(shell_files ALL DEPENDS ${files})

set(made ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${made}/simrun.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/simrun.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME simrun)
install(FILES ${made}/simrun.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh looks in the first under /usr/local, but in the second under /usr.
foreach(folder IN ITEMS site-functions vendor-completions)
    install(FILES ${made}/simrun.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _simrun)
endforeach()
