include("${CMAKE_CURRENT_LIST_DIR}/FindDependency.cmake")

function(sinew_require name debian_package)
  if(NOT TARGET sinew::${name})
    message(FATAL_ERROR "sinew needs ${name}. Install it (${debian_package} on Debian and Ubuntu), "
      "or add the folder it is installed in to CMAKE_PREFIX_PATH.")
  endif()
endfunction()

sinew_find_cjson()
sinew_require(cjson libcjson-dev)
sinew_find_cglm()
sinew_require(cglm libcglm-dev)

if(SINEW_MESHOPT)
  sinew_find_meshoptimizer()
  if(NOT SINEW_MESHOPT STREQUAL "AUTO")
    sinew_require(meshoptimizer libmeshoptimizer-dev)
  endif()
endif()

# For the command alone.
if(SINEW_BUILD_TOOLS)
  sinew_find_dependency(expat PACKAGE expat TARGET expat::expat MODULE expat HEADER expat.h LIBRARY expat)
  sinew_require(expat libexpat1-dev)
endif()

# What the library links to.
set(SINEW_LIBRARIES sinew::cjson)
if(SINEW_MESHOPT AND TARGET sinew::meshoptimizer)
  set(SINEW_HAS_MESHOPT ON)
  list(APPEND SINEW_LIBRARIES sinew::meshoptimizer)
else()
  set(SINEW_HAS_MESHOPT OFF)
  message(STATUS "sinew: without meshoptimizer, so files with EXT_meshopt_compression are refused")
endif()
if(UNIX)
  list(APPEND SINEW_LIBRARIES m)
endif()
