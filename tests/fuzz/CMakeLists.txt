add_library(sinew_fuzz_targets STATIC EXCLUDE_FROM_ALL
  command_targets.c exercise.c host.c input.c library_targets.c stock.c targets.c
  $<$<BOOL:${SINEW_HAS_EDITOR}>:live_target.c>)
sinew_target_options(sinew_fuzz_targets)
target_include_directories(sinew_fuzz_targets PUBLIC ..)
target_link_libraries(sinew_fuzz_targets PUBLIC sinew_commands)
target_compile_definitions(sinew_fuzz_targets PUBLIC _POSIX_C_SOURCE=200809L SINEW_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  PRIVATE $<$<BOOL:${SINEW_HAS_ASSIMP}>:SINEW_HAS_ASSIMP>)

# Every build compiles what libFuzzer calls, and that of `./run fuzz` links it.
add_library(sinew_fuzz_entry OBJECT EXCLUDE_FROM_ALL fuzzer.c json_mutation.c)
sinew_target_options(sinew_fuzz_entry)
target_link_libraries(sinew_fuzz_entry PUBLIC sinew_fuzz_targets)
if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE sinew_fuzz_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  # What the harness does is no news to the fuzzer.
  foreach(harness sinew_fuzz_targets sinew_fuzz_entry)
    target_compile_options(${harness} PRIVATE -fno-sanitize=fuzzer-no-link)
  endforeach()
endif()

target_sources(fuzz.replay PRIVATE dictionary.c seeds.c)
target_link_libraries(fuzz.replay PRIVATE sinew_fuzz_targets sinew_test_bodies sinew_test_engine_files)
add_dependencies(fuzz.replay sinew_fuzz_entry)
