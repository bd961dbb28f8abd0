if(NOT EMSCRIPTEN AND (SINEW_SHARED OR SINEW_INTERNALS_ARE_HIDDEN))
  add_test(NAME package.exports COMMAND "${CMAKE_COMMAND}" -E env "NM=${CMAKE_NM}" "OBJDUMP=${CMAKE_OBJDUMP}"
    bash "${CMAKE_CURRENT_SOURCE_DIR}/exports.sh" $<TARGET_FILE:sinew>)
  set_tests_properties(package.exports PROPERTIES LABELS package)
  if(TARGET sinew_live AND NOT WIN32)
    add_test(NAME package.live_exports COMMAND "${CMAKE_COMMAND}" -E env "NM=${CMAKE_NM}"
      bash "${CMAKE_CURRENT_SOURCE_DIR}/exports.sh" $<TARGET_FILE:sinew_live>)
    set_tests_properties(package.live_exports PROPERTIES LABELS package)
  endif()
endif()

add_executable(package.game game/main.c)
sinew_target_options(package.game)
target_link_libraries(package.game PRIVATE sinew)

if(CMAKE_CROSSCOMPILING)
  # The game has no manifest, so on Windows this name is outside its code page.
  file(READ game/hero.json hero)
  string(REPLACE mannequin.glb "héros 英雄.glb" hero "${hero}")
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/hero.json" "${hero}")
  configure_file("${PROJECT_SOURCE_DIR}/animators/mannequin.glb" "héros 英雄.glb" COPYONLY)
  add_test(NAME package.game COMMAND package.game)
  set_tests_properties(package.game PROPERTIES ENVIRONMENT "WINEPATH=${PROJECT_BINARY_DIR}")
  return()
endif()

add_test(NAME package.interface COMMAND sh -c "command -v python3 >/dev/null || exit 77; exec python3 \"$0\" clang"
  "${CMAKE_CURRENT_SOURCE_DIR}/interface.py")
set_tests_properties(package.interface PROPERTIES LABELS package SKIP_RETURN_CODE 77)

set(ways headers fetch fetch_flags)
if(SINEW_INSTALL)
  list(APPEND ways find_package pkg_config)
  if(SINEW_BUILD_TOOLS AND SINEW_IS_TOP_LEVEL)
    list(APPEND ways archive)
  endif()
endif()
foreach(way IN LISTS ways)
  add_test(NAME package.${way} COMMAND "${CMAKE_COMMAND}" -E env
    "CMAKE=${CMAKE_COMMAND}" "CPACK=${CMAKE_CPACK_COMMAND}" "CC=${CMAKE_C_COMPILER}" "CFLAGS=${CMAKE_C_FLAGS}"
    bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" ${way} "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" $<TARGET_FILE:package.game>)
  set_tests_properties(package.${way} PROPERTIES LABELS package)
endforeach()
# The longest test of all starts first.
set_tests_properties(package.fetch PROPERTIES COST 100)
