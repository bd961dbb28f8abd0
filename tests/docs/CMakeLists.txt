# Every block of C in the manual is compiled, and one with a main function is run from the checkout's root.
function(add_c_examples page)
  file(READ "${page}" rest)
  get_filename_component(topic "${page}" NAME_WE)
  set(number 0)
  string(FIND "${rest}" "\n```c\n" start)
  while(start GREATER -1)
    math(EXPR number "${number} + 1")
    math(EXPR start "${start} + 6")
    string(SUBSTRING "${rest}" ${start} -1 rest)
    string(FIND "${rest}" "```" length)
    string(SUBSTRING "${rest}" 0 ${length} code)
    set(name docs.${topic}.${number})
    if(code MATCHES "int main\\(")
      file(CONFIGURE OUTPUT ${name}.c CONTENT "@code@" @ONLY)
      add_executable(${name} ${name}.c)
      add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    else()
      file(CONFIGURE OUTPUT ${name}.c CONTENT "#include <sinew/sinew.h>\n@code@" @ONLY)
      add_library(${name} OBJECT ${name}.c)
    endif()
    sinew_target_options(${name})
    target_compile_options(${name} PRIVATE $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-missing-prototypes>)
    target_link_libraries(${name} PRIVATE sinew)
    string(FIND "${rest}" "\n```c\n" start)
  endwhile()
endfunction()

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
  add_c_examples("${page}")
endforeach()

function(add_currency_test what committed)
  add_test(NAME docs.${what}_is_current WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMAND sh -c
    "\"$0\" ${what} | diff -u ${committed} - || ! echo './run generate brings ${committed} up to date'"
    $<TARGET_FILE:make_reference>)
endfunction()

if(SINEW_BUILD_TOOLS AND NOT CMAKE_CROSSCOMPILING)
  add_currency_test(schema animators/animator.schema.json)
  add_currency_test(manual docs/reference.md)

  # The system's own Python is the one that its python3-jsonschema package serves.
  add_test(NAME docs.schema COMMAND sh -c "[ -x /usr/bin/python3 ] || exit 77; exec /usr/bin/python3 \"$0\""
    "${CMAKE_CURRENT_SOURCE_DIR}/schema.py")
  set_tests_properties(docs.schema PROPERTIES SKIP_RETURN_CODE 77)
endif()
