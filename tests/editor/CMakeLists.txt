# The page in Chromium, on the real command. `./run test` installs Playwright.
set(playwright "${PROJECT_SOURCE_DIR}/node_modules/@playwright/test/cli.js")
find_program(SINEW_NODE NAMES node nodejs)
mark_as_advanced(SINEW_NODE)
if(NOT SINEW_HAS_EDITOR OR NOT SINEW_BUILD_TOOLS OR CMAKE_CROSSCOMPILING)
  return()
elseif(NOT SINEW_NODE OR NOT EXISTS "${playwright}")
  message(STATUS "sinew: without `npm ci` in the source folder, so the editor's page is not tested")
  return()
endif()
add_test(NAME editor.page COMMAND "${SINEW_NODE}" "${playwright}" test --config "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(editor.page PROPERTIES
  LABELS editor RUN_SERIAL ON ENVIRONMENT "SINEW_BUILD_DIR=${PROJECT_BINARY_DIR}")
