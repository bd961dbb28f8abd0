# The heap is watched through the linker's --wrap.
add_library(sinew_test_heap STATIC heap.c)
sinew_target_options(sinew_test_heap)
target_link_libraries(sinew_test_heap PUBLIC sinew_test_support)
foreach(function malloc calloc realloc strdup realpath free)
  target_link_options(sinew_test_heap INTERFACE LINKER:--wrap=${function})
endforeach()

target_link_libraries(failure.library PRIVATE sinew_test_heap sinew_export)
if(TARGET sinew_lua_host)
  target_link_libraries(failure.library PRIVATE sinew_lua_host)
  target_compile_definitions(failure.library PRIVATE SINEW_HAS_LUA)
endif()

target_sources(failure.commands PRIVATE running.c)
target_link_libraries(failure.commands PRIVATE sinew_test_heap sinew_commands sinew_test_engine_files)
target_compile_definitions(failure.commands PRIVATE $<$<BOOL:${SINEW_HAS_ASSIMP}>:SINEW_HAS_ASSIMP>)
