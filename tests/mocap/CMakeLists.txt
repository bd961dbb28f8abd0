add_library(sinew_test_importing STATIC EXCLUDE_FROM_ALL importing.c)
sinew_target_options(sinew_test_importing)
target_link_libraries(sinew_test_importing PUBLIC sinew_test_command)
target_compile_definitions(sinew_test_importing PRIVATE HAS_ASSIMP=$<BOOL:${SINEW_HAS_ASSIMP}>)

foreach(program mocap.bvh mocap.fbx mocap.shared_files)
  target_link_libraries(${program} PRIVATE sinew_test_importing)
endforeach()
