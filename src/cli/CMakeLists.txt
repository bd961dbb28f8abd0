include(GNUInstallDirs)

# All but its main function, so that tests can run it within their own process.
file(GLOB cli_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(REMOVE_ITEM cli_sources main.c)
add_library(sinew_commands STATIC ${cli_sources})
sinew_target_options(sinew_commands)
target_compile_definitions(sinew_commands PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(sinew_commands PUBLIC sinew_import sinew_inspect sinew_mocap sinew_render sinew_sweep)
if(SINEW_HAS_EDITOR)
  target_link_libraries(sinew_commands PUBLIC sinew_live_internal)
  target_compile_definitions(sinew_commands PUBLIC SINEW_HAS_EDITOR)
endif()

add_executable(sinew_cli main.c)
sinew_target_options(sinew_cli)
target_link_libraries(sinew_cli PRIVATE sinew_commands)
# The empty generator expression stops generators with several configurations from adding a folder for each.
set_target_properties(sinew_cli PROPERTIES
  OUTPUT_NAME sinew RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}$<0:>")
install(TARGETS sinew_cli RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
