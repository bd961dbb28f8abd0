find_package(SDL2 CONFIG QUIET)
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL QUIET)
if(NOT TARGET SDL2::SDL2 OR NOT TARGET OpenGL::GL)
  message(STATUS "sinew: without SDL2 and OpenGL (libsdl2-dev and libgl-dev), so the playable example is left out")
  return()
endif()

# All but main, so that the tests can use it too.
add_library(play_parts STATIC game.c hero.c keypad.c meshes.c renderer.c script.c shaders.c shapes.c window.c world.c)
sinew_target_options(play_parts)
target_include_directories(play_parts INTERFACE ..)
target_link_libraries(play_parts PUBLIC sinew::sinew sinew::cglm SDL2::SDL2 OpenGL::GL)

add_executable(example_play main.c)
sinew_target_options(example_play)
target_link_libraries(example_play PRIVATE play_parts)
target_compile_definitions(example_play PRIVATE ANIMATOR_FOLDER="${PROJECT_SOURCE_DIR}/animators")
set_target_properties(example_play PROPERTIES
  OUTPUT_NAME play RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples$<0:>")
