# For growth.py. See docs/limits.md.
add_executable(sinew_probe EXCLUDE_FROM_ALL probe.c)
sinew_target_options(sinew_probe)
target_link_libraries(sinew_probe PRIVATE sinew_internal)
set_target_properties(sinew_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
