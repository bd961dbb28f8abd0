cmake_minimum_required(VERSION 3.18)
project(sinew VERSION 0.1.0 DESCRIPTION "Skeletal animation driven by controllers, links and rules" LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" SINEW_IS_TOP_LEVEL)
option(SINEW_BUILD_TOOLS "Build the sinew command, the mannequin's maker and the examples" ${SINEW_IS_TOP_LEVEL})
option(SINEW_BUILD_TESTS "Build the tests and the benchmark" ${SINEW_IS_TOP_LEVEL})
option(SINEW_WERROR "Treat warnings as errors" OFF)

if(SINEW_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Options.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

if(SINEW_BUILD_TOOLS)
  foreach(folder src/render src/cli tools examples)
    if(EXISTS "${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt")
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()

if(SINEW_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
