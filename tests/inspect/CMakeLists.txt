add_library(sinew_test_looking STATIC EXCLUDE_FROM_ALL looking.c)
sinew_target_options(sinew_test_looking)
target_link_libraries(sinew_test_looking PUBLIC sinew_test_support sinew_inspect)

get_directory_property(programs DIRECTORY .. BUILDSYSTEM_TARGETS)
list(FILTER programs INCLUDE REGEX "^inspect\\.")
foreach(program IN LISTS programs)
  target_link_libraries(${program} PRIVATE sinew_test_looking)
endforeach()
