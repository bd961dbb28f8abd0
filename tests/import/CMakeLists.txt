add_library(sinew_test_engine_files STATIC EXCLUDE_FROM_ALL engine_files.c)
sinew_target_options(sinew_test_engine_files)
target_link_libraries(sinew_test_engine_files PUBLIC sinew_test_command)

foreach(program import.conversion import.faults)
  target_link_libraries(${program} PRIVATE sinew_test_engine_files)
endforeach()
