file(GLOB sinew_sources CONFIGURE_DEPENDS
  src/base/*.c src/math/*.c src/kernels/*.c src/model/*.c src/animator/*.c src/retarget/*.c
  src/formats/*.c src/locomotion/*.c src/custom/*.c src/reload/*.c rules/*.c)

# The sources are compiled once, here. Code that reaches into the internal headers links to this.
add_library(sinew_internal STATIC ${sinew_sources})
sinew_target_options(sinew_internal)
target_include_directories(sinew_internal BEFORE PUBLIC src include)
target_link_libraries(sinew_internal PUBLIC ${SINEW_LIBRARIES} sinew::cglm)
target_compile_definitions(sinew_internal PUBLIC $<$<BOOL:${SINEW_HAS_MESHOPT}>:SINEW_HAS_MESHOPT>
  PRIVATE $<$<BOOL:${SINEW_SHARED}>:SINEW_BUILDING_SHARED>)
# A program takes the objects themselves. If a part of it links to `sinew` too, it still has just one copy.
target_sources(sinew_internal INTERFACE
  "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:$<TARGET_OBJECTS:sinew_internal>>")

# The kernels are one source compiled several times, so they cannot share a unity build. Link-time
# optimisation would inline our arithmetic into code with the game's floating-point rules.
set_target_properties(sinew_internal PROPERTIES
  POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden UNITY_BUILD OFF INTERPROCEDURAL_OPTIMIZATION OFF)

if(MSVC)
  if(SINEW_IS_X86_64)
    set_source_files_properties(src/kernels/avx2.c PROPERTIES COMPILE_OPTIONS /arch:AVX2)
  endif()
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(sinew_internal PRIVATE -fno-lto $<$<BOOL:${SINEW_ALWAYS_OPTIMIZE}>:-O3>)
  if(SINEW_IS_X86_64)
    # Under a game's -march, cglm and GCC's vectoriser would fuse even with contraction off.
    target_compile_options(sinew_internal PRIVATE -mno-fma -mno-fma4 -mno-avx512f -mfpmath=sse)
    set(avx2_option -mavx2)
    if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
      # GCC aligns Windows' stack to 16 bytes, yet spills AVX registers as if to 32 (its bug 54412).
      include(CheckCCompilerFlag)
      check_c_compiler_flag(-Wa,-muse-unaligned-vector-move SINEW_HAS_UNALIGNED_MOVES)
      if(SINEW_HAS_UNALIGNED_MOVES)
        target_compile_options(sinew_internal PRIVATE -Wa,-muse-unaligned-vector-move)
      else()
        message(STATUS "sinew: without AVX2, which under MinGW's GCC needs binutils 2.38")
        set(avx2_option -mno-avx)
      endif()
      # Otherwise data is reached through global ".refptr" symbols, which cannot be made local.
      target_compile_options(sinew_internal PRIVATE -mcmodel=small)
    endif()
    set_source_files_properties(src/kernels/avx2.c PROPERTIES COMPILE_OPTIONS ${avx2_option})
  endif()
endif()

# After building a static library. `kept` is a pattern of the symbols that stay global, or empty for all but sn_.
function(sinew_hide_internals target kept)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM COMMAND "${CMAKE_COMMAND}"
    "-DARCHIVE=$<TARGET_FILE:${target}>" "-DKEPT=${kept}" "-DLINKER=${CMAKE_LINKER}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
    "-DAR=${CMAKE_AR}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/HideInternals.cmake")
endfunction()

# What a game links to: the same objects, with only the public API showing.
if(SINEW_SHARED)
  add_library(sinew SHARED $<TARGET_OBJECTS:sinew_internal>)
  # Later releases keep the interface, so the soname stays.
  set_target_properties(sinew PROPERTIES VERSION ${SINEW_VERSION} SOVERSION 0)
  target_compile_definitions(sinew INTERFACE SINEW_SHARED)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # Calls within the library stay direct, and a static dependency is not passed on.
    target_link_options(sinew PRIVATE LINKER:-Bsymbolic-functions LINKER:--exclude-libs,ALL)
  endif()
else()
  add_library(sinew STATIC $<TARGET_OBJECTS:sinew_internal>)
  if(SINEW_HIDE_INTERNALS AND CMAKE_OBJCOPY AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND
     (CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR MINGW) AND NOT EMSCRIPTEN)
    sinew_hide_internals(sinew "")
    set(SINEW_INTERNALS_ARE_HIDDEN ON)
  endif()
endif()
add_library(sinew::sinew ALIAS sinew)
add_dependencies(sinew sinew_internal)
set_target_properties(sinew PROPERTIES LINKER_LANGUAGE C INTERPROCEDURAL_OPTIMIZATION OFF)
target_include_directories(sinew PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(sinew PRIVATE ${SINEW_LIBRARIES})
