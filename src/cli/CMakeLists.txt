include(GNUInstallDirs)

file(GLOB cli_sources CONFIGURE_DEPENDS *.c)
add_executable(sinew_cli ${cli_sources})
sinew_target_options(sinew_cli)
target_compile_definitions(sinew_cli PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(sinew_cli PRIVATE sinew_import sinew_inspect sinew_mocap sinew_render sinew_sweep)
if(SINEW_HAS_EDITOR)
  target_link_libraries(sinew_cli PRIVATE sinew_live_internal)
  target_compile_definitions(sinew_cli PRIVATE SINEW_HAS_EDITOR)
endif()
# The empty generator expression stops generators with several configurations from adding a folder for each.
set_target_properties(sinew_cli PROPERTIES
  OUTPUT_NAME sinew RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}$<0:>")
install(TARGETS sinew_cli RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
