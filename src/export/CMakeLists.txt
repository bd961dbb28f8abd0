# The part that the live link needs too.
add_library(sinew_saving STATIC quote.c save.c system_posix.c system_windows.c)
sinew_target_options(sinew_saving)
target_link_libraries(sinew_saving PUBLIC sinew_internal)
target_compile_definitions(sinew_saving PRIVATE _XOPEN_SOURCE=700)
set_target_properties(sinew_saving PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

# Writing files, which games do not need.
add_library(sinew_export STATIC bare_scene.c glb.c glb_mesh.c gltf_write.c pack.c pack_clips.c pack_descriptions.c
  pack_model.c pack_writer.c progress.c recording.c)
sinew_target_options(sinew_export)
target_link_libraries(sinew_export PUBLIC sinew_saving)
target_compile_definitions(sinew_export PRIVATE _XOPEN_SOURCE=700)

# Each program that links to this takes its arguments and paths as UTF-8.
if(MSVC)
  set(manifest "${CMAKE_CURRENT_SOURCE_DIR}/utf8.manifest")
elseif(WIN32)
  set(manifest "${CMAKE_CURRENT_SOURCE_DIR}/utf8.rc")
endif()
if(WIN32)
  target_sources(sinew_export INTERFACE "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${manifest}>")
endif()
