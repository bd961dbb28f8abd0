add_library(sinew_test_scenes STATIC same_scene.c)
sinew_target_options(sinew_test_scenes)
target_link_libraries(sinew_test_scenes PUBLIC sinew_test_support sinew_export)

foreach(program gltf_write gltf_write_assets mannequin_file)
  target_link_libraries(tools.${program} PRIVATE sinew_test_scenes)
endforeach()

add_dependencies(tools.mannequin_file make_mannequin)
target_compile_definitions(tools.mannequin_file PRIVATE MAKE_MANNEQUIN="$<TARGET_FILE:make_mannequin>")
