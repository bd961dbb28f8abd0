find_package(PkgConfig REQUIRED)
pkg_check_modules(check REQUIRED IMPORTED_TARGET check)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(sinew_test_support STATIC ${support_sources})
sinew_target_options(sinew_test_support)
target_include_directories(sinew_test_support PUBLIC .)
target_link_libraries(sinew_test_support PUBLIC sinew_internal PkgConfig::check)
target_compile_definitions(sinew_test_support PUBLIC
  _POSIX_C_SOURCE=200809L SINEW_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SINEW_BUILD_DIR="${PROJECT_BINARY_DIR}")

# Each test_*.c is a program, named after its folder and itself: rules/test_ik.c is the test rules.ik.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1.\\2" name "${source}")
  add_executable(${name} ${source})
  sinew_target_options(${name})
  target_link_libraries(${name} PRIVATE sinew_test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

foreach(folder bench package)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()
