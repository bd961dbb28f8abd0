# Reading FBX and BVH, for the command.
if(SINEW_HAS_ASSIMP)
  add_library(sinew_mocap STATIC bvh.c guard.c join.c kind.c looks.c meshes.c morph_keys.c node_keys.c nodes.c
    quirks.c read.c space.c take_names.c takes.c)
  target_link_libraries(sinew_mocap PRIVATE sinew::assimp)
else()
  add_library(sinew_mocap STATIC absent.c kind.c)
endif()
sinew_target_options(sinew_mocap)
target_compile_definitions(sinew_mocap PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(sinew_mocap PUBLIC sinew_export)
