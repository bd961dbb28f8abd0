if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_executable(package.game game/main.c)
sinew_target_options(package.game)
target_link_libraries(package.game PRIVATE sinew)

set(ways headers fetch fetch_flags)
if(SINEW_INSTALL)
  list(APPEND ways find_package pkg_config)
endif()
foreach(way IN LISTS ways)
  add_test(NAME package.${way} COMMAND "${CMAKE_COMMAND}" -E env
    "CMAKE=${CMAKE_COMMAND}" "CC=${CMAKE_C_COMPILER}" "CFLAGS=${CMAKE_C_FLAGS}"
    bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" ${way} "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" $<TARGET_FILE:package.game>)
  set_tests_properties(package.${way} PROPERTIES LABELS package)
endforeach()
# The longest test of all starts first.
set_tests_properties(package.fetch PROPERTIES COST 100)
