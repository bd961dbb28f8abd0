add_library(sinew_test_packing STATIC packing.c)
sinew_target_options(sinew_test_packing)
target_link_libraries(sinew_test_packing PUBLIC sinew_test_support sinew_export)

get_directory_property(programs DIRECTORY .. BUILDSYSTEM_TARGETS)
list(FILTER programs INCLUDE REGEX "^packs\\.")
foreach(program IN LISTS programs)
  target_link_libraries(${program} PRIVATE sinew_test_packing)
endforeach()
