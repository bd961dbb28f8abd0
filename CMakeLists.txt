cmake_minimum_required(VERSION 3.18...3.25)

# A VERSION here would become that of a parent project which has none, so it is read from the header.
project(sinew DESCRIPTION "Skeletal animation driven by controllers, links and rules" LANGUAGES C)
file(STRINGS include/sinew/types.h version_line REGEX "^#define SINEW_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" SINEW_VERSION "${version_line}")

include(cmake/Options.cmake)
# For ozz's side of the benchmark. Any later, and the folders that link to assimp would not know the language.
if(SINEW_BUILD_BENCH AND SINEW_OZZ_DIR)
  enable_language(CXX)
endif()
include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

if(SINEW_BUILD_TOOLS OR SINEW_BUILD_TESTS OR SINEW_BUILD_BENCH OR SINEW_HAS_EDITOR)
  add_subdirectory(src/export)
  add_subdirectory(src/inspect)
  add_subdirectory(src/sweep)
endif()

if(SINEW_HAS_EDITOR)
  add_subdirectory(src/editor)
  add_subdirectory(src/live)
endif()

if(SINEW_BUILD_TOOLS)
  foreach(folder src/import src/mocap src/render src/cli tools examples)
    add_subdirectory(${folder})
  endforeach()
endif()

if(SINEW_INSTALL)
  include(cmake/Install.cmake)
endif()

if(SINEW_LUA)
  add_subdirectory(src/lua)
endif()

if(SINEW_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(SINEW_BUILD_BENCH)
  add_subdirectory(tests/bench)
endif()
