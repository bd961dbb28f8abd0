# The editor's page, as arrays of bytes for the live link to serve.
if(SINEW_EDITOR_PAGE)
  set(page "${SINEW_EDITOR_PAGE}")
else()
  set(page "${CMAKE_CURRENT_BINARY_DIR}/page")
  # npm works on copies, so that the sources may be read-only.
  set(copy "${CMAKE_CURRENT_BINARY_DIR}/npm")
  set(manifests "${PROJECT_SOURCE_DIR}/package.json" "${PROJECT_SOURCE_DIR}/package-lock.json")
  add_custom_command(OUTPUT "${copy}/installed"
    COMMAND ${CMAKE_COMMAND} -E copy ${manifests} "${copy}"
    COMMAND "${SINEW_NPM}" ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
    COMMAND ${CMAKE_COMMAND} -E touch installed
    DEPENDS ${manifests} WORKING_DIRECTORY "${copy}" COMMENT "Installing the editor's packages" VERBATIM)
  file(MAKE_DIRECTORY "${copy}")

  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS *.ts *.tsx *.css)
  add_custom_command(OUTPUT "${page}/editor.js" "${page}/editor.css"
    COMMAND ${CMAKE_COMMAND} -E rm -rf src
    COMMAND ${CMAKE_COMMAND} -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}" src/editor
    COMMAND "${SINEW_NPM}" run --silent build -- --outDir "${page}"
    DEPENDS "${copy}/installed" ${page_sources} WORKING_DIRECTORY "${copy}"
    COMMENT "Building the editor's page" VERBATIM)
endif()

add_custom_command(OUTPUT page.c
  COMMAND ${CMAKE_COMMAND} "-DPAGE=${page}" -P "${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake"
  DEPENDS "${page}/editor.js" "${page}/editor.css" Embed.cmake VERBATIM)
add_library(sinew_editor_page OBJECT "${CMAKE_CURRENT_BINARY_DIR}/page.c")
sinew_target_options(sinew_editor_page)
target_include_directories(sinew_editor_page PUBLIC ..)
set_target_properties(sinew_editor_page PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
