# These need the example, and a screen of their own, so their sources are not named test_*.c.
if(NOT TARGET example_play)
  add_test(NAME play.example COMMAND ${CMAKE_COMMAND} -E echo "skipped: the playable example is not built")
  set_tests_properties(play.example PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

add_executable(play.example example.c replays.c skinning.c)
sinew_target_options(play.example)
target_link_libraries(play.example PRIVATE sinew_test_command play_parts)
add_dependencies(play.example example_play)
add_test(NAME play.example COMMAND sh -c [[
  command -v xvfb-run >/dev/null || { echo "skipped: there is no xvfb-run"; exit 77; }
  exec xvfb-run --auto-servernum --server-args "-screen 0 640x480x24 -nolisten tcp -noreset" "$0"
  ]] $<TARGET_FILE:play.example>)
set_tests_properties(play.example PROPERTIES
  SKIP_RETURN_CODE 77 ENVIRONMENT "LIBGL_ALWAYS_SOFTWARE=1;SDL_VIDEODRIVER=x11")
