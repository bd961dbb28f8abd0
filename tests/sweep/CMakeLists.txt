add_library(sinew_test_findings STATIC findings.c)
sinew_target_options(sinew_test_findings)
target_link_libraries(sinew_test_findings PUBLIC sinew_test_support sinew_sweep)

foreach(program pops showing gaps loops goals running random)
  target_link_libraries(sweep.${program} PRIVATE sinew_test_findings)
endforeach()
