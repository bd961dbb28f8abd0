add_subdirectory("${PROJECT_SOURCE_DIR}/src/export" "${PROJECT_BINARY_DIR}/src/export")

file(GLOB mannequin_sources CONFIGURE_DEPENDS mannequin/*.c)
add_executable(make_mannequin ${mannequin_sources})
sinew_target_options(make_mannequin)
target_link_libraries(make_mannequin PRIVATE sinew_export)
set_target_properties(make_mannequin PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

file(GLOB reference_sources CONFIGURE_DEPENDS reference/*.c)
add_executable(make_reference ${reference_sources})
sinew_target_options(make_reference)
target_link_libraries(make_reference PRIVATE sinew_internal)
set_target_properties(make_reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
