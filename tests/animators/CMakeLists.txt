add_library(sinew_test_characters STATIC character.c checks.c player.c shooter_checks.c)
sinew_target_options(sinew_test_characters)
target_link_libraries(sinew_test_characters PUBLIC sinew_test_support)

foreach(program mannequin flashlight keypad sentry quaternius shooter quaternius_shooter)
  target_link_libraries(animators.${program} PRIVATE sinew_test_characters)
endforeach()
