add_library(sinew_test_bodies STATIC body.c pairing.c)
sinew_target_options(sinew_test_bodies)
target_link_libraries(sinew_test_bodies PUBLIC sinew_test_support)

foreach(program characters schemes)
  target_link_libraries(retarget.${program} PRIVATE sinew_test_bodies)
endforeach()
