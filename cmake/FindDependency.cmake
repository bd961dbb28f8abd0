# Used by the build and by the installed package, so that both find a library in the same way.

# Defines the target sinew::<name> if the dependency is found: as a target that exists already, as a CMake
# package, or by a plain search with hints from pkg-config. Without LIBRARY only its headers are used.
function(sinew_find_dependency name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PACKAGE;TARGET;MODULE;HEADER;LIBRARY" "")
  if(TARGET sinew::${name})
    return()
  endif()
  if(arg_PACKAGE AND NOT TARGET ${arg_TARGET})
    find_package(${arg_PACKAGE} CONFIG QUIET)
  endif()

  if(TARGET ${arg_TARGET})
    set(headers "$<TARGET_PROPERTY:${arg_TARGET},INTERFACE_INCLUDE_DIRECTORIES>")
    set(library ${arg_TARGET})
  else()
    string(TOUPPER "SINEW_${name}" prefix)
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
      pkg_check_modules(${prefix}_PC QUIET ${arg_MODULE})
    endif()
    find_path(${prefix}_INCLUDE_DIR ${arg_HEADER} HINTS ${${prefix}_PC_INCLUDE_DIRS})
    if(arg_LIBRARY)
      find_library(${prefix}_LIBRARY ${arg_LIBRARY} HINTS ${${prefix}_PC_LIBRARY_DIRS})
    endif()
    mark_as_advanced(${prefix}_INCLUDE_DIR ${prefix}_LIBRARY)
    set(headers "${${prefix}_INCLUDE_DIR}")
    set(library "${${prefix}_LIBRARY}")
    if(NOT headers OR (arg_LIBRARY AND NOT library))
      return()
    endif()
  endif()

  add_library(sinew::${name} INTERFACE IMPORTED)
  set_target_properties(sinew::${name} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${headers}")
  if(arg_LIBRARY)
    set_target_properties(sinew::${name} PROPERTIES INTERFACE_LINK_LIBRARIES "${library}")
  endif()
endfunction()

function(sinew_find_cjson)
  sinew_find_dependency(cjson PACKAGE cJSON TARGET cjson MODULE libcjson HEADER cjson/cJSON.h LIBRARY cjson)
endfunction()

function(sinew_find_cglm)
  sinew_find_dependency(cglm PACKAGE cglm TARGET cglm::cglm MODULE cglm HEADER cglm/cglm.h)
endfunction()

# Not as a CMake package: Debian's names a program that it does not install, which is a fatal error.
function(sinew_find_civetweb)
  sinew_find_dependency(civetweb TARGET civetweb::civetweb MODULE civetweb HEADER civetweb.h LIBRARY civetweb)
endfunction()

function(sinew_find_meshoptimizer)
  sinew_find_dependency(meshoptimizer PACKAGE meshoptimizer TARGET meshoptimizer::meshoptimizer
    MODULE meshoptimizer HEADER meshoptimizer.h LIBRARY meshoptimizer)
endfunction()
