add_library(sinew_test_hiking STATIC hiking.c)
sinew_target_options(sinew_test_hiking)
target_link_libraries(sinew_test_hiking PUBLIC sinew_test_support)

foreach(program mannequin quaternius)
  target_link_libraries(locomotion.${program} PRIVATE sinew_test_hiking)
endforeach()
