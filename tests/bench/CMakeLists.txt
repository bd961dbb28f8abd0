set(SINEW_OZZ_DIR "" CACHE PATH "A built ozz-animation 0.16 for the benchmark to compare with")

add_executable(sinew_bench growth.c loading.c made_up.c main.c measure.c options.c report.c scaling.c setting.c
  shooter.c sinew_side.c versus.c workloads.c ../animators/player.c)
sinew_target_options(sinew_bench)
set_target_properties(sinew_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(sinew_bench PRIVATE ..)
target_link_libraries(sinew_bench PRIVATE sinew_export)
target_compile_definitions(sinew_bench PRIVATE _XOPEN_SOURCE=700 SINEW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

find_package(OpenMP QUIET COMPONENTS C)
if(OpenMP_C_FOUND)
  target_link_libraries(sinew_bench PRIVATE OpenMP::OpenMP_C)
endif()

if(SINEW_OZZ_DIR)
  include(FindOzz.cmake)
  sinew_find_ozz("${SINEW_OZZ_DIR}")

  # Not under sinew's floating-point rules: ozz's inline arithmetic may fuse.
  add_library(sinew_bench_ozz OBJECT ozz_import.cpp ozz_side.cpp)
  set_target_properties(sinew_bench_ozz PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
  target_compile_options(sinew_bench_ozz PRIVATE
    -ffp-contract=fast -Wall -Wextra -Wshadow $<$<BOOL:${SINEW_WERROR}>:-Werror>)
  if(SINEW_IS_X86_64)
    target_compile_options(sinew_bench_ozz PRIVATE -mavx2 -mfma)
  endif()
  target_include_directories(sinew_bench_ozz SYSTEM PRIVATE "${ozz_include_dir}")
  target_link_libraries(sinew_bench_ozz PRIVATE sinew_internal PUBLIC ${ozz_libraries})

  target_link_libraries(sinew_bench PRIVATE sinew_bench_ozz)
  target_compile_definitions(sinew_bench PRIVATE BENCH_HAS_OZZ)
else()
  message(STATUS "sinew: the benchmark times sinew alone, as there is no SINEW_OZZ_DIR")
endif()

if(SINEW_BUILD_TESTS)
  add_test(NAME bench.runs COMMAND sinew_bench --characters 20 --seconds 0 --json)
  add_test(NAME bench.growth COMMAND sinew_bench --workload growth --seconds 0)
  set_tests_properties(bench.runs bench.growth PROPERTIES SKIP_RETURN_CODE 77)
  if(SINEW_OZZ_DIR)
    # The two libraries compress differently, so they never agree exactly.
    add_test(NAME bench.notices_a_mismatch COMMAND sinew_bench --characters 1 --seconds 0 --tolerance 0)
    set_tests_properties(bench.notices_a_mismatch PROPERTIES SKIP_RETURN_CODE 77 PASS_REGULAR_EXPRESSION "mm is the limit")
  endif()
endif()
