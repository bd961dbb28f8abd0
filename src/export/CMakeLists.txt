# Writing files, which games do not need.
add_library(sinew_export STATIC bare_scene.c glb.c glb_mesh.c gltf_write.c pack.c pack_clips.c pack_descriptions.c
  pack_model.c pack_writer.c progress.c quote.c recording.c save.c)
sinew_target_options(sinew_export)
target_link_libraries(sinew_export PUBLIC sinew_internal)
