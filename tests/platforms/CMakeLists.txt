if(WIN32 AND SINEW_BUILD_TOOLS AND CMAKE_CROSSCOMPILING)
  add_test(NAME platforms.command
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/command.sh" "${PROJECT_SOURCE_DIR}" $<TARGET_FILE:sinew_cli>)
endif()

# Whole builds for other platforms. Each takes minutes and every core, so they run only when asked for.
if(SINEW_IS_TOP_LEVEL AND SINEW_BUILD_TOOLS AND NOT CMAKE_CROSSCOMPILING)
  foreach(platform windows wasm plain)
    add_test(NAME platforms.${platform} CONFIGURATIONS all
      COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" ${platform} "${PROJECT_BINARY_DIR}/${platform}")
    set_tests_properties(platforms.${platform} PROPERTIES LABELS all SKIP_RETURN_CODE 77 RUN_SERIAL ON TIMEOUT 3600)
  endforeach()
endif()
