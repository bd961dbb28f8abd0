set(names flashlight keypad crowd shooter own_rule)
if(SINEW_HAS_EDITOR)
  list(APPEND names live)
endif()
foreach(name IN LISTS names)
  add_executable(example_${name} ${name}.c)
  sinew_target_options(example_${name})
  target_link_libraries(example_${name} PRIVATE sinew::sinew)
  # The empty generator expression stops generators with several configurations from adding a folder for each.
  set_target_properties(example_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples$<0:>")
endforeach()

if(SINEW_HAS_EDITOR)
  target_link_libraries(example_live PRIVATE sinew::live)
  target_compile_definitions(example_live PRIVATE _POSIX_C_SOURCE=200809L)
endif()

# ThreadSanitizer cannot see how an OpenMP library joins its threads, and would report races that are none.
if(NOT CMAKE_C_FLAGS MATCHES "sanitize=thread")
  find_package(OpenMP QUIET COMPONENTS C)
endif()
if(TARGET OpenMP::OpenMP_C)
  target_link_libraries(example_crowd PRIVATE OpenMP::OpenMP_C)
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(example_crowd PRIVATE -Wno-unknown-pragmas)
endif()

if(SINEW_BUILD_PLAY)
  add_subdirectory(play play_parts) # in the build folder, `play` is the program
endif()
