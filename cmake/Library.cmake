file(GLOB sinew_sources CONFIGURE_DEPENDS
  src/base/*.c src/math/*.c src/kernels/*.c src/model/*.c src/animator/*.c src/retarget/*.c
  src/formats/*.c src/locomotion/*.c rules/*.c)

add_library(sinew STATIC ${sinew_sources})
add_library(sinew::sinew ALIAS sinew)
sinew_target_options(sinew)
target_include_directories(sinew PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_include_directories(sinew BEFORE PRIVATE src)
target_link_libraries(sinew PRIVATE ${SINEW_LIBRARIES} $<BUILD_INTERFACE:sinew::cglm>)
target_compile_definitions(sinew PRIVATE $<$<BOOL:${SINEW_HAS_MESHOPT}>:SINEW_HAS_MESHOPT>)

# The kernels are one source compiled several times, so they cannot share a unity build. Link-time
# optimisation would inline our arithmetic into code with the game's floating-point rules.
set_target_properties(sinew PROPERTIES
  POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF INTERPROCEDURAL_OPTIMIZATION OFF)

if(MSVC)
  if(SINEW_IS_X86_64)
    set_source_files_properties(src/kernels/avx2.c PROPERTIES COMPILE_OPTIONS /arch:AVX2)
  endif()
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(sinew PRIVATE -fno-lto $<$<BOOL:${SINEW_ALWAYS_OPTIMIZE}>:-O3>)
  if(SINEW_IS_X86_64)
    # Under a game's -march, cglm and GCC's vectoriser would fuse even with contraction off.
    target_compile_options(sinew PRIVATE -mno-fma -mno-fma4 -mno-avx512f -mfpmath=sse)
    set_source_files_properties(src/kernels/avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
  endif()
endif()

# What code that reaches into the library's internal headers links to.
add_library(sinew_internal INTERFACE)
target_include_directories(sinew_internal INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(sinew_internal INTERFACE sinew ${SINEW_LIBRARIES} sinew::cglm)
target_compile_definitions(sinew_internal INTERFACE $<$<BOOL:${SINEW_HAS_MESHOPT}>:SINEW_HAS_MESHOPT>)
