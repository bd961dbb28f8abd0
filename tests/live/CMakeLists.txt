add_library(sinew_test_live STATIC browser.c studio.c)
sinew_target_options(sinew_test_live)
target_link_libraries(sinew_test_live PUBLIC sinew_test_command sinew_live_internal)

get_directory_property(programs DIRECTORY .. BUILDSYSTEM_TARGETS)
list(FILTER programs INCLUDE REGEX "^live\\.")
foreach(program IN LISTS programs)
  target_link_libraries(${program} PRIVATE sinew_test_live)
endforeach()
add_dependencies(live.command example_live)

if(SINEW_INSTALL)
  add_test(NAME package.live COMMAND "${CMAKE_COMMAND}" -E env
    "CMAKE=${CMAKE_COMMAND}" "CC=${CMAKE_C_COMPILER}" "CFLAGS=${CMAKE_C_FLAGS}"
    bash "${CMAKE_CURRENT_SOURCE_DIR}/installed.sh" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
  set_tests_properties(package.live PROPERTIES LABELS package)
endif()

add_executable(live_costs costs.c)
sinew_target_options(live_costs)
target_link_libraries(live_costs PRIVATE sinew_test_live)
