# As part of another project sinew builds its library alone, and leaves that project's settings as they are.
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(SINEW_IS_TOP_LEVEL ON)
  set(SINEW_IS_EMBEDDED OFF)
else()
  set(SINEW_IS_TOP_LEVEL OFF)
  set(SINEW_IS_EMBEDDED ON)
endif()

option(SINEW_BUILD_TOOLS "Build the sinew command, the programs in tools and the examples" ${SINEW_IS_TOP_LEVEL})
option(SINEW_BUILD_PLAY "With the tools, build the playable example if SDL2 and OpenGL are found" ON)
option(SINEW_BUILD_TESTS "Build the tests" ${SINEW_IS_TOP_LEVEL})
option(SINEW_BUILD_BENCH "Build the benchmark" ${SINEW_IS_TOP_LEVEL})
option(SINEW_INSTALL "Add the rules that install sinew" ${SINEW_IS_TOP_LEVEL})
option(SINEW_ALWAYS_OPTIMIZE "Optimise the library whatever the build type" ${SINEW_IS_EMBEDDED})
option(SINEW_HIDE_INTERNALS "Make the static library one object whose internal symbols are local" ON)
option(SINEW_WERROR "Treat warnings as errors" OFF)
set(SINEW_MESHOPT AUTO CACHE STRING "Read compressed glTF buffers with meshoptimizer: ON, OFF, or AUTO for where it is found")
set(SINEW_ASSIMP AUTO CACHE STRING "Import FBX and BVH with assimp: ON, OFF, or AUTO for where it is found")
if(SINEW_IS_TOP_LEVEL)
  set(extras_default AUTO)
else()
  set(extras_default OFF)
endif()
set(SINEW_LUA ${extras_default} CACHE STRING "Build the Lua binding: ON, OFF, or AUTO for where Lua 5.4 is found")
set(SINEW_EDITOR ${extras_default} CACHE STRING
  "Build the live link and the editor: ON, OFF, or AUTO for where CivetWeb and npm are found")
set(SINEW_EDITOR_PAGE "" CACHE PATH "A folder with editor.js and editor.css, to use instead of building them with npm")

# Not an option, as the cache would then stop it from following BUILD_SHARED_LIBS.
if(NOT DEFINED SINEW_SHARED)
  set(SINEW_SHARED ${BUILD_SHARED_LIBS})
endif()

if(SINEW_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(CMAKE_OSX_ARCHITECTURES STREQUAL "x86_64" OR
   (NOT CMAKE_OSX_ARCHITECTURES AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$"))
  set(SINEW_IS_X86_64 ON)
else()
  set(SINEW_IS_X86_64 OFF)
endif()

# Gives one of our own targets the project's language level, warnings and floating-point rules.
function(sinew_target_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MINGW)
    # C99's printf rather than msvcrt's, and a longjmp that unwinds nothing, as on other systems.
    target_compile_definitions(${target} PRIVATE __USE_MINGW_ANSI_STDIO=1 __USE_MINGW_SETJMP_NON_SEH)
  endif()
  if(CMAKE_C_COMPILER_ID STREQUAL "TinyCC")
    target_compile_definitions(${target} PRIVATE FLT_DECIMAL_DIG=9) # which its float.h lacks
  elseif(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # Fused or reordered arithmetic would give other bits on other processors, so a game's own flags are
    # overridden. Without errno a square root is one instruction.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    # GCC 12 drops the rounding of neighbouring doubles to floats and back when it vectorises straight code.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
    if(SINEW_IS_EMBEDDED AND NOT SINEW_WERROR)
      # A game's choice of warnings, which may be errors, is meant for its own code.
      target_compile_options(${target} PRIVATE -w)
    else()
      target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
        $<$<BOOL:${SINEW_WERROR}>:-Werror>)
      if(MINGW)
        # Its isfinite and signbit set this off for every double.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
      endif()
    endif()
  endif()
endfunction()
